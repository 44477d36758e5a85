// Functions and constructors, their overloads, and type parameters.

import ts from "typescript";
import { argumentType } from "../internals";
import type { Api } from "../load/api";
import { outline } from "../load/outline";
import { pair } from "./deferred";
import {
  type Call,
  flip,
  isClean,
  isDifference,
  type Polarity,
  type Suspect,
  suspect,
} from "./suspect";
import { accessOf, arityOf, constraintOf, has, needsSubclass } from "./types";
import type { Walk } from "./walk";

type Parameters = readonly ts.TypeParameter[];

const requiredCount = (parameters: Parameters): number =>
  parameters.filter((one) => !one.getDefault()).length;

/** By position, unless some were added or removed: then one that keeps its name keeps its meaning. */
export function partnersOf(from: Parameters, to: Parameters): (ts.TypeParameter | undefined)[] {
  const names = from.map((one) => one.symbol.name);
  return from.map((parameter, index) => {
    const inPlace = to.at(index);
    if (from.length === to.length) {
      return inPlace;
    }
    const isFree = inPlace && !names.includes(inPlace.symbol.name);
    return (
      to.find((one) => one.symbol.name === parameter.symbol.name) ?? (isFree ? inPlace : undefined)
    );
  });
}

/** What a type parameter is to a call that gives it no type, as in `get<T = any>(url): Promise<T>`. */
function fallback({ checker }: Api, parameter: ts.TypeParameter): ts.Type {
  return parameter.getDefault() ?? constraintOf(checker, parameter) ?? checker.getUnknownType();
}

/** Whether a parameter, or what another type parameter extends, mentions the type parameter. */
function isInferred({ symbol }: ts.TypeParameter, { signature }: Call): boolean {
  const { parameters = [], typeParameters = [] } = signature.declaration ?? {};
  return [...parameters, ...typeParameters].some((node) =>
    outline(node).references.some((one) => ts.isIdentifier(one) && one.text === symbol.name),
  );
}

/** Pairs the type parameters of a type or of a call, and compares what they ask of a consumer. */
export function compareTypeParameters(
  walk: Walk,
  from: Parameters,
  to: Parameters,
  call?: Call,
): Suspect[] {
  const partners = partnersOf(from, to);
  partners.forEach((partner, index) => {
    if (partner) {
      pair(walk, from[index], partner);
    }
  });
  for (const [{ checker }, alone] of [
    [walk.from, from.filter((_, index) => !partners[index])],
    [walk.to, to.filter((one) => !partners.includes(one))],
  ] as const) {
    for (const parameter of alone) {
      // A call infers a new type parameter, so it takes whatever the constraint allows.
      const inferred =
        call && checker === walk.to.checker
          ? (constraintOf(checker, parameter) ?? checker.getUnknownType())
          : undefined;
      const meant = call
        ? (inferred ?? parameter.getDefault())
        : (parameter.getDefault() ?? constraintOf(checker, parameter));
      if (meant) {
        walk.omitted.set(parameter, meant);
      }
    }
  }

  const found: Suspect[] = [];
  const least = Math.max(requiredCount(from), call ? 1 : 0);
  if (from.length > to.length) {
    found.push(suspect({ kind: "type-arguments", parameters: from, count: from.length, call }));
  } else if (requiredCount(to) > least && from.length >= least) {
    found.push(suspect({ kind: "type-arguments", parameters: from, count: least, call }));
  }
  for (const [index, parameter] of from.entries()) {
    const partner = partners[index];
    if (!partner) {
      continue;
    }
    const site = {
      from: parameter.symbol.declarations?.at(0),
      to: partner.symbol.declarations?.at(0),
    };
    const label = `<${parameter.symbol.name}>`;
    const [was, now] = [
      constraintOf(walk.from.checker, parameter),
      constraintOf(walk.to.checker, partner),
    ];
    const demands = now
      ? walk.compare(was ?? walk.from.checker.getUnknownType(), now, "supply")
      : [];
    // A type argument is a type that the consumer already has, so its members need not be known ones.
    const real = demands.filter(
      ({ lead }) =>
        (lead.kind === "reach" ? call : lead.kind !== "member" && lead.kind !== "index") ?? false,
    );
    found.push(
      ...walk.within(real, { kind: "constraint", parameters: from, index, call }, label, site),
    );

    const [usual, newUsual] = [parameter.getDefault(), partner.getDefault()];
    const polarities: Polarity[] = ["read", "supply"];
    const isOther = call
      ? !isInferred(parameter, call) &&
        !isClean(walk.compare(fallback(walk.from, parameter), fallback(walk.to, partner), "read"))
      : usual && newUsual && polarities.some((one) => !isClean(walk.compare(usual, newUsual, one)));
    if (isOther || to.indexOf(partner) !== index) {
      const unexplained = walk.within([suspect({ kind: "unexplained" })], undefined, label, site);
      found.push(...walk.within(unexplained, { kind: "generic", parameters: from, call }, ""));
    }
  }
  return found;
}

class SignatureComparison {
  private readonly call: Call;

