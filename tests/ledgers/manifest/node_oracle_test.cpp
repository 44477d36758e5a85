// Seeded differential tests: export maps against Node's own resolver, and ranges against the
// `semver` that npm itself uses.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "ledgers/manifest/exports.h"
#include "ledgers/manifest/requests.h"
#include "ledgers/manifest/requirements.h"
#include "tests/support/sandbox.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

using changeset::Range;
using changeset::Version;
using manifest::Answer;
using manifest::ExportMap;
using manifest::Resolution;
using Texts = std::vector<std::string>;

class Generator {
 public:
  std::size_t below(std::size_t count) { return random_() % count; }
  std::string pick(const Texts& texts) { return texts[below(texts.size())]; }

  Value exports() {
    if (below(5) == 0) {
      return target(2);
    }
    Value map = Value::object();
    for (std::size_t count = 1 + below(5); count > 0; --count) {
      const std::string key =
          below(40) == 0 ? "import"
                         : pick({".", "./a", "./a.js", "./a/b", "./*", "./*.js", "./a/*", "./a*",
                                 "./a/*.js", "./*/b", "./a/*/b", "./*b", "./a/", "./*/*"});
      map.set(key, target(2));
    }
    return map;
  }

  std::string range() {
    Texts alternatives;
    for (std::size_t count = 1 + below(3); count > 0; --count) {
      std::string text = below(6) == 0 ? partial() : comparator();
      if (below(3) == 0) {
        text += text.find_first_of("<>=^~") == std::string::npos && below(2) == 0
                    ? " - " + partial()
                    : " " + comparator();
      }
      alternatives.push_back(below(50) == 0 ? pick({"", "latest", "1.2.3.4", ">=", "01"}) : text);
    }
    return join(alternatives, pick({" || ", "||"}));
  }

 private:
  Value target(int depth) {
    const std::size_t shape = below(depth > 0 ? 12 : 7);
    if (shape < 5) {
      return Value::string(pick({"./d/x.js", "./d/y.cjs", "./d/*.js", "./d/*", "./*/*.js"}));
    }
    if (shape == 5) {
      return below(8) == 0 ? Value::integer(1) : Value();
    }
    if (shape == 6) {
      return Value::string(
          pick({"d/x.js", "../x.js", "./d/../x.js", "./Node_Modules/x.js", "/x.js", "./%2e%2E/x.js",
                "./d//x.js", "./d/x%20y.js", "./d\\x.js", "", "./d/x.js?raw", "./d/./x.js"}));
    }
    Value nested = shape == 7 ? Value::array() : Value::object();
    for (std::size_t count = below(4); count > 0; --count) {
      if (nested.is_array()) {
        nested.push_back(target(depth - 1));
      } else {
        const std::string condition =
            below(60) == 0 ? "0" : pick({"node", "import", "require", "default", "browser", "dev"});
        nested.set(condition, target(depth - 1));
      }
    }
    return nested;
  }

  std::string partial() {
    std::string text = std::to_string(below(3));
    switch (below(12)) {
      case 0:
        return pick({"*", "x", text + ".x", text + ".*.*"});
      case 1:
      case 2:
        return text;
      case 3:
      case 4:
        return fmt::format("{}.{}", text, below(3)) + pick({"", ".x"});
      default:
        text += "." + std::to_string(below(3));
        text += "." + std::to_string(below(3));
        return text + pick({"", "", "", "", "", "-0", "-beta", "-beta.1", "+build"});
    }
  }

  std::string comparator() {
    std::string sign = pick({"", "=", "v", "^", "^", "~", "~>", ">", ">=", ">= ", "<", "<=", "^ "});
    return sign + partial();
  }

  std::mt19937 random_{16};
};

/// Subpaths that were not chosen with any map in mind.
Texts plain_subpaths() {
  return {".",        "./a",     "./b",     "./ab",   "./a.js",
          "./z.js",   "./a/b",   "./a/z",   "./z/b",  "./a/z.js",
          "./a/z/b",  "./a/b/b", "./aab",   "./a/*",  "./a/../b",
          "./a/b.js", "./a/zb",  "./az.js", "./az/b", "./z/node_modules/b"};
}

