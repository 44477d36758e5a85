// Settles a pair of types by their names where it can, which keeps the walk to what changed:
// - Two declarations with one digest, given arguments that agree, are the same type.
// - An exported type is compared once, under its own name. Here it is only noted how it is used.

import ts from "typescript";
import type { Api, Export } from "../load/api";
import { missingModuleOf } from "../load/stand_ins";
import {
  type Container,
  flip,
  isClean,
  isDifference,
  type Polarity,
  type Suspect,
  suspect,
} from "./suspect";
import {
  declaredSymbolOf,
  has,
  isConstructed,
  isDeferred,
  isFromLibrary,
  objectFlagsOf,
  typeArgumentsOf,
  typeParametersOf,
} from "./types";
import { AGAINST, ALONG, COMPUTED } from "./variance";
import { pair } from "./deferred";
import { isOtherNominal } from "./nominal";
import { partnersOf } from "./signatures";
import type { Walk } from "./walk";

/** The library's types that only hold values, with the argument that is the type of those. */
const CONTAINERS = new Map<string, [Container, number]>([
  ["Promise", ["promise", 0]],
  ["PromiseLike", ["promise", 0]],
  ["Set", ["set", 0]],
  ["ReadonlySet", ["set", 0]],
  ["Map", ["map", 1]],
  ["ReadonlyMap", ["map", 1]],
  ["Iterable", ["iterable", 0]],
  ["IterableIterator", ["iterable", 0]],
  ["Generator", ["iterable", 0]],
  ["AsyncIterable", ["stream", 0]],
  ["AsyncIterableIterator", ["stream", 0]],
  ["AsyncGenerator", ["stream", 0]],
]);

/** For some of the library's types, others that fit them whenever their arguments do. */
const SUBTYPES = new Map([
  ["Iterable", ["Array", "ReadonlyArray", "Set", "ReadonlySet", "IterableIterator", "Generator"]],
  ["AsyncIterable", ["AsyncIterableIterator", "AsyncGenerator"]],
  ["PromiseLike", ["Promise"]],
]);

/** How many of the package's generics, one within the other, are compared with their arguments put in. */
const MAX_UNFOLDED = 2;

interface Named {
  type: ts.Type;
  symbol: ts.Symbol;
  arguments: readonly ts.Type[];
}

/** The type's alias, and its class, interface or enum. */
function namesOf({ checker }: Api, type: ts.Type): (Named | undefined)[] {
  const isEnum = type.isUnion() && has(type, ts.TypeFlags.EnumLiteral);
  const declared = isEnum ? type.getSymbol() : declaredSymbolOf(type);
  const { aliasSymbol, aliasTypeArguments } = type;
  return [
    aliasSymbol && { type, symbol: aliasSymbol, arguments: aliasTypeArguments ?? [] },
    declared && !checker.isArrayType(type)
      ? { type, symbol: declared, arguments: typeArgumentsOf(checker, type) }
      : undefined,
  ];
}

/** The export that both symbols are, if there is one. */
function sharedExport(walk: Walk, from: ts.Symbol, to: ts.Symbol): Export | undefined {
  return walk.from.namesOf(from).find(({ id }) => walk.to.exports.get(id)?.symbol === to);
}

function isSame(walk: Walk, from: ts.Symbol, to: ts.Symbol): boolean {
  return (
    walk.from.digests.of(from).hash === walk.to.digests.of(to).hash ||
    (from.name === to.name && walk.from.isFromPeer(from) && walk.to.isFromPeer(to))
  );
}

/**
 * For each argument of `from`, the one that means the same in `to`. Undefined if one that only a
 * side has is not what a consumer gets by omitting it.
 */
function partnerArguments(walk: Walk, from: Named, to: Named): (ts.Type | undefined)[] | undefined {
  if (from.arguments.length === to.arguments.length) {
    return [...to.arguments];
  }
  const before = typeParametersOf(walk.from.checker, from.symbol);
  const after = typeParametersOf(walk.to.checker, to.symbol);
  const partners = partnersOf(before, after);
  const isUsual = (type: ts.Type | undefined, parameter: ts.TypeParameter): boolean =>
    !type ||
    has(type, ts.TypeFlags.Any | ts.TypeFlags.InstantiableNonPrimitive) ||
    type === parameter.getDefault();
  const areUsual =
    before.every((one, index) => partners[index] ?? isUsual(from.arguments.at(index), one)) &&
    after.every((one, index) => partners.includes(one) || isUsual(to.arguments.at(index), one));
  return areUsual ? partners.map((one) => one && to.arguments.at(after.indexOf(one))) : undefined;
}