  constructor(
    private readonly walk: Walk,
    private readonly from: ts.Signature,
    private readonly to: ts.Signature,
    private readonly polarity: Polarity,
    isNew: boolean,
  ) {
    this.call = { signature: from, isNew };
  }

  /** What can be wrong with the arguments. Comes first, since it pairs the type parameters. */
  inputs(): Suspect[] {
    const { walk, from, to, call } = this;
    const generic = compareTypeParameters(
      walk,
      from.typeParameters ?? [],
      to.typeParameters ?? [],
      call,
    );
    const isConst = (signature: ts.Signature): string =>
      (signature.typeParameters ?? [])
        .map((one) => /^const\s/.test(one.symbol.declarations?.at(0)?.getText() ?? ""))
        .join();
    const infersOtherwise = isConst(from).includes("true") && isConst(from) !== isConst(to);
    const found = [
      ...this.parameters(),
      ...this.receiver(),
      ...(infersOtherwise ? [suspect({ kind: "unexplained" })] : []),
    ];
    return this.atSignature([
      ...(this.polarity === "read" ? generic : []),
      ...this.inGeneric(found),
    ]);
  }

  outputs(): Suspect[] {
    const { walk, from, to, call, polarity } = this;
    const [was, now] = [from.getReturnType(), to.getReturnType()];
    if (polarity === "supply" && has(now, ts.TypeFlags.Void)) {
      return [];
    }
    const site = { from: from.declaration, to: to.declaration };
    // A callback whose result is `void` may return anything, and one of `void | Promise<void>` may not.
    const given =
      polarity === "supply" && has(was, ts.TypeFlags.Void) && now.isUnion()
        ? walk.from.checker.getNumberType()
        : was;
    const found = walk.within(
      walk.compare(given, now, polarity),
      { kind: "result", call },
      "()",
      site,
    );
    const returnsThis = ({ declaration }: ts.Signature): boolean =>
      declaration?.type?.kind === ts.SyntaxKind.ThisType;
    if (polarity === "read" && returnsThis(from) && !returnsThis(to)) {
      found.push(suspect({ kind: "this-result", call }));
    }
    return this.atSignature(this.inGeneric([...found, ...this.predicate()]));
  }

  private atSignature(found: Suspect[]): Suspect[] {
    return this.walk.within(found, undefined, "", {
      from: this.from.declaration,
      to: this.to.declaration,
    });
  }

  private inGeneric(found: Suspect[]): Suspect[] {
    const parameters = this.from.typeParameters ?? [];
    const isChosen = parameters.length > 0 && this.polarity === "read";
    return isChosen
      ? this.walk.within(found, { kind: "generic", parameters, call: this.call }, "")
      : found;
  }

  private parameters(): Suspect[] {
    const { walk, from, to, call, polarity } = this;
    const [before, after] = [arityOf(walk.from.checker, from), arityOf(walk.to.checker, to)];
    const found: Suspect[] = [];
    const isClosed = needsSubclass(to) && !needsSubclass(from);
    if (polarity === "read" && (after.least > before.least || isClosed)) {
      found.push(suspect({ kind: "call", call, count: before.least }));
    }
    const isSpread = [before, after].some(
      ({ rest }) => rest && !has(rest, ts.TypeFlags.Object | ts.TypeFlags.Any),
    );
    if (isSpread && before.rest && after.rest && before.count === after.count) {
      const spread = walk.compare(before.rest, after.rest, flip(polarity));
      found.push(...walk.within(spread, { kind: "deferred" }, "(...)"));
      before.rest = undefined;
    }
    const count = before.rest ? Math.max(before.count, after.count) + 1 : before.count;
    for (let index = 0; index < count; index++) {
      if (index >= after.count && !after.rest) {
        return [...found, suspect({ kind: "call", call, count: index + 1 }, "more")];
      }
      const [was, now] = [from, to].map(
        ({ parameters }) => parameters[Math.min(index, parameters.length - 1)],
      );
      let inner = walk.compare(
        argumentType(walk.from.checker, from, index),
        argumentType(walk.to.checker, to, index),
        flip(polarity),
      );
      if (polarity === "read" && index >= before.least && index < after.least) {
        // That is reported as an argument that became required.
        inner = inner.filter(
          ({ lead, path }) =>
            !!path || lead.kind !== "type" || !has(lead.stray, ts.TypeFlags.Undefined),
        );
      }
      const label = `(${was.name.startsWith("__") ? `#${String(index + 1)}` : was.name})`;
      found.push(
        ...walk.within(inner, { kind: "parameter", call, index }, label, {
          from: was.valueDeclaration,
          to: now.valueDeclaration,
        }),
      );
    }
    return found;
  }

  private receiver(): Suspect[] {
    const { walk, from, to, call, polarity } = this;
    const [was, now] = [from.thisParameter, to.thisParameter];
    if (was && now) {
      const found = walk.compare(
        walk.from.checker.getTypeOfSymbol(was),
        walk.to.checker.getTypeOfSymbol(now),
        flip(polarity),
      );
      return walk.within(found, { kind: "deferred" }, "(this)", {
        from: was.valueDeclaration,
        to: now.valueDeclaration,
      });
    }
    if (was && polarity === "supply") {
      const isUseless = has(walk.from.checker.getTypeOfSymbol(was), ts.TypeFlags.Void);
      return isUseless ? [] : [suspect({ kind: "this-given" })];
    }
    return now && polarity === "read"
      ? [suspect({ kind: "call", call, count: arityOf(walk.from.checker, from).least }, "this")]
      : [];
  }

