// Types that wait for type arguments: `T`, `keyof T`, `T[K]`, conditional and mapped types. Two of
// them agree if they are built alike from parts that agree. Otherwise only chosen arguments can tell.

import ts from "typescript";
import { asMapped, branchesOf, type MappedType, templateOf } from "../internals";
import { flip, isClean, type Polarity, type Suspect, suspect } from "./suspect";
import { has, isDeferred } from "./types";
import type { Walk } from "./walk";

const { TypeFlags } = ts;

export function pair(walk: Walk, from: ts.Type, to: ts.Type): void {
  walk.partners.set(from, (walk.partners.get(from) ?? new Set<ts.Type>()).add(to));
}

const unexplained = (): Suspect[] => [suspect({ kind: "unexplained" })];

/** For parts of which neither may be wider than the other. */
function compareExactly(
  walk: Walk,
  from: ts.Type | undefined,
  to: ts.Type | undefined,
  polarity: Polarity,
): Suspect[] {
  if (!from || !to) {
    return from === to ? [] : unexplained();
  }
  const along = walk.compare(from, to, polarity);
  const isExact = isClean(along) && isClean(walk.compare(from, to, flip(polarity)));
  return isExact ? along.filter(({ lead }) => lead.kind !== "reach") : unexplained();
}

function compareConditionals(
  walk: Walk,
  from: ts.ConditionalType,
  to: ts.ConditionalType,
  polarity: Polarity,
): Suspect[] {
  const [inferred, others] = [
    from.root.inferTypeParameters ?? [],
    to.root.inferTypeParameters ?? [],
  ];
  if (from.root.isDistributive !== to.root.isDistributive || inferred.length !== others.length) {
    return unexplained();
  }
  inferred.forEach((parameter, index) => {
    pair(walk, parameter, others[index]);
  });
  const tests = [
    ...compareExactly(walk, from.checkType, to.checkType, polarity),
    ...compareExactly(walk, from.extendsType, to.extendsType, polarity),
    ...inferred.flatMap((one, index) =>
      compareExactly(
        walk,
        walk.boundOf(walk.from, one),
        walk.boundOf(walk.to, others[index]),
        polarity,
      ),
    ),
  ];
  if (!isClean(tests)) {
    return unexplained();
  }
  const branches = branchesOf(walk.to.checker, to);
  return [
    ...tests,
    ...branchesOf(walk.from.checker, from).flatMap((one, index) =>
      walk.compare(one, branches[index], polarity),
    ),
  ];
}

function compareMapped(
  walk: Walk,
  from: MappedType,
  to: MappedType,
  polarity: Polarity,
): Suspect[] {
  const modifiers = ({ declaration }: MappedType): string =>
    [declaration.readonlyToken, declaration.questionToken]
      .map((token) => token && token.kind !== ts.SyntaxKind.MinusToken)
      .join();
  if (modifiers(from) !== modifiers(to) || !from.typeParameter || !to.typeParameter) {
    return unexplained();
  }
  pair(walk, from.typeParameter, to.typeParameter);
  const templates = [templateOf(walk.from.checker, from), templateOf(walk.to.checker, to)] as const;
  return [
    ...compareExactly(walk, from.keys, to.keys, polarity),
    ...compareExactly(walk, from.nameType, to.nameType, polarity),
    ...walk.compare(...templates, polarity),
  ];
}

/** Undefined if they are not built alike. */
function compareAlike(
  walk: Walk,
  from: ts.Type,
  to: ts.Type,
  polarity: Polarity,
): Suspect[] | undefined {
  if (from.flags !== to.flags) {
    return undefined;
  }
  if (has(from, TypeFlags.TypeParameter)) {
    // One that was not paired on the way here belongs to a declaration further out.
    const partners = walk.partners.get(from);
    const isSame = partners ? partners.has(to) : from.getSymbol()?.name === to.getSymbol()?.name;
    return isSame ? [] : undefined;
  }
  if (has(from, TypeFlags.Conditional)) {
    return compareConditionals(
      walk,
      from as ts.ConditionalType,
      to as ts.ConditionalType,
      polarity,
    );
  }
  if (has(from, TypeFlags.IndexedAccess)) {
    const [a, b] = [from as ts.IndexedAccessType, to as ts.IndexedAccessType];
    return [
      ...walk.compare(a.objectType, b.objectType, polarity),
      ...walk.compare(a.indexType, b.indexType, polarity),
    ];
  }
  if (
    has(from, TypeFlags.Index | TypeFlags.StringMapping) &&
    from.getSymbol()?.name === to.getSymbol()?.name
  ) {
    return compareExactly(walk, (from as ts.IndexType).type, (to as ts.IndexType).type, polarity);
  }
  if (has(from, TypeFlags.TemplateLiteral)) {
    const [a, b] = [from as ts.TemplateLiteralType, to as ts.TemplateLiteralType];
    const isAlike = JSON.stringify(a.texts) === JSON.stringify(b.texts);
    return isAlike
      ? a.types.flatMap((one, index) => walk.compare(one, b.types[index], polarity))
      : undefined;
  }
  const [a, b] = [asMapped(walk.from.checker, from), asMapped(walk.to.checker, to)];
  return a && b && compareMapped(walk, a, b, polarity);
}

export function compareDeferred(
  walk: Walk,
  from: ts.Type,
  to: ts.Type,
  polarity: Polarity,
): Suspect[] {
  const areBoth = isDeferred(walk.from.checker, from) && isDeferred(walk.to.checker, to);
  const found = areBoth ? compareAlike(walk, from, to, polarity) : undefined;
  if (found && isClean(found)) {
    return found;
  }
  // Whatever `T` turns out to be, it fits where the type that it extends does.
  const [api, giver] = polarity === "read" ? [walk.to, to] : [walk.from, from];
  const bound = isDeferred(api.checker, giver) ? walk.boundOf(api, giver) : undefined;
  if (bound && !has(bound, TypeFlags.Any)) {
    const bounded =
      polarity === "read" ? walk.compare(from, bound, polarity) : walk.compare(bound, to, polarity);
    if (isClean(bounded)) {
      return bounded;
    }
  }
  return found ? walk.within(found, { kind: "deferred" }, "") : walk.mismatch(from, to, polarity);
}