/** Undefined if the names do not settle it. */
function compareArguments(
  walk: Walk,
  from: Named,
  to: Named,
  polarity: Polarity,
): Suspect[] | undefined {
  const partners = partnerArguments(walk, from, to);
  // Unfolding one generic after another never ends in a library that is made of them.
  const isClass = isConstructed(walk.from.checker, from.symbol);
  const limit = isClass ? Number(polarity === "read") : MAX_UNFOLDED;
  const mayUnfold = walk.unfolded < limit || !walk.from.isOwnGeneric(from.symbol);
  if (!partners) {
    return mayUnfold ? undefined : [suspect({ kind: "unexplained" })];
  }
  const found: Suspect[] = [];
  const module = missingModuleOf(from.symbol);
  for (const [index, first] of from.arguments.entries()) {
    const second = partners[index];
    const along = second ? walk.compare(first, second, polarity) : [];
    const against = second ? walk.compare(first, second, flip(polarity)) : [];
    const differences = [...along, ...against].filter(isDifference);
    if (differences.length > 0 && module !== undefined) {
      return [suspect({ kind: "missing", module })];
    }
    if (differences.length > 0 && differences.every(({ lead }) => lead.kind === "missing")) {
      return differences;
    }
    const isPlain = [...along, ...against].every(({ lead }) => lead.kind === "any");
    const ways = isPlain ? ALONG : walk.variances.of(from.symbol)[index];
    const used = [...(ways & AGAINST ? against : []), ...(ways & ALONG ? along : [])];
    if (differences.length > 0 && (ways & COMPUTED || !isClean(used))) {
      if (mayUnfold) {
        return undefined;
      }
      const unsure = walk.within(ways & COMPUTED ? differences : used, { kind: "deferred" }, "");
      // `Node<any>` and `Node<Meta>` are assignable to each other, whatever `Node` holds.
      const isAny = [first, second].some((one) => one && has(one, ts.TypeFlags.Any));
      found.push(...(isAny ? [] : unsure));
      continue;
    }
    const isOpen =
      walk.from.namesOf(from.symbol).length > 0 || isDeferred(walk.from.checker, from.type);
    // In `Required<Options>`, an optional member that `Options` gains is a demand.
    if (ways & COMPUTED && !isOpen && mayUnfold) {
      return undefined;
    }
    found.push(...used);
  }
  return found;
}

function compareContents(
  walk: Walk,
  from: Named,
  to: Named,
  polarity: Polarity,
): Suspect[] | undefined {
  const known = isFromLibrary(from.symbol) ? CONTAINERS.get(from.symbol.name) : undefined;
  if (known === undefined || !isFromLibrary(to.symbol) || to.symbol.name !== from.symbol.name) {
    return undefined;
  }
  const [container, held] = known;
  return from.arguments.flatMap((type, index) => {
    const found = walk.compare(type, to.arguments[index], polarity);
    if (index === held) {
      return walk.within(
        found,
        { kind: "content", container },
        container === "promise" ? "" : "[]",
      );
    }
    return found.some((one) => isDifference(one) && !one.leniency)
      ? walk.mismatch(from.type, to.type, polarity)
      : [];
  });
}

/** Whether the giver is one of the receiver's `SUBTYPES`, with contents that fit. */
function isLibrarySubtype(walk: Walk, from: ts.Type, to: ts.Type, polarity: Polarity): boolean {
  const [was, now] = [from, to].map(declaredSymbolOf);
  const [giver, receiver] = polarity === "read" ? [now, was] : [was, now];
  const isKnown = SUBTYPES.get(receiver?.name ?? "")?.includes(giver?.name ?? "");
  if (!isKnown || !isFromLibrary(was) || !isFromLibrary(now)) {
    return false;
  }
  const [[held], [nowHeld]] = [
    typeArgumentsOf(walk.from.checker, from),
    typeArgumentsOf(walk.to.checker, to),
  ];
  return isClean(walk.compare(held, nowHeld, polarity));
}