std::string describe(const Resolution& resolution) {
  switch (resolution.answer) {
    case Answer::kFile:
      return resolution.file;
    case Answer::kInvalidTarget:
      return "ERR_INVALID_PACKAGE_TARGET";
    case Answer::kInvalidMap:
      return "ERR_INVALID_PACKAGE_CONFIG";
    case Answer::kInvalidSpecifier:
      return "ERR_INVALID_MODULE_SPECIFIER";
    default:
      return "ERR_PACKAGE_PATH_NOT_EXPORTED";
  }
}

// Only this internal function takes any set of conditions; `import` and `require` both call it.
constexpr std::string_view kResolver = R"(
const { packageExportsResolve } = require("internal/modules/esm/resolve");
const { maps, subpaths, sets } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const url = new URL("file:///p/package.json");
const resolve = (exports, subpath, set) => {
  try {
    const file = packageExportsResolve(url, subpath, { exports }, url, new Set(set));
    return require("path").relative("/p", require("url").fileURLToPath(file));
  } catch (error) {
    return error.code;
  }
};
Error.stackTraceLimit = 0;
console.log(JSON.stringify(
  maps.map((map) => subpaths.flatMap((subpath) => sets.map((set) => resolve(map, subpath, set))))));
)";

TEST(NodeOracle, GeneratedExportMapsResolveAsInNode) {
  const std::vector<Texts> sets{{"node", "import"}, {"node", "require", "dev"}, {"browser"}};
  Generator generator;
  Value maps = Value::array();
  while (maps.items().size() < 400) {
    if (Value map = generator.exports(); !map.is_null()) {
      maps.push_back(std::move(map));
    }
  }
  const Outcome node = Sandbox().run(
      {"node", "--expose-internals", "--no-deprecation", "-e", std::string(kResolver)},
      to_json(Value::object()
                  .set("maps", maps)
                  .set("subpaths", array_of(plain_subpaths()))
                  .set("sets", Value::array(mapped(sets, array_of)))));
  ASSERT_TRUE(ends(node, 0));
  const Value answers = node.json();
  std::map<Answer, int> seen;
  for (std::size_t index = 0; index < maps.items().size(); ++index) {
    const ExportMap map(maps.items()[index]);
    const Value* answer = answers.items()[index].items().data();
    for (const std::string& subpath : plain_subpaths()) {
      for (const Texts& set : sets) {
        const Resolution ours = map.resolve(subpath, set);
        ++seen[ours.answer];
        ASSERT_EQ(describe(ours), (answer++)->as_string())
            << subpath << " under " << join(set, "+") << " in " << to_json(maps.items()[index]);
      }
    }
  }
  EXPECT_EQ(seen.size(), 6U) << "some answer never came up";
}

TEST(NodeOracle, TheTellingRequestsFindEveryLossThatPlainOnesDo) {
  Generator generator;
  int losses = 0;
  for (int round = 0; round < 150; ++round) {
    const Value before = generator.exports();
    const Value after = generator.exports();
    const ExportMap old(before);
    const ExportMap now(after);
    using Loss = std::pair<std::string, Texts>;
    const auto note = [](const Resolution& was, const Resolution& is, std::set<Loss>& into) {
      if (was.answer == Answer::kFile && is.answer != Answer::kFile &&
          is.answer != Answer::kInvalidSpecifier) {
        into.emplace(was.key + " " + is.key, was.route);
      }
    };
    std::set<Loss> found;
    const Texts telling = *manifest::telling_subpaths(old, now);
    for (const std::string& subpath : telling) {
      ASSERT_TRUE(manifest::for_each_condition_set(
          [&](const manifest::ConditionTest& holds) {
            note(old.resolve(subpath, holds), now.resolve(subpath, holds), found);
          },
          [](const Texts&) {}));
    }
    std::set<Loss> expected;
    for (const std::string& subpath : plain_subpaths()) {
      for (unsigned bits = 0; bits < 16; ++bits) {
        const Texts set{(bits & 1U) != 0 ? "import" : "require", (bits & 2U) != 0 ? "node" : "",
                        (bits & 4U) != 0 ? "browser" : "", (bits & 8U) != 0 ? "dev" : ""};
        note(old.resolve(subpath, set), now.resolve(subpath, set), expected);
      }
    }
    for (const Loss& loss : expected) {
      ++losses;
      ASSERT_TRUE(found.contains(loss))
          << loss.first << ": " << to_json(before) << " to " << to_json(after);
    }
  }
  EXPECT_GT(losses, 100);
}

