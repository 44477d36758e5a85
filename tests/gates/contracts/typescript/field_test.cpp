// Ways in which real packages are written, and in which a change could pass unseen.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/gates/contracts/typescript/pairs.h"

namespace semproof::testing {
namespace {

struct Edit {
  /// The level, and after it the rule and member of a finding, if there has to be one.
  std::string expected;
  /// `«old|new»` stands where the sides differ.
  std::string index;
  Files others{};
};

std::string side_of(std::string text, bool is_after) {
  constexpr std::string_view kOpen = "«";
  constexpr std::string_view kClose = "»";
  const std::size_t open = text.find(kOpen);
  if (open == std::string::npos) {
    return text;
  }
  const std::size_t bar = text.find('|', open);
  const std::size_t close = text.find(kClose, bar);
  const std::size_t start = is_after ? bar + 1 : open + kOpen.size();
  const std::string chosen = text.substr(start, (is_after ? close : bar) - start);
  return text.replace(open, close + kClose.size() - open, chosen);
}

Files side_of(const Edit& edit, bool is_after) {
  Files files = edit.others;
  if (!edit.index.empty()) {
    files["index.ts"] = edit.index;
  }
  for (auto& [path, text] : files) {
    text = side_of(text, is_after);
  }
  return files;
}

Judgements expect_results(const std::vector<Edit>& edits, Pairs& pairs) {
  for (std::size_t i = 0; i < edits.size(); ++i) {
    pairs.add(fmt::format("edit{}", i), side_of(edits[i], false), side_of(edits[i], true));
  }
  Judgements judgements = pairs.compare();
  for (std::size_t i = 0; i < edits.size(); ++i) {
    const Judgement& judgement = judgements[fmt::format("edit{}", i)];
    std::set<std::string> results{judgement.level()};
    for (const std::string& finding : judgement.summary()) {
      results.insert(judgement.level() + " " + finding);
    }
    EXPECT_TRUE(!judgement.change.is_null() && results.contains(edits[i].expected))
        << i << ": " << edits[i].expected << " is not in " << ::testing::PrintToString(results);
  }
  return judgements;
}

TEST(TypeScriptInTheField, MembersOfFunctionsClassesAndMergedDeclarations) {
  Pairs pairs;
  const Judgements judgements = expect_results(
      {
          {"major ts-export-removed Card.Body",
           "export function Card() {}\nCard.Head = 1;\n«Card.Body = 1;|»"},
          {"major ts-export-removed Card.Body",
           "export const Card = () => 1;\nCard.Head = 1;\n«Card.Body = 1;|»"},
          {"major ts-result-widened f.a", "export function f() {}\nf.a = «1|'x'»;"},
          {"major ts-argument-narrowed Card.Head(t)",
           "export function Card() {}\nfunction H(t: «string|number») {}\nCard.Head = H;"},
          {"patch", "export function Card() {}\nCard.displayName = «'a'|'b'»;"},
          {"major ts-argument-narrowed f(a)",
           "/** @internal */\nexport declare function f(a: number): void;\n"
           "export declare function f(a: «string|boolean»): void;"},
          {"patch ts-internal-changed f(a)",
           "/** @internal */\nexport declare function f(a: «number|boolean»): void;\n"
           "export declare function f(a: string): void;"},
          {"major ts-member-removed C.b",
           "export class C { a = 1; «b = 1;|» }\n/** @internal */\n"
           "export namespace C { export const z = 1; }"},
          {"minor ts-class-harder-to-fake A.f", "export class A { «f() {}|f = () => {};» }"},
          {"major ts-argument-narrowed f(cb)",
           "export function f(cb: («this: { a: 1 }|») => void) {}"},
          {"minor", "export function f(a: «string[]|Iterable<string>») {}"},
          {"minor", "export function f(a: «Uint8Array|ArrayBufferView») {}"},
          {"minor", "export function f(a: «Promise<1>|PromiseLike<1>») {}"},
          {"minor", "export declare function f(): «Iterable<string>|string[]»;"},
          {"major", "export declare function f(): «Iterable<string>|number[]»;"},
      },
      pairs);
  EXPECT_GT(pairs.confirm(judgements), 0U);
}

TEST(TypeScriptInTheField, WhatAssignabilityAloneWouldMiss) {
  const std::string client = "export class Client { #key = 1; get() {} }\n";
  Pairs pairs;
  const Judgements judgements = expect_results(
      {
          {"major", "export declare function get<T = «any|unknown»>(url: string): Promise<T>;"},
          {"major", "export declare function parse<T = «string|number»>(): T;"},
          {"major", "export function f(a: «object|Record<string, unknown>») {}"},
          {"major", "export function f(a: Record<string, «any|unknown»>) {}"},
          {"minor", "export function f(a: Record<string, «unknown|any»>) {}"},
          {"major", "export function f<T extends «object|Record<string, unknown>»>(a: T) {}"},
          {"major",
           "export interface H { a: string }\nexport function f(a: «H|Record<string, string>») {}"},
          {"major", "export function f(a: «object|{ a?: string }») {}"},
          {"major", "export function f(done: () => void «|| Promise<void>») {}"},
          {"major", "export declare function f(): «[number, number]|number[]»;"},
          {"major",
           "export enum Align { Start }\nexport enum Justify { Start }\n"
           "export function f(a: «Align|Justify») {}"},
          {"major",
           "declare const u: unique symbol;\ndeclare const o: unique symbol;\n"
           "export type User = string & { [u]: true };\nexport type Order = string & { [o]: true "
           "};\n"
           "export function load(id: «User|Order») {}"},
          {"major", client + "export function f(c: «{ get(): void }|Client») {}"},
          {"major", client + "export declare function f(): «Client|Pick<Client, 'get'>»;"},
          {"minor", client + "export class Sub extends Client { more = 1; }\n"
                             "export declare function f(): «Client|Sub»;"},
          {"major",
           "export enum A { X = 'x', Y = 'y' }\n"
           "export declare function f(): «A|'x' | 'y'»;"},
          {"major",
           "«|export declare function f(o: { raw: true }): Uint8Array;»\n"
           "export declare function f(o: { raw?: boolean }): string;"},
          {"major", "export class C { private static D = «1|'a'»; constructor(a = C.D) {} }"},
          {"major", "const d: string | number = «'a'|1»;\nexport const defaults = { port: d };"},
          {"major", "export function Card() {}\nCard['Body'] = «1|'a'»;"},
      },
      pairs);
  EXPECT_GT(pairs.confirm(judgements), 0U);
}

TEST(TypeScriptInTheField, WhatIsComputedFromAMissingTypeIsNotTakenToBeTheSame) {
  const std::string imports = "import { A, B, a, b } from 'ui';\n";
  Pairs pairs;
  expect_results(
      {
          {"unknown", imports + "export class C «extends A|» { x = 1; }"},
          {"unknown", imports + "export class C extends «A|B» {}"},
          {"unknown", imports + "interface P { a: 1; «|b: 1» }\nexport class C extends A<P> {}"},
          {"unknown", imports + "type P = Omit<A<1>, «'a'|'b'»>;\nexport function f(p: P) {}"},
          {"unknown", imports + "export interface P extends Omit<A, «'a'|'b'»> {}"},
          {"unknown", imports + "export function f(p: Exclude<A, «'a'|'b'»>) {}"},
          {"unknown", imports + "export function f(p: keyof «A|Omit<A, 'x'>») {}"},
          {"unknown", imports + "export function f(p: «A|NonNullable<A>») {}"},
          {"unknown", imports + "export function f(p: typeof «a|b») {}"},
          {"major ts-member-required P.a",
           "import { FC } from 'react';\nexport interface P { a«?|»: 1 }\nexport declare const B: "
           "FC<P>;"},
          {"minor",
           "import { FC } from 'react';\nexport interface P { a«|?»: 1 }\nexport declare const B: "
           "FC<P>;"},
          {"major ts-member-required P.a",
           imports + "export interface P { a«?|»: 1 }\nexport declare const c: A<P>;"},
          {"patch",
           "export * from './button';",
           {{"button.tsx", "export function B() { return <b className='«a|b»' />; }"}}},
          {"unknown", "export * as n from '«ui|other»';"},
          {"unknown", "export «|type» * from 'ui';"},
          {"minor", imports + "export class C extends A<1> { «|x = 1;» }"},
          {"minor", imports + "export interface P { a: Omit<A, 'a'>; «|x?: 1» }"},
      },
      pairs);
}

TEST(TypeScriptInTheField, GlobalsCountForThePackageThatDeclaresThem) {
  const auto global = [](std::string_view text) {
    return fmt::format("export const k = 1;\ndeclare global {{ {} }}", text);
  };
  Pairs pairs;
  expect_results(
      {
          {"major ts-member-removed String.mine", global("«interface String { mine: 1 }|»")},
          {"major ts-member-removed Array.last", global("interface Array<T> { «last: T;|» b: T }")},
          {"major ts-member-removed Window.mine", global("«interface Window { mine: 1 }|»")},
          {"major ts-export-removed shared", global("«var shared: 1;|»")},
          {"minor", global("var shared: 1; interface Window { mine: 1 } «|var more: 1;»")},
          {"major ts-member-required f(o).b",
           "export function f(o: Opts) {}",
           {{"tsconfig.json", "{}"}, {"src/globals.d.ts", "interface Opts { a: 1; «|b: 1» }"}}},
          {"unknown ts-undecided Lib",
           "",
           {{"index.d.ts", "export const k: 1;\n«export as namespace Lib;|»"}}},
      },
      pairs);
}

TEST(TypeScriptInTheField, SubclassesAndOverloads) {
  const std::string family =
      "export class Base { #key = 1; show(): void {} }\n"
      "export class Sub extends Base { more = 1; show(how?: string): void {} }\n";
  const std::string overloads =
      "export declare function f(a: string): 1;\nexport declare function f(a: Date): 1;";
  const std::string merged = "export declare function f(a: string | Date): 1;";
  Pairs pairs;
  pairs.add("merged", {{"index.ts", overloads}}, {{"index.ts", merged}});
  pairs.add("split", {{"index.ts", merged}}, {{"index.ts", overloads}});
  Judgements judgements = expect_results(
      {
          {"major", "export abstract class A { protected abstract run(): «void|Promise<void>»; }"},
          {"major ts-member-required A.run().b",
           "export abstract class A { protected abstract run(): { a: 1; «|b: 1» }; }"},
          {"minor", family + "export function f(a: «Sub|Base») {}"},
          {"major", family + "export function f(a: «Base|Sub») {}"},
          {"major",
           "interface Base { a: 1 }\ninterface Sub extends Base { b?: 1 }\n"
           "export function f(a: «Sub|Base») {}"},
      },
      pairs);
  EXPECT_EQ(judgements["merged"].level(), "minor");
  EXPECT_EQ(judgements["split"].level(), "major");
  EXPECT_GT(pairs.confirm(judgements), 0U);
}

TEST(TypeScriptInTheField, AComponentIsJudgedByItsProps) {
  const std::string react =
      "interface ReactElement { key: string }\ntype ReactNode = ReactElement | string | null;\n"
      "interface FC<P> { (props: P, context?: any): ReactNode; displayName?: string }\n";
  const std::string unwrapped = "«FC<{ a: 1 }>|(props: { a: 1 }) => ReactElement»;";
  Pairs pairs;
  expect_results(
      {
          {"patch", react + "export declare const Badge: " + unwrapped},
          {"patch", react + "export declare function Badge(p: 1): «ReactElement|ReactNode»;"},
          {"major", react + "export declare const render: " + unwrapped},
          {"major", react + "export declare function Badge(p: 1): «ReactElement|Date»;"},
          {"major ts-member-required Badge(props).b",
           react + "export declare const Badge: «FC<{ a: 1 }>|(p: { a: 1; b: 1 }) => ReactNode»;"},
          {"major ts-member-removed Badge.Icon",
           react + "export declare const Badge: FC<1> «& { Icon: 1 }|»;"},
      },
      pairs);
}

TEST(TypeScriptInTheField, AModuleThatAPackageDeclaresIsPartOfItsApi) {
  const auto declaring = [](std::string_view text) {
    return Files{{"index.d.ts", std::string(text)}};
  };
  Pairs pairs;
  expect_results(
      {
          {R"(major ts-argument-narrowed import("virtual:a").f(id))", "",
           declaring("declare module 'virtual:a' { export function f(id: «string|number»): 1; }")},
          {R"(major ts-result-widened import("*.svg").default)", "",
           declaring("declare module '*.svg' { const url: «string|1»; export default url; }")},
          {R"(major ts-export-removed import("virtual:c"))", "",
           declaring(
               "declare module 'virtual:b' {}\n«declare module 'virtual:c' { const a: 1; }|»")},
          {R"(minor ts-export-added import("virtual:d").b)", "",
           declaring("declare module 'virtual:d' { const a: 1; «|const b: 1;» }")},
      },
      pairs);
}

TEST(TypeScriptInTheField, ALongUnionThatGrowsHasOneShortWitness) {
  std::string cases = "0";
  for (int i = 1; i < 100; ++i) {
    cases += fmt::format(" | {}", i);
  }
  Pairs pairs;
  Judgements judgements =
      expect_results({{"minor ts-variant-added f()",
                       "export declare function f(): " + cases + " «|| 100 | 101»;"}},
                     pairs);
  ASSERT_EQ(judgements["edit0"].findings.size(), 1U);
  EXPECT_LT(judgements["edit0"].findings[0]["witness"]["program"].as_string().size(), 150U);
  EXPECT_EQ(pairs.confirm(judgements), 1U);
}

TEST(TypeScriptInTheField, AnImportIsFollowedOrSaidToBeUnresolved) {
  const std::string source = "export const a = 1;\n«export const gone = 1;|»";
  const std::string removed = "major ts-export-removed gone";
  const std::string index = "export * from '@/x';";
  const std::string paths = R"({"compilerOptions": {"paths": {"@/*": ["${configDir}/src/*"]}}})";
  const auto types = [&](std::string_view exports, std::string_view more = "") {
    return Files{{"package.json", fmt::format(R"({{"exports": {}{}}})", exports, more)},
                 {"same.d.ts", side_of(source, false)},
                 {"changed.d.ts", source}};
  };
  Pairs pairs;
  expect_results(
      {
          {removed,
           index,
           {{"src/x.ts", source},
            {"tsconfig.json", R"({"extends": "./base"})"},
            {"base.json", paths}}},
          {removed,
           index,
           {{"src/x.ts", source}, {"tsconfig.json", R"({"extends": "edit0/base.json"})"}}},
          {removed,
           index,
           {{"src/x.ts", source}, {"tsconfig.json", "{}"}, {"tsconfig.build.json", paths}}},
          {removed,
           "export * from '#lib/x';",
           {{"src/x.ts", source},
            {"package.json", R"({"types": "index.ts", "imports": {"#lib/*": "./dist/*.js"}})"},
            {"tsconfig.json", R"({"compilerOptions": {"outDir": "dist", "rootDir": "src"}})"}}},
          {removed,
           "export * from 'other';",
           {{"package.json",
             R"({"types": "index.ts", "dependencies": {"other": "workspace:edit0@*"}})"}}},
          {"unknown", index, {{"src/x.ts", source}}},
          {"unknown ts-undecided gone",
           "«|/** @internal */»\nexport const gone = 1;",
           {{"tsconfig.json", R"({"compilerOptions": {"stripInternal": true}})"}}},
          {removed, "", types(R"({"node": "./same.d.ts", "default": "./changed.d.ts"})")},
          {removed, "", types(R"({"browser": "./changed.d.ts", "default": "./same.d.ts"})")},
          {removed, "", types(R"({"types@>=5.0": "./changed.d.ts", "types": "./same.d.ts"})")},
          {removed, "",
           types(R"({".": "./same.d.ts", "./sub": "./sub.js"})",
                 R"(, "typesVersions": {"*": {"sub": ["changed.d.ts"]}})")},
      },
      pairs);
}

}  // namespace
}  // namespace semproof::testing