  private predicate(): Suspect[] {
    const { walk, from, to, call, polarity } = this;
    const was = walk.from.checker.getTypePredicateOfSignature(from);
    const now = walk.to.checker.getTypePredicateOfSignature(to);
    if (was && now?.kind === was.kind && now.parameterIndex === was.parameterIndex) {
      const found = was.type && now.type ? walk.compare(was.type, now.type, polarity) : [];
      return walk.within(found, { kind: "predicate", call }, "()");
    }
    if (polarity === "supply") {
      return now ? [suspect({ kind: "call", call, count: 0 })] : [];
    }
    if (!was) {
      return [];
    }
    const narrowed = was.type ?? walk.from.checker.getStringType();
    return walk.within(
      walk.mismatch(narrowed, walk.to.checker.getUnknownType(), "read"),
      { kind: "predicate", call },
      "()",
    );
  }
}

function harm(found: Suspect[]): number {
  return found.filter((one) => isDifference(one) && !one.leniency).length;
}

/** Whether all that fits `other` did fit `signature`. Generic ones are not looked into. */
function takesCallsOf(walk: Walk, signature: ts.Signature, other: ts.Signature): boolean {
  const { least } = arityOf(walk.to.checker, other);
  const fits = (_: unknown, index: number): boolean =>
    harm(
      walk.compare(
        argumentType(walk.from.checker, signature, index),
        argumentType(walk.to.checker, other, index),
        "read",
      ),
    ) === 0;
  return (
    !signature.typeParameters &&
    !other.typeParameters &&
    least <= signature.parameters.length &&
    other.parameters.length >= arityOf(walk.from.checker, signature).least &&
    other.parameters.slice(0, signature.parameters.length).every(fits)
  );
}

/** A call takes the first overload that has room for its arguments, and so does this. */
function compareOverloads(
  walk: Walk,
  from: readonly ts.Signature[],
  to: readonly ts.Signature[],
  polarity: Polarity,
  isNew: boolean,
): Suspect[] {
  const isWrittenAlike = (a: ts.Signature, b: ts.Signature): boolean =>
    !!a.declaration &&
    !!b.declaration &&
    walk.from.digests.ofNode(a.declaration).hash === walk.to.digests.ofNode(b.declaration).hash;
  const compareWith = (signature: ts.Signature, other: ts.Signature): Suspect[] => {
    const comparison = new SignatureComparison(walk, signature, other, polarity, isNew);
    return [...comparison.inputs(), ...comparison.outputs()];
  };
  return from.flatMap((signature, index) => {
    const inPlace = from.length === to.length ? compareWith(signature, to[index]) : undefined;
    if (inPlace && (to.length === 1 || harm(inPlace) === 0)) {
      return inPlace;
    }
    // An overload that stood before this one on the first side too takes no call from it.
    const rivals = to.filter(
      (other) => !from.slice(0, index).some((earlier) => isWrittenAlike(earlier, other)),
    );
    const taker = rivals.find(
      (other) =>
        harm(new SignatureComparison(walk, signature, other, polarity, isNew).inputs()) === 0,
    );
    if (taker) {
      // A new overload further up takes those of the old calls that fit it.
      const usurpers = rivals
        .slice(0, rivals.indexOf(taker))
        .filter((other) => !from.some((old) => isWrittenAlike(old, other)))
        .filter((other) => polarity === "read" && takesCallsOf(walk, signature, other));
      return [
        ...compareWith(signature, taker),
        ...usurpers.flatMap((other) =>
          new SignatureComparison(walk, signature, other, polarity, isNew).outputs(),
        ),
      ];
    }
    const tries = to.map((other) => compareWith(signature, other));
    return (
      tries.find((found) => harm(found) === 0) ??
      inPlace ??
      tries.sort((a, b) => harm(a) - harm(b))[0]
    );
  });
}

export function compareCalls(
  walk: Walk,
  from: ts.Type,
  to: ts.Type,
  polarity: Polarity,
): Suspect[] {
  return [false, true].flatMap((isNew) => {
    const [before, after] = [from, to].map((type) =>
      (isNew ? type.getConstructSignatures() : type.getCallSignatures()).filter(
        (one) => !(accessOf(one) & ts.ModifierFlags.Private),
      ),
    );
    if (before.length > 0 && after.length > 0) {
      return compareOverloads(walk, before, after, polarity, isNew);
    }
    if (polarity === "supply") {
      return after.length > 0 ? walk.mismatch(from, to, polarity) : [];
    }
    const call = { signature: before[0], isNew };
    return before.length > 0
      ? [suspect({ kind: "call", call, count: arityOf(walk.from.checker, before[0]).least })]
      : [];
  });
}
