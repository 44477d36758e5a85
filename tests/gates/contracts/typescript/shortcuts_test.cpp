// The comparison skips what it can show to be a copy, or untouched. None of that may hide a change.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "tests/gates/contracts/typescript/pairs.h"
#include "validator/base/text.h"

namespace semproof::testing {
namespace {

using Lines = std::set<std::string>;

/// A type literal that is long enough to be shared, with `id` in its third line.
std::string buyer(std::string_view id, std::string_view margin = "") {
  return fmt::format(
      "{{\n{0}  nameOfTheBuyer: string;\n{0}  id: {1};\n{0}  addressOfTheBuyer: {{ street: string; "
      "town: string }};\n{0}}}",
      margin, id);
}

/// `id` stands in the lines 3, 9 and 15, further in each time.
Files three_buyers(std::string_view first, std::string_view second, std::string_view third) {
  return {{"index.d.ts", fmt::format("export declare const Buyer: {};\n"
                                     "export declare const Order: {{\n  buyer: {} }};\n"
                                     "export declare const Quote: {{\n    buyers: {}[] }};\n",
                                     buyer(first), buyer(second, "  "), buyer(third, "    "))}};
}

Lines places_of_breaks(const Judgement& judgement) {
  Lines places;
  for (const Value& finding : judgement.findings) {
    if (finding["level"].as_string() == "major") {
      places.insert(fmt::format("{} in {} at {}:{}", finding["member"].as_string(),
                                finding["declaration"].as_string(), finding["line"].as_integer(),
                                finding["column"].as_integer()));
    }
  }
  return places;
}

TEST(TypeScriptShortcuts, EachCopyOfATypeLiteralHasItsOwnFindingAndPlace) {
  const Files same = three_buyers("string", "string", "string");
  Pairs pairs;
  pairs.add("all", same, three_buyers("number", "number", "number"));
  pairs.add("first", same, three_buyers("number", "string", "string"));
  pairs.add("last", same, three_buyers("string", "string", "number"));
  pairs.add("apart", same, three_buyers("string", "number", "boolean"));
  pairs.add("joined", three_buyers("string", "number", "string"), same);
  Judgements judgements = pairs.compare();

  const std::string first = "Buyer.id in Buyer at 3:3";
  const std::string second = "Order.buyer.id in Order at 9:5";
  const std::string third = "Quote.buyers[].id in Quote at 15:7";
  EXPECT_EQ(places_of_breaks(judgements["all"]), (Lines{first, second, third}));
  EXPECT_EQ(places_of_breaks(judgements["first"]), Lines{first});
  EXPECT_EQ(places_of_breaks(judgements["last"]), Lines{third});
  EXPECT_EQ(places_of_breaks(judgements["apart"]), (Lines{second, third}));
  EXPECT_EQ(places_of_breaks(judgements["joined"]), Lines{second});
  EXPECT_GT(pairs.confirm(judgements), 0U);
}

TEST(TypeScriptShortcuts, TheSameTextIsNoCopyWhereItsNamesMeanSomethingElse) {
  // In each, `@` changes from a string to a number, which only the second literal shows.
  const std::vector<std::pair<std::string, std::string>> cases{
      {"Id", "export declare const b: <Id extends @>(given: Id) => BUYER;"},
      {"typeof key", "export declare const b: (key: @) => BUYER;"},
      {"Id", "export declare const b: @ extends infer Id ? BUYER : never;"},
      {"Id", "export declare namespace b {\ntype Id = @;\nexport const c: BUYER;\n}"},
  };
  Pairs pairs;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const auto& [id, second] = cases[i];
    const std::string text = replace_all(
        "type Id = boolean;\ndeclare const key: boolean;\nexport declare const a: BUYER;\n" +
            second + "\nexport {};\n",
        "BUYER", buyer(id));
    pairs.add(fmt::format("case{}", i), {{"index.d.ts", replace_all(text, "@", "string")}},
              {{"index.d.ts", replace_all(text, "@", "number")}});
  }
  // The type parameter's constraint stays, so the result alone tells.
  const std::string generic =
      fmt::format("export type Id = 1;\nexport declare const a: {};\n", buyer("Id")) +
      "export declare const b: <Id>(given: Id) => ";
  pairs.add("result", {{"index.d.ts", generic + buyer("Id") + ";"}},
            {{"index.d.ts", generic + buyer("1") + ";"}});
  Judgements judgements = pairs.compare();

