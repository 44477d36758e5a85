// Random types, each beside a mutant of itself. The compiler's assignability is the oracle: where a
// new result does not fit the old type, or an old argument the new one, a break has to be found.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "tests/gates/contracts/typescript/pairs.h"
#include "validator/base/text.h"

namespace semproof::testing {
namespace {

constexpr int kTypes = 60;
constexpr int kDepth = 3;

enum class Form : std::uint8_t {
  kLeaf,
  kUnion,
  kObject,
  kArray,
  kTuple,
  kFunction,
  kPromise,
  kRecord
};

struct Type {
  Form form = Form::kLeaf;
  std::string leaf{};
  std::vector<Type> parts{};
  bool is_optional = false;  ///< As a member of an object.
};

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  Type type(int depth) {
    constexpr std::array kLeaves{"string", "number", "boolean", "null",
                                 "\"a\"",  "\"b\"",  "7",       "Date"};
    Type made{depth == 0 ? Form::kLeaf : static_cast<Form>(below(8)),
              kLeaves.at(below(kLeaves.size()))};
    const bool has_several = made.form == Form::kUnion || made.form == Form::kObject ||
                             made.form == Form::kTuple || made.form == Form::kFunction;
    for (int count = has_several ? 2 : 1; made.form != Form::kLeaf && count > 0; --count) {
      made.parts.push_back(type(depth - 1));
    }
    made.is_optional = below(4) == 0;
    return made;
  }

  void mutate(Type& whole) {
    Type* part = &whole;
    while (!part->parts.empty() && below(4) != 0) {
      part = &part->parts[below(part->parts.size())];
    }
    const std::size_t choice = below(4);
    if (choice == 0) {
      *part = {Form::kUnion, "", {*part, type(0)}, part->is_optional};
    } else if (choice == 1 && part->form == Form::kObject) {
      part->parts[0].is_optional = !part->parts[0].is_optional;
    } else if (choice == 2 && (part->form == Form::kObject || part->form == Form::kUnion)) {
      part->parts.pop_back();
    } else {
      *part = type(1);
    }
  }

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }

  std::mt19937 random_;
};

/// With `aliases`, it is written as a bundler might: each part under a name, and in reverse order.
std::string written(const Type& type, std::string* aliases = nullptr) {
  std::vector<std::string> parts;
  for (const Type& part : type.parts) {
    parts.push_back(written(part, aliases));
    if (type.form == Form::kObject) {
      parts.back() =
          fmt::format("m{}{}: {}", parts.size(), part.is_optional ? "?" : "", parts.back());
    }
  }
  if (aliases != nullptr && (type.form == Form::kUnion || type.form == Form::kObject)) {
    std::ranges::reverse(parts);
  }
  const std::string all = join(parts, type.form == Form::kUnion ? " | " : ", ");
  const std::array forms{type.leaf,
                         "(" + all + ")",
                         "{ " + all + " }",
                         "Array<" + all + ">",
                         "[" + all + "]",
                         parts.size() < 2 ? "" : fmt::format("((x: {}) => {})", parts[0], parts[1]),
                         "Promise<" + all + ">",
                         "Record<string, " + all + ">"};
  std::string text = forms.at(static_cast<std::size_t>(type.form));
  if (aliases == nullptr) {
    return text;
  }
  std::string name = fmt::format("Part${}", aliases->size());
  *aliases += fmt::format("type {} = {};\n", name, text);
  return name;
}

std::string declaration(const std::string& type, bool is_result) {
  return is_result ? fmt::format("export declare function f(): {};\n", type)
                   : fmt::format("export declare function f(x: {}): void;\n", type);
}

TEST(TypeScriptProperty, TheVerdictOnAMutantAgreesWithTheCompilerAndSwapsWithTheSides) {
  Generator generator(1);
  Pairs pairs;
  Files oracles;
  for (int i = 0; i < kTypes; ++i) {
    const Type type = generator.type(kDepth);
    Type mutant = type;
    generator.mutate(mutant);
    const std::string before = written(type);
    const std::string after = written(mutant);
    for (const bool is_result : {true, false}) {
      const std::string name = fmt::format("{}{}", is_result ? "result" : "argument", i);
      pairs.add(name, {{"index.d.ts", declaration(before, is_result)}},
                {{"index.d.ts", declaration(after, is_result)}});
      oracles[name] = fmt::format("declare const given: {};\nexport const taken: {} = given;\n",
                                  is_result ? after : before, is_result ? before : after);
    }
  }
  Judgements forward = pairs.compare({"--strict"});
  const std::set<std::string> unassignable = pairs.refused("before", oracles);
  EXPECT_GT(unassignable.size(), oracles.size() / 3);
  std::size_t undecided = 0;
  for (const std::string& name : unassignable) {
    const std::string level = forward[name].level();
    EXPECT_TRUE(level == "major" || level == "unknown") << oracles[name] << name;
    undecided += level == "unknown" ? 1U : 0U;
  }
  EXPECT_LE(undecided, unassignable.size() / 20);
  // No break is false, since each has a witness.
  EXPECT_GT(pairs.confirm(forward), unassignable.size());

  Judgements backward = pairs.compare_swapped();
  for (const auto& [name, oracle] : oracles) {
    EXPECT_EQ(forward[name].change["narrows"].as_boolean(),
              backward[name].change["widens"].as_boolean())
        << oracle << name;
    EXPECT_EQ(forward[name].change["widens"].as_boolean(),
              backward[name].change["narrows"].as_boolean())
        << oracle << name;
  }
}

TEST(TypeScriptProperty, APackageThatIsReorderedAndRebundledIsTheSame) {
  Generator generator(2);
  Pairs pairs;
  for (int i = 0; i < kTypes; ++i) {
    const Type type = generator.type(kDepth);
    std::string aliases;
    const std::string name = written(type, &aliases);
    const std::string plain =
        fmt::format("export type T = {0};\nexport declare function f(x: {0}): T;\n", written(type));
    const Files bundled{
        {"index.d.ts", "export { b as f, type a as T } from \"./chunk.js\";\n"},
        {"chunk.d.ts",
         fmt::format("declare function g(y: {0}): {0};\n{1}export {{ g as b, {0} as a }};\n", name,
                     aliases)}};
    pairs.add(fmt::format("bundled{}", i), {{"index.d.ts", plain}}, bundled);
    pairs.add(fmt::format("same{}", i), bundled, bundled);
  }
  const Judgements judgements = pairs.compare({"--strict"});
  EXPECT_EQ(judgements.size(), 2U * kTypes);
  for (const auto& [name, judgement] : judgements) {
    EXPECT_EQ(judgement.change["level"].as_string(), "none") << name;
    EXPECT_EQ(judgement.change["narrows"], Value::boolean(false)) << name;
    EXPECT_EQ(judgement.change["widens"], Value::boolean(false)) << name;
  }
}

}  // namespace
}  // namespace semproof::testing
