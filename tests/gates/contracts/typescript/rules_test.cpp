#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/gates/contracts/typescript/pairs.h"

namespace semproof::testing {
namespace {

struct Example {
  std::string_view finding;  ///< The rule, and the member that it is about.
  std::string before;
  std::string after;
};

void expect_findings(const std::vector<Example>& examples,
                     const std::vector<std::string>& options) {
  Pairs pairs;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    pairs.add(fmt::format("example{}", i), {{"index.ts", examples[i].before}},
              {{"index.ts", examples[i].after}});
  }
  Judgements judgements = pairs.compare(options);
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const std::set<std::string> found = judgements[fmt::format("example{}", i)].summary();
    EXPECT_TRUE(found.contains(std::string(examples[i].finding)))
        << examples[i].finding << " is not in " << ::testing::PrintToString(found);
  }
  EXPECT_GT(pairs.confirm(judgements), 0U);
}

TEST(TypeScriptRules, EachBreakIsFoundAtItsMemberWithAWitness) {
  expect_findings(
      {
          {"ts-export-removed open", "export function open(): void {} export const a = 1;",
           "export const a = 1;"},
          {"ts-export-removed Cart", "export class Cart {}", "class Cart {} export type { Cart };"},
          {"ts-member-removed get(options).retry",
           "export function get(options: { url: string; retry?: number }) {}",
           "export function get(options: { url: string }) {}"},
          {"ts-member-removed make().size",
           R"(export function make() { return { size: 1, name: "" }; })",
           R"(export function make() { return { name: "" }; })"},
          {"ts-member-removed all()[].id",
           "export declare function all(): Promise<Map<string, { id: 1; n: 1 }>>;",
           "export declare function all(): Promise<Map<string, { n: 1 }>>;"},
          {"ts-member-removed Depot.id",
           "declare global { interface Depot { id: 1; n: 1 } } export {};",
           "declare global { interface Depot { n: 1 } } export {};"},
          {"ts-member-removed on(listener)(event).at",
           "export declare function on(listener: (event: { at: 1; n: 1 }) => void): void;",
           "export declare function on(listener: (event: { n: 1 }) => void): void;"},
          {"ts-member-required Plugin.stop",
           "export interface Plugin { start(): void } export function use(p: Plugin) {}",
           "export interface Plugin { start(): void; stop(): void } export function use(p: Plugin) "
           "{}"},
          {"ts-member-required run(all).b",
           "export interface O { a?: 1 } export function run(all: Required<O>) {}",
           "export interface O { a?: 1; b?: 1 } export function run(all: Required<O>) {}"},
          {"ts-member-required Event.b",
           "export interface Event { a: 1 } interface Sink<T> { put(x: T): void } export declare "
           "function sink(): Sink<Event>;",
           "export interface Event { a: 1; b: 1 } interface Sink<T> { put(x: T): void } export "
           "declare function sink(): Sink<Event>;"},
          {"ts-write-refused Timer.delay", "export class Timer { delay = 1 + 1; }",
           "export class Timer { readonly delay = 1 + 1; }"},
          {"ts-write-refused list()", "export declare function list(): string[];",
           "export declare function list(): readonly string[];"},
          {"ts-result-widened find()", "export declare function find(): { id: 1 };",
           "export declare function find(): { id: 1 } | null;"},
          {"ts-result-widened Box.size",
           "export class Box { #n = 1; get size() { return this.#n; } }",
           R"(export class Box { #n = ""; get size() { return this.#n; } })"},
          {"ts-result-widened Chain.next", "export declare class Chain { next(): this }",
           "export declare class Chain { next(): Chain }"},
          {"ts-result-widened isText()", "export declare function isText(x: unknown): x is string;",
           "export declare function isText(x: unknown): boolean;"},
          {"ts-result-widened rows()[]", "export declare function rows(): AsyncIterable<string>;",
           "export declare function rows(): AsyncIterable<string | number>;"},
          {"ts-argument-narrowed take(id)", "export function take(id: string | number) {}",
           "export function take(id: string) {}"},
          {"ts-argument-narrowed Job.run(id)",
           "export interface Job { run(id: string | number): void } export declare const job: Job;",
           "export interface Job { run(id: string): void } export declare const job: Job;"},
          {"ts-argument-narrowed keep<T>", "export declare function keep<T>(value: T): T;",
           "export declare function keep<T extends object>(value: T): T;"},
          {"ts-call-refused open", "export function open(path: string, mode = 1) {}",
           "export function open(path: string, mode: number) {}"},
          {"ts-call-refused Db", "export class Db { constructor() {} }",
           "export class Db { private constructor() {} }"},
          {"ts-call-refused read",
           "export declare function read(a: string): 1; export declare function read(a: 1, b: 1): "
           "1;",
           "export declare function read(a: string): 1;"},
          {"ts-type-arguments-refused Page", "export interface Page<T = string> { items: T[] }",
           "export interface Page<T> { items: T[] }"},
          {"ts-abstract-member-added Job.run", "export abstract class Job { run() {} }",
           "export abstract class Job { abstract run(): void; }"},
          {"ts-enum-value-changed Tone.High", "export enum Tone { Low, High }",
           "export enum Tone { Low, Mid, High }"},
      },
      {});
}