  for (const std::string name : {"case0", "case1", "case2", "case3", "result"}) {
    EXPECT_EQ(judgements[name].level(), "major") << name;
  }
  EXPECT_TRUE(judgements["case1"].summary().contains("ts-result-widened b().id"));
  EXPECT_GT(pairs.confirm(judgements), 0U);
}

/// Four constants, built from the same few literals. Each `@` is a place for a comment, and each
/// `%` for a type. Braces in strings and comments try to lead the search for copies astray.
std::string random_constants(std::mt19937& random) {
  std::vector<std::string> types{"%", "'}'", R"("{\"")", "`{${number}`", "/* } */ %", "{ 0: % }"};
  std::string text;
  for (int i = 0; i < 4; ++i) {
    const std::string first = types[random() % types.size()];
    const std::string second = types[types.size() - 1 - (random() % 2)];
    types.push_back(
        fmt::format("{{@ // {{\n  theFirstOfTheMembers: {};\n  theSecondOfTheMembers: Array<{}>;\n "
                    " third: % }}",
                    first, second));
    text += fmt::format("export declare const c{}: {};\n", i, types.back());
  }
  return text;
}

/// Makes each `%` a string, but for one. If `keeps_apart`, no literal has the text of another.
Files filled(std::string_view pattern, std::optional<std::size_t> changed, bool keeps_apart) {
  std::string text;
  std::size_t places = 0;
  for (const char character : pattern) {
    if (character == '%') {
      text += places++ == changed ? "number" : "string";
    } else if (character == '@') {
      text += fmt::format("/* {} */", keeps_apart ? text.size() : 0);
    } else {
      text += character;
    }
  }
  return {{"index.d.ts", text}};
}

TEST(TypeScriptShortcuts, SharingCopiesChangesNoFinding) {
  constexpr int kRounds = 25;
  std::mt19937 random(15);
  Pairs pairs;
  for (int i = 0; i < kRounds; ++i) {
    const std::string pattern = random_constants(random);
    const std::size_t changed = random() % std::ranges::count(pattern, '%');
    for (const bool keeps_apart : {false, true}) {
      pairs.add(fmt::format("{}{}", keeps_apart ? "apart" : "shared", i),
                filled(pattern, std::nullopt, keeps_apart), filled(pattern, changed, keeps_apart));
    }
  }
  Judgements judgements = pairs.compare();

  for (int i = 0; i < kRounds; ++i) {
    const Judgement& shared = judgements[fmt::format("shared{}", i)];
    const Judgement& apart = judgements[fmt::format("apart{}", i)];
    ASSERT_EQ(shared.level(), "major") << i;
    EXPECT_EQ(shared.summary(), apart.summary()) << i;
    EXPECT_EQ(shared.findings[0]["line"].as_integer(), apart.findings[0]["line"].as_integer()) << i;
  }
}

/// A package as a bundler leaves it, whose two entry files each import a chunk of their own.
Files two_formats(std::string_view imported, std::string_view required) {
  return {
      {"package.json",
       R"({"exports": {"import": {"types": "./index.d.mts"}, "require": {"types": "./index.d.cts"}}})"},
      {"index.d.mts", "export * from './chunk-a.mjs';\n//# sourceMappingURL=index.d.mts.map\n"},
      {"index.d.cts", "export * from './chunk-b.cjs';\n//# sourceMappingURL=index.d.cts.map\n"},
      {"chunk-a.d.mts", fmt::format("export declare const {};\n", imported)},
      {"chunk-b.d.cts", fmt::format("export declare const {};\n", required)}};
}

TEST(TypeScriptShortcuts, TypesForRequireAreSkippedOnlyWhileTheyAreCopies) {
  const std::string_view full = "a: 1, b: 1";
  const std::string_view less = "a: 1";
  Pairs pairs;
  pairs.add("both", two_formats(full, full), two_formats(less, less));
  pairs.add("required", two_formats(full, full), two_formats(full, less));
  pairs.add("converged", two_formats(less, full), two_formats(less, less));
  const auto in_two_folders = [](std::string_view required) {
    return Files{
        {"package.json", R"({"exports": {"import": "./esm/a.js", "require": "./cjs/a.js"}})"},
        {"esm/a.d.ts", "export * from './b';"},
        {"cjs/a.d.ts", "export * from './b';"},
        {"esm/b.d.ts", "export declare const a: 1, b: 1;"},
        {"cjs/b.d.ts", fmt::format("export declare const {};", required)}};
  };
  pairs.add("further", in_two_folders(full), in_two_folders(less));
  Judgements judgements = pairs.compare();

  for (const auto& [name, header] : {std::pair("both", "import * as api"),
                                     {"further", "import api = require"},
                                     {"required", "import api = require"},
                                     {"converged", "import api = require"}}) {
    const std::vector<Value>& findings = judgements[name].findings;
    ASSERT_EQ(findings.size(), 1U) << name;
    EXPECT_EQ(findings[0]["rule"].as_string(), "ts-export-removed") << name;
    EXPECT_TRUE(findings[0]["witness"]["program"].as_string().starts_with(header)) << name;
  }
}

TEST(TypeScriptShortcuts, AMappedMemberIsUntouchedOnlyIfAllThatItComesFromIs) {
  // In each, `@` changes from a string to a number, and the field `a` is written as before.
  const Files cases{
      {"template", "type M<T> = { [K in keyof T]: [T[K], @] }; interface F { a: 1 }"},
      {"named", "type M<T> = { [K in keyof T]: T[K] }; type A = @; interface F { a: A }"},
      {"sibling",
       "type M<T extends { b: unknown }> = { [K in keyof T]: T['b'] }; interface F { a: 1; b: @ }"},
      {"parameter",
       "type N<T, U> = { [K in keyof T]: [T[K], U] }; type M<T> = N<T, @>; interface F { a: 1 }"},
      {"instance", "type M<T> = { [K in keyof T]: T[K] }; interface G<V> { a: V } type F = G<@>"},
      {"chained",
       "type N<T> = { [K in keyof T]: [T[K], @] }; type M<T> = Readonly<N<T>>; interface F { a: 1 "
       "}"},
  };
  Pairs pairs;
  for (const auto& [name, types] : cases) {
    const std::string text = types + ";\nexport declare function get(): M<F>;\nexport {};\n";
    pairs.add(name, {{"index.ts", replace_all(text, "@", "string")}},
              {{"index.ts", replace_all(text, "@", "number")}});
  }
  Judgements judgements = pairs.compare();

  for (const auto& [name, types] : cases) {
    const Lines places = places_of_breaks(judgements[name]);
    EXPECT_TRUE(!places.empty() && places.begin()->starts_with("get().a"))
        << name << ": " << ::testing::PrintToString(judgements[name].summary());
  }
  EXPECT_GT(pairs.confirm(judgements), 0U);
}

}  // namespace
}  // namespace semproof::testing
