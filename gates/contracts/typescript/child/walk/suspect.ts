// What the walk finds. It goes from one side to another and lists what a consumer of the first can do
// and a consumer of the second perhaps cannot. From before to after that gives the breaks, and from
// after to before the widenings. A suspect counts only once the compiler has confirmed a witness.

import type ts from "typescript";
import type { Export } from "../load/api";
import type { Leniency, Loss } from "../protocol";

/** Whether the consumer gets the value at a position, or has to provide it. */
export type Polarity = "read" | "supply";

export const flip = (polarity: Polarity): Polarity => (polarity === "read" ? "supply" : "read");

export type Container = "promise" | "set" | "map" | "iterable" | "stream";

export interface Call {
  signature: ts.Signature;
  isNew: boolean;
}

/** One step from a type to a part of it. All types and symbols are those of the first side. */
export type Step =
  | { kind: "member"; owner: ts.Type; member: ts.Symbol }
  | { kind: "write"; member: ts.Symbol }
  | { kind: "index"; owner: ts.Type; key: ts.Type }
  | { kind: "element"; owner: ts.Type; index: number }
  | { kind: "content"; container: Container }
  | { kind: "variant"; union: ts.Type; variant: ts.Type }
  | { kind: "parameter"; call: Call; index: number }
  | { kind: "result"; call: Call }
  | { kind: "predicate"; call: Call }
  | { kind: "schema"; accessor: string; isInput: boolean }
  /** Into a generic function or type, whose type parameters a witness may choose. */
  | { kind: "generic"; parameters: readonly ts.TypeParameter[]; call?: Call }
  | { kind: "constraint"; parameters: readonly ts.TypeParameter[]; index: number; call?: Call }
  /** From the name of a type to a value of it. */
  | { kind: "use"; polarity: Polarity }
  /** Into a part that no code reaches until type arguments are given, such as a conditional's branch. */
  | { kind: "deferred" };

export interface Path {
  step: Step;
  rest: Path | undefined;
  /** The rest in words. */
  trail: string;
}

/** What is suspected at the end of a path. */
export type Lead =
  /** No suspect: an exported type that changed is used here. It is compared under its own name. */
  | { kind: "reach"; target: Export; polarity: Polarity }
  /** `any` on a side, which may hide a difference. The declaration round it tells. */
  | { kind: "any"; isError: boolean }
  /** It depends on a module that is not installed. */
  | { kind: "missing"; module: string }
  /** `stray` is the part of the giving side's type that the receiving side's has no room for. */
  | { kind: "type"; from: ts.Type; to: ts.Type; stray: ts.Type }
  | { kind: "member"; owner: ts.Type; member: ts.Symbol }
  | { kind: "index"; owner: ts.Type; key: ts.Type }
  | { kind: "element"; owner: ts.Type; index: number }
  | { kind: "required"; owner: ts.Type }
  | { kind: "readonly"; member?: ts.Symbol }
  /** A call with so many arguments, or a callback with so many parameters. */
  | { kind: "call"; call: Call; count: number }
  /** A callback is no longer told what its `this` is. */
  | { kind: "this-given" }
  | { kind: "this-result"; call: Call }
  | { kind: "type-arguments"; parameters: readonly ts.TypeParameter[]; count: number; call?: Call }
  /** Statements that show it, of which any one will do. */
  | { kind: "statements"; loss: Loss; statements: string[] }
  /** A statement that only a program of its own can judge, such as a `declare module`. */
  | { kind: "alone"; loss: Loss; statement: string }
  | { kind: "unexplained" };

/** The declarations on each side that hold a difference. At least one is there. */
export interface Site {
  from: ts.Node | undefined;
  to: ts.Node | undefined;
}

export interface Suspect {
  lead: Lead;
  path?: Path;
  /** The path in words: ".open(options).retry". */
  trail: string;
  site?: Site;
  /** The part of the trail that lies below the site. */
  belowSite?: string;
  leniency?: Leniency;
  /** Suspects with one key are one difference, reached in several ways. */
  key: string;
}

export function suspect(lead: Lead, detail = "", leniency?: Leniency): Suspect {
  return { lead, trail: "", key: `${lead.kind} ${detail}`, leniency };
}

export function isDifference({ lead }: Suspect): boolean {
  return lead.kind !== "reach" && lead.kind !== "any";
}

export function isClean(suspects: Suspect[]): boolean {
  return !suspects.some(isDifference);
}

export function lenient(suspects: Suspect[], leniency: Leniency): Suspect[] {
  return suspects.map((one) => (one.leniency === "internal" ? one : { ...one, leniency }));
}

export function distinct(suspects: Suspect[]): Suspect[] {
  if (suspects.length < 2) {
    return suspects;
  }
  const seen = new Set<string>();
  return suspects.filter(({ key, leniency = "" }) => {
    const isNew = !seen.has(key + leniency);
    seen.add(key + leniency);
    return isNew;
  });
}

/** Of a flood of differences, those with the shortest paths. Ordinary consumers' come first. */
export function shortest(suspects: Suspect[]): Suspect[] {
  const MOST = 100;
  if (suspects.length <= MOST) {
    return suspects;
  }
  const order = (a: Suspect, b: Suspect): number =>
    Number(!!a.leniency) - Number(!!b.leniency) || a.trail.length - b.trail.length;
  return [
    ...suspects.filter((one) => !isDifference(one)),
    ...suspects.filter(isDifference).sort(order).slice(0, MOST),
  ];
}

/** The part of a suspect's trail that leads to the end of its step number `index`. */
export function trailTo({ path, trail }: Suspect, index: number): string {
  let rest = path;
  for (let passed = 0; passed < index; passed++) {
    rest = rest?.rest;
  }
  return trail.slice(0, trail.length - (rest?.trail.length ?? 0));
}

export function stepsOf(path: Path | undefined): Step[] {
  const steps: Step[] = [];
  for (let rest = path; rest; rest = rest.rest) {
    steps.push(rest.step);
  }
  return steps;
}
