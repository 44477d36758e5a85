ts-abstract-member-added:
  before:
    api.ts: 'export abstract class Job { run() {} }'
  after:
    api.ts: 'export abstract class Job { abstract run(): void; }'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-any-typed:
  before:
    api.ts: 'export declare function load(): any;'
  after:
    api.ts: 'export declare function load(): { id: 1 };'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-argument-narrowed:
  before:
    api.ts: 'export function take(id: string | number) {}'
  after:
    api.ts: 'export function take(id: string) {}'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-call-refused:
  before:
    api.ts: 'export function open(path: string, mode = 1) {}'
  after:
    api.ts: 'export function open(path: string, mode: number) {}'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-class-harder-to-fake:
  before:
    api.ts: 'export class Db { open() {} }'
  after:
    api.ts: 'export class Db { private handle = 1; open() {} }'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-component-rewrapped:
  before:
    api.ts: |
      interface ReactElement { key: string }
      export declare const Badge: { (props: { label: string }): ReactElement; displayName?: string };
  after:
    api.ts: |
      interface ReactElement { key: string }
      export declare function Badge(props: { label: string }): ReactElement;
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:2

ts-constant-changed:
  before:
    api.ts: 'export const VERSION = "1.0.0";'
  after:
    api.ts: 'export const VERSION = "1.0.1";'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-declaration-form-changed:
  before:
    api.ts: 'export interface Options { id: 1 }'
  after:
    api.ts: 'export type Options = { id: 1 };'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-enum-value-changed:
  before:
    api.ts: 'export enum Tone { Low, High }'
  after:
    api.ts: 'export enum Tone { Low, Mid, High }'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-export-added:
  before:
    api.ts: 'export {};'
  after:
    api.ts: 'export declare function open(): void;'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-export-removed:
  before:
    api.ts: 'export declare function open(): void;'
  after:
    api.ts: 'export {};'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-input-harder-to-read:
  before:
    api.ts: 'export interface Options { id: string }; export function get(options: Options) {}'
  after:
    api.ts: 'export interface Options { id?: string }; export function get(options: Options) {}'
  run: semproof diff --kind typescript --strict main:api.ts api.ts
  at: api.ts:1

ts-internal-changed:
  before:
    api.ts: '/** @internal */ export function boot() {} export const a = 1;'
  after:
    api.ts: 'export const a = 1;'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-member-added:
  before:
    api.ts: 'export interface Options { a: 1 }'
  after:
    api.ts: 'export interface Options { a: 1; retry?: number }'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-member-removed:
  before:
    api.ts: 'export interface Options { url: string; retry?: number }'
  after:
    api.ts: 'export interface Options { url: string }'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-member-required:
  before:
    api.ts: 'export interface Options { url?: string }'
  after:
    api.ts: 'export interface Options { url: string }'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-name-gained-meaning:
  before:
    api.ts: 'export type Shape = string;'
  after:
    api.ts: 'export type Shape = string; export const Shape = "shape";'
  run: semproof diff --kind typescript --strict main:api.ts api.ts
  at: api.ts:1

ts-output-harder-to-build:
  before:
    api.ts: 'export interface Stat { size: number }; export declare function stat(): Stat;'
  after:
    api.ts: 'export interface Stat { size: number; time: number }; export declare function stat(): Stat;'
  run: semproof diff --kind typescript --strict main:api.ts api.ts
  at: api.ts:1

ts-output-harder-to-write:
  before:
    api.ts: 'export declare function me(): { id: string | number };'
  after:
    api.ts: 'export declare function me(): { id: string };'
  run: semproof diff --kind typescript --strict main:api.ts api.ts
  at: api.ts:1

ts-result-widened:
  before:
    api.ts: 'export declare function find(): { id: 1 };'
  after:
    api.ts: 'export declare function find(): { id: 1 } | null;'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-type-arguments-refused:
  before:
    api.ts: 'export interface Page<T = string> { items: T[] }'
  after:
    api.ts: 'export interface Page<T> { items: T[] }'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-type-became-any:
  before:
    api.ts: 'export declare function load(): string;'
  after:
    api.ts: 'export declare function load(): any;'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-type-relaxed:
  before:
    api.ts: 'export function take(id: string) {}'
  after:
    api.ts: 'export function take(id: string | number) {}'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-types-rewritten:
  before:
    api.ts: 'export declare function sum(of: Array<number>): 1;'
  after:
    api.ts: 'export declare function sum(of: number[]): 1;'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts

ts-undecided:
  before:
    api.ts: 'export type Odd<T> = T extends { a: { b: infer U } } ? U : 1;'
  after:
    api.ts: 'export type Odd<T> = T extends { a: { b: infer U } } ? U : T extends { a: { b: 2; c: 3 } } ? 2 : 1;'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-variant-added:
  before:
    api.ts: 'export declare function state(): "on" | "off";'
  after:
    api.ts: 'export declare function state(): "on" | "off" | "idle";'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

ts-write-refused:
  before:
    api.ts: 'export declare class Timer { delay: number }'
  after:
    api.ts: 'export declare class Timer { readonly delay: number }'
  run: semproof diff --kind typescript main:api.ts api.ts
  at: api.ts:1

docs-mention:
  before:
    package.json: '{"name": "shop", "version": "1.0.0", "types": "api.d.ts"}'
    api.d.ts: 'export interface Options { retryLimit?: number }'
    README.md: Set `retryLimit` to try again.
  after:
    api.d.ts: 'export interface Options {}'
  run: semproof docs-drift
  at: README.md:1