// For each range: null if it is invalid, else a 0 or 1 for each version. `semver` is looked for
// from npm's own script, since Debian's npm shares it with other packages.
constexpr std::string_view kSemver = R"(
const { Range, SemVer } = require("module").createRequire(process.argv[1])("semver");
const { ranges, versions } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const parsed = versions.map((version) => new SemVer(version));
console.log(JSON.stringify(ranges.map((text) => {
  try {
    const range = new Range(text);
    return parsed.map((version) => Number(range.test(version))).join("");
  } catch {
    return null;
  }
})));
)";

/// Every version that the generator's bounds, and a witness between them, can be.
Texts all_versions() {
  Texts versions;
  for (int number = 0; number < 4 * 4 * 5; ++number) {
    for (const char* tag : {"", "-0", "-0.0", "-beta", "-beta.0", "-beta.1", "-beta.1.0", "-rc"}) {
      versions.push_back(fmt::format("{}.{}.{}{}", number / 20, number / 5 % 4, number % 5, tag));
    }
  }
  return versions;
}

TEST(NodeOracle, GeneratedRangesAreTheSetsThatNpmSees) {
  Generator generator;
  Texts texts(600);
  std::generate(texts.begin(), texts.end(), [&] { return generator.range(); });
  const Texts versions = all_versions();
  const std::vector<Version> parsed =
      mapped(versions, [](const std::string& text) { return *Version::parse(text); });
  const Sandbox box;
  const Outcome node = box.run(
      {"sh", "-c", R"x(node -e "$0" "$(realpath "$(command -v npm)")")x", std::string(kSemver)},
      to_json(Value::object().set("ranges", array_of(texts)).set("versions", array_of(versions))));
  ASSERT_TRUE(ends(node, 0));
  const Value answers = node.json();

  std::vector<std::size_t> valid;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    const std::optional<Range> range = Range::parse(texts[index]);
    const Value& answer = answers.items()[index];
    EXPECT_EQ(range.has_value(), answer.is_string()) << texts[index];
    if (!range || !answer.is_string()) {
      continue;
    }
    valid.push_back(index);
    for (std::size_t at = 0; at < parsed.size(); ++at) {
      ASSERT_EQ(range->allows(parsed[at]), answer.as_string()[at] == '1')
          << versions[at] << " in " << texts[index];
    }
  }

  std::size_t subsets = 0;
  for (std::size_t pair = 0; pair < 1500; ++pair) {
    const std::size_t one = valid[generator.below(valid.size())];
    const std::size_t other = valid[generator.below(valid.size())];
    Texts only;
    for (std::size_t at = 0; at < versions.size(); ++at) {
      if (answers.items()[one].as_string()[at] > answers.items()[other].as_string()[at]) {
        only.push_back(versions[at]);
      }
    }
    const std::optional<Version> witness =
        manifest::version_only_in(*Range::parse(texts[one]), *Range::parse(texts[other]));
    if (only.empty()) {
      ++subsets;
    }
    ASSERT_TRUE(witness ? holds(only, witness->to_string()) : only.empty())
        << texts[one] << " less " << texts[other];
  }
  EXPECT_GT(subsets, 200U);
  EXPECT_LT(subsets, 1300U);
}

}  // namespace
}  // namespace semproof::testing
