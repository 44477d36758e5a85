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
  return walk.from.digests.of(from).hash === walk.to.digests.of(to).hash;
}

/** Whether the arguments that only one side has are what a consumer gets by omitting them. */
function omitsOnlyDefaults(walk: Walk, from: Named, to: Named): boolean {
  const [{ checker }, longer] =
    from.arguments.length > to.arguments.length ? [walk.from, from] : [walk.to, to];
  const parameters = typeParametersOf(checker, longer.symbol);
  const shared = Math.min(from.arguments.length, to.arguments.length);
  return longer.arguments.every(
    (type, index) =>
      index < shared ||
      has(type, ts.TypeFlags.Any | ts.TypeFlags.TypeParameter) ||
      type === parameters.at(index)?.getDefault(),
  );
}

/** Undefined if the names do not settle it. */
function compareArguments(
  walk: Walk,
  from: Named,
  to: Named,
  polarity: Polarity,
): Suspect[] | undefined {
  const found: Suspect[] = [];
  const module = missingModuleOf(from.symbol);
  for (const [index, first] of from.arguments.slice(0, to.arguments.length).entries()) {
    const along = walk.compare(first, to.arguments[index], polarity);
    const against = walk.compare(first, to.arguments[index], flip(polarity));
    if (!isClean(along) || !isClean(against)) {
      const blind = [...along, ...against]
        .filter(isDifference)
        .every(({ lead }) => lead.kind === "missing");
      if (blind || module !== undefined) {
        return module === undefined
          ? [...along, ...against]
          : [suspect({ kind: "missing", module })];
      }
      return undefined;
    }
    const isReached = along.some(({ lead }) => lead.kind === "reach");
    const ways = isReached && module === undefined ? walk.variances.of(from.symbol)[index] : ALONG;
    const isOpen =
      walk.from.namesOf(from.symbol).length > 0 || isDeferred(walk.from.checker, from.type);
    // In `Required<Options>`, an optional member that `Options` gains is a demand.
    if (ways & COMPUTED && !isOpen) {
      return undefined;
    }
    found.push(...(ways & AGAINST ? against : []), ...(ways & ALONG ? along : []));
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

/** Undefined if the shapes have to be compared. */
export function compareByName(
  walk: Walk,
  first: ts.Type,
  second: ts.Type,
  polarity: Polarity,
): Suspect[] | undefined {
  if (isSameValue(walk, first, second)) {
    return [];
  }
  const others = namesOf(walk.to, second);
  for (const [index, from] of namesOf(walk.from, first).entries()) {
    const to = others[index];
    if (!from || !to) {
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
    const found =
      (same || target || isHandedBack) &&
      omitsOnlyDefaults(walk, from, to) &&
      compareArguments(walk, from, to, polarity);
    if (found) {
      return target
        ? [suspect({ kind: "reach", target, polarity }, target.id + polarity), ...found]
        : found;
    }
  }
  return undefined;
}