/** For the types of values: `typeof open`, `typeof Client`, or a type literal that is written out. */
function isSameValue(walk: Walk, from: ts.Type, to: ts.Type): boolean {
  const isPlain = (type: ts.Type): boolean =>
    (objectFlagsOf(type) & (ts.ObjectFlags.Anonymous | ts.ObjectFlags.Instantiated)) ===
      (ts.ObjectFlags.Anonymous as number) &&
    ((type.getSymbol()?.flags ?? 0) &
      (ts.SymbolFlags.Function |
        ts.SymbolFlags.Class |
        ts.SymbolFlags.Module |
        ts.SymbolFlags.Enum)) !==
      0;
  return (
    isPlain(from) &&
    isPlain(to) &&
    (sharedExport(walk, from.symbol, to.symbol)?.isValue === true ||
      isSame(walk, from.symbol, to.symbol))
  );
}

/**
 * A generic that changed and is not exported is compared once as it is declared, and not once for
 * each list of arguments. Undefined if that will not do.
 */
function compareDeclared(
  walk: Walk,
  from: Named,
  to: Named,
  polarity: Polarity,
): Suspect[] | undefined {
  if (
    from.symbol.name !== to.symbol.name ||
    from.arguments.length === 0 ||
    to.arguments.length === 0
  ) {
    return undefined;
  }
  const was = walk.from.checker.getDeclaredTypeOfSymbol(from.symbol);
  const now = walk.to.checker.getDeclaredTypeOfSymbol(to.symbol);
  if (was === from.type && now === to.type) {
    return undefined;
  }
  const parameters = typeParametersOf(walk.from.checker, from.symbol);
  const partners = partnersOf(parameters, typeParametersOf(walk.to.checker, to.symbol));
  partners.forEach((partner, index) => {
    if (partner) {
      pair(walk, parameters[index], partner);
    }
  });
  const found = walk.compare(was, now, polarity);
  // What a conditional type comes to is easier to judge with the arguments put in.
  const isWorkedOut =
    isDeferred(walk.from.checker, was) && !isDeferred(walk.from.checker, from.type);
  const isPlain = found.every(
    ({ lead }) => lead.kind !== "type" || !has(lead.stray, ts.TypeFlags.Instantiable),
  );
  return isClean(found) || (!isWorkedOut && (isPlain || walk.unfolded > 0)) ? found : undefined;
}

/** Undefined if the shapes have to be compared. */
export function compareByName(
  walk: Walk,
  first: ts.Type,
  second: ts.Type,
  polarity: Polarity,
  goesByAlias = true,
): Suspect[] | undefined {
  if (isSameValue(walk, first, second) || isLibrarySubtype(walk, first, second, polarity)) {
    return [];
  }
  if (isOtherNominal(walk, first, second, polarity)) {
    return walk.mismatch(first, second, polarity);
  }
  const others = namesOf(walk.to, second);
  for (const [index, from] of namesOf(walk.from, first).entries()) {
    const to = others[index];
    if (!from || !to || (index === 0 && !goesByAlias)) {
      continue;
    }
    const contents = compareContents(walk, from, to, polarity);
    if (contents) {
      return contents;
    }
    const same = isSame(walk, from.symbol, to.symbol);
    const target = same ? undefined : sharedExport(walk, from.symbol, to.symbol);
    // A consumer who passes an instance got it from the package, which will give the new kind.
    const isHandedBack =
      polarity === "supply" &&
      from.symbol.name === to.symbol.name &&
      isConstructed(walk.from.checker, from.symbol);
    const declared =
      same || target || isHandedBack ? [] : compareDeclared(walk, from, to, polarity);
    const given = declared && compareArguments(walk, from, to, polarity);
    if (given) {
      const found = [...declared, ...given];
      return target
        ? [suspect({ kind: "reach", target, polarity }, target.id + polarity), ...found]
        : found;
    }
  }
  return undefined;
}