TEST(TypeScriptRules, WhatIsNoBreakHasARuleToo) {
  expect_findings(
      {
          {"ts-export-added open", "export const a = 1;",
           "export const a = 1; export function open() {}"},
          {"ts-member-added Options.retry", "export interface Options { a: 1 }",
           "export interface Options { a: 1; retry?: number }"},
          {"ts-type-relaxed take(id)", "export function take(id: string) {}",
           "export function take(id: string | number) {}"},
          {"ts-type-became-any load()", "export declare function load(): string;",
           "export declare function load(): any;"},
          {"ts-internal-changed boot",
           "/** @internal */ export function boot() {} export const a = 1;", "export const a = 1;"},
          {"ts-constant-changed VERSION", R"(export const VERSION = "1.0.0";)",
           R"(export const VERSION = "1.0.1";)"},
          {"ts-variant-added next()", R"(export declare function next(): { k: "a" } | { k: "b" };)",
           R"(export declare function next(): { k: "a" } | { k: "b" } | { k: "c" };)"},
          {"ts-any-typed load()", "export declare function load(): any;",
           "export declare function load(): { id: 1 };"},
          {"ts-class-harder-to-fake Db", "export class Db { open() {} }",
           "export class Db { private handle = 1; open() {} }"},
          {"ts-declaration-form-changed Options", "export interface Options { id: 1 }",
           "export type Options = { id: 1 };"},
          {"ts-types-rewritten", "export declare function sum(of: Array<number>): 1;",
           "export declare function sum(of: number[]): 1;"},
          {"ts-undecided Odd", "export type Odd<T> = T extends { a: { b: infer U } } ? U : 1;",
           "export type Odd<T> = T extends { a: { b: infer U } } ? U : T extends { a: { b: 2; c: 3 "
           "} } ? 2 : 1;"},
      },
      {});
}

TEST(TypeScriptRules, StrictNamesWhatBreaksOnlyUnusualConsumers) {
  expect_findings(
      {
          {"ts-output-harder-to-build Stat.time",
           "export interface Stat { size: 1 } export declare function stat(): Stat;",
           "export interface Stat { size: 1; time: 1 } export declare function stat(): Stat;"},
          {"ts-input-harder-to-read Options.id",
           "export interface Options { id: string } export function get(o: Options) {}",
           "export interface Options { id?: string } export function get(o: Options) {}"},
          {"ts-output-harder-to-write me().id",
           "export declare function me(): { id: string | number };",
           "export declare function me(): { id: string };"},
          {"ts-name-gained-meaning Shape", "export type Shape = 1;",
           "export type Shape = 1; export const Shape = 1;"},
      },
      {"--strict"});
}

TEST(TypeScriptRules, OnlyThePackageImplementsAnInterfaceThatDemandsAnInternalMember) {
  const Files members{{"internal", "/** @internal */ book(): 1;"},
                      {"optional", "/** @internal */ book?(): 1;"},
                      {"experimental", "/** @experimental */ book(): 1;"}};
  Pairs pairs;
  for (const auto& [name, member] : members) {
    const std::string start =
        "export declare function fork(from: System): System;\nexport interface System {\n" + member;
    pairs.add(name, {{"index.ts", start + "}"}}, {{"index.ts", start + "\nall(): 1 }"}});
  }
  Judgements judgements = pairs.compare();
  EXPECT_EQ(judgements["internal"].level(), "minor");
  EXPECT_EQ(judgements["optional"].level(), "major");
  EXPECT_EQ(judgements["experimental"].level(), "major");
}

}  // namespace
}  // namespace semproof::testing
