// `changeset status` against the Changesets tool itself, on seeded random workspaces. The tool's
// answers are recorded, a line for each seed. To record them again, name its two programs:
//
//     SEMPROOF_CHANGESETS_2=.../@changesets/cli/bin.js SEMPROOF_CHANGESETS_3=...
//     gates_changeset_test

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

#include "gates/changeset/status.h"
#include "gates/workspace/files.h"
#include "tests/support/places.h"
#include "tests/support/sandbox.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/document/writer.h"

namespace semproof::testing {
namespace {

constexpr unsigned kSeeds = 200;
constexpr std::string_view kRefused = "refused";

using Files = std::map<std::string, std::string>;

class RandomWorkspace {
 public:
  RandomWorkspace(int major, unsigned seed) : random_(seed), major_(major) {}

  Files make() {
    const std::string mode = pick({"", "", "", "pre", "exit"});
    for (unsigned index = 0, count = 3 + random_() % 4; index < count; ++index) {
      std::string version = pick({"0.0.3", "0.4.1", "1.0.0", "1.2.3", "2.1.0"});
      version += !mode.empty() && one_in(2) ? pick({"-next.0", "-next.2"}) : "";
      versions_[fmt::format("@s/{:c}", 'a' + index)] = version;
    }
    for (const auto& [name, version] : versions_) {
      files_[fmt::format("p/{}/package.json", name.back())] = to_json(manifest(name, version));
    }
    files_["package.json"] = fmt::format(
        R"({{"name": "root", "private": true, "workspaces": ["p/*"], "devDependencies": {{"@changesets/cli": "^{}.0.0"}}}})",
        major_);
    files_["yarn.lock"] = "";
    files_[".changeset/config.json"] = to_json(settings());
    add_changesets(mode);
    return files_;
  }

 private:
  bool one_in(unsigned count) { return random_() % count == 0; }
  std::string pick(const std::vector<std::string>& words) {
    return words[random_() % words.size()];
  }

  Value manifest(const std::string& name, const std::string& version) {
    Value fields;
    fields.set("name", text_value(name)).set("version", text_value(version));
    fields.set("private", Value::boolean(one_in(7)));
    for (const char* list :
         {"dependencies", "devDependencies", "peerDependencies", "optionalDependencies"}) {
      Value ranges = Value::object();
      for (const auto& [other, at] : versions_) {
        if (other != name && one_in(9)) {
          ranges.set(other, text_value(pick({at, "^" + at, "~" + at, ">=" + at, "*", "workspace:*",
                                             "workspace:^", "workspace:~", "workspace:^" + at})));
        }
      }
      fields.set(list, std::move(ranges));
    }
    return fields;
  }

  Value settings() {
    Value fields = json(R"({"baseBranch": "main", "changelog": false})");
    const auto maybe = [&](unsigned odds, const char* key, const std::vector<std::string>& texts) {
      if (one_in(odds)) {
        fields.set(key, json(pick(texts)));
      }
    };
    maybe(3, "fixed",
          {R"([["@s/a", "@s/b"]])", R"j([["@s/@(a|b)"]])j", R"([["@s/*", "!@s/c"]])",
           R"j([["@s/!(b|c)"]])j"});
    maybe(4, "linked", {R"([["@s/c", "@s/d"]])", R"([["@s/{c,d,e}"]])", R"([["@s/[bc]"]])"});
    maybe(6, "ignore", {R"(["@s/c"])", R"(["@s/f*"])", R"j(["!@s/@(a|b|c)"])j"});
    maybe(3, "privatePackages", {"false", R"({"version": true})", R"({"version": false})", "{}"});
    maybe(8, "bumpVersionsWithWorkspaceProtocolOnly", {"true"});
    maybe(4, "___experimentalUnsafeOptions_WILL_CHANGE_IN_PATCH",
          {R"({"onlyUpdatePeerDependentsWhenOutOfRange": true})",
           R"({"updateInternalDependents": "always"})"});
    return fields;
  }

  void add_changesets(const std::string& mode) {
    Value used = Value::array();
    for (unsigned index = 0, count = 1 + random_() % 3; index < count; ++index) {
      std::map<std::string, std::string> bumps;
      do {
        const std::string level = pick({"major", "minor", "minor", "patch", "patch", "none"});
        bumps[std::next(versions_.begin(), static_cast<int>(random_() % versions_.size()))->first] =
            level;
      } while (one_in(4));
      std::string id = fmt::format("change-{}", index);
      if (!mode.empty() && one_in(3)) {
        used.push_back(text_value(id));
        id.insert(0, major_ == 3 ? "pre/" : "");
      }
      std::string& text = files_[".changeset/" + id + ".md"] = "---\n";
      for (const auto& [name, level] : bumps) {
        text += fmt::format("'{}': {}\n", name, level);
      }
      text += "---\n\nText.\n";
    }
    if (!mode.empty()) {
      Value pre = Value().set("mode", text_value(mode)).set("tag", text_value("next"));
      if (major_ == 2) {
        pre.set("changesets", used).set("initialVersions", Value::object());
      }
      files_[".changeset/pre.json"] = to_json(pre);
    }
  }

  std::mt19937 random_;
  int major_;
  std::map<std::string, std::string> versions_;
  Files files_;
};

/// "@s/a minor 1.3.0, ...", from a list of releases with these names for its fields.
std::string in_one_line(const Value& releases, const char* level, const char* version) {
  std::vector<std::string> parts;
  for (const Value& release : releases.items()) {
    if (release[level].as_string() != "none") {
      parts.push_back(fmt::format("{} {} {}", release["name"].as_string(),
                                  release[level].as_string(), release[version].as_string()));
    }
  }
  sort_distinct(parts);
  return parts.empty() ? "nothing" : join(parts, ", ");
}

std::string ask_tool(const char* program, const Files& files) {
  const Sandbox box;
  for (const auto& [path, text] : files) {
    box.write(path, text);
  }
  box.commit();
  if (box.run({"node", program, "status", "--output=plan.json"}).status != 0) {
    return std::string(kRefused);
  }
  return in_one_line(json(box.read("plan.json"))["releases"], "type", "newVersion");
}

std::string ask_semproof(const Files& files) {
  const FileTreePtr tree = memory_tree(files);
  const Report report = changeset::status(*tree, changeset::read_workspace(*tree, "", Config()));
  return report.verdict == Verdict::kFail ? std::string(kRefused)
                                          : in_one_line(report.fields["packages"], "level", "next");
}

void expect_agreement(int major) {
  const std::string path = source_path(fmt::format("tests/gates/changeset/answers-{}.txt", major));
  if (const char* program = std::getenv(fmt::format("SEMPROOF_CHANGESETS_{}", major).c_str())) {
    std::string answers;
    for (unsigned seed = 0; seed < kSeeds; ++seed) {
      answers += ask_tool(program, RandomWorkspace(major, seed).make()) + "\n";
    }
    write_file_atomically(path, answers);
  }
  const std::string recorded = slurp(path);
  const std::vector<std::string_view> answers = split_lines(recorded);
  ASSERT_EQ(answers.size(), kSeeds);
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    const Files files = RandomWorkspace(major, seed).make();
    const auto show = [](const auto& file) { return file.first + ": " + file.second; };
    EXPECT_EQ(ask_semproof(files), answers[seed]) << join(mapped(files, show), "\n");
  }
}

TEST(Agreement, WithChangesetsTwo) { expect_agreement(2); }
TEST(Agreement, WithChangesetsThree) { expect_agreement(3); }

}  // namespace
}  // namespace semproof::testing
