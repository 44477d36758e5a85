// Objects, arrays and tuples, member by member.

import ts from "typescript";
import { accessor, type Api } from "../load/api";
import { isMark, missingModuleOf } from "../load/stand_ins";
import { publicAmong } from "../load/tags";
import { isInstanceOfBase, overrides } from "./heirs";
import { compareByName } from "./names";
import { carriesSchema, compareSchemas, isInstalled } from "./schemas";
import { compareCalls } from "./signatures";
import {
  isClean,
  isDifference,
  lenient,
  type Polarity,
  type Site,
  type Suspect,
  suspect,
} from "./suspect";
import {
  declaredSymbolOf,
  has,
  isConstructed,
  isDeferred,
  isFromLibrary,
  isOptional,
  isPrivate,
  isProtected,
  isReadonly,
  writeType,
  partsOf,
  PRIMITIVE,
  typeArgumentsOf,
  variantsOf,
} from "./types";
import { isUntouched } from "./untouched";
import type { Walk } from "./walk";

/** How a consumer names a member: `size`, `[Symbol.iterator]`. Undefined if no consumer can. */
export function spelledName(api: Api, member: ts.Symbol): string | undefined {
  if (!(member.escapedName as string).startsWith("__@")) {
    return accessor(member.name);
  }
  const name = (member.declarations?.at(0) as ts.NamedDeclaration | undefined)?.name;
  if (!name || !ts.isComputedPropertyName(name)) {
    return undefined;
  }
  const key = api.checker.getTypeAtLocation(name.expression).getSymbol();
  const code = isFromLibrary(key)
    ? name.expression.getText()
    : api.namesOf(key).find((one) => one.isValue)?.code;
  return code && `[${code}]`;
}

/** By a name that is the same on both sides. A brand that no consumer can write has its symbol's. */
export function membersOf(api: Api, type: ts.Type): Map<string, ts.Symbol> {
  const { checker } = api;
  const objects = partsOf(type).filter(
    (one) => has(one, ts.TypeFlags.Object) && !isDeferred(checker, one),
  );
  const owners = objects.length === partsOf(type).length ? [type] : objects;
  const members = new Map<string, ts.Symbol>();
  for (const member of owners.flatMap((one) => checker.getPropertiesOfType(one))) {
    if (!isPrivate(member) && !(member.flags & ts.SymbolFlags.Prototype)) {
      members.set(
        spelledName(api, member) ?? `[brand ${/^__@([^@$]*)/.exec(member.name)?.[1] ?? ""}]`,
        member,
      );
    }
  }
  return members;
}

function declarationOf(symbol: ts.Symbol | undefined): ts.Node | undefined {
  const shown = publicAmong(symbol?.declarations ?? []);
  return shown.find((one) => one === symbol?.valueDeclaration) ?? shown.at(0);
}

/** Only an object literal is refused for a member too many, and nobody writes an array as one. */
function isWrittenOut({ checker }: Api, type: ts.Type): boolean {
  const declared = declaredSymbolOf(type);
  return !isFromLibrary(declared) && !isConstructed(checker, declared);
}

const siteOf = (from: ts.Symbol | undefined, to: ts.Symbol | undefined): Site => ({
  from: declarationOf(from),
  to: declarationOf(to),
});

function compareWrites(walk: Walk, from: ts.Symbol, to: ts.Symbol, label: string): Suspect[] {
  const isData = from.flags & (ts.SymbolFlags.Property | ts.SymbolFlags.SetAccessor);
  if (!isData || isReadonly(from)) {
    return [];
  }
  if (isReadonly(to)) {
    return walk.within(
      [suspect({ kind: "readonly", member: from })],
      undefined,
      label,
      siteOf(from, to),
    );
  }
  const types = [writeType(walk.from.checker, from), writeType(walk.to.checker, to)] as const;
  const isSetter = (from.flags & ts.SymbolFlags.SetAccessor) !== 0;
  if (!isSetter && !variantsOf(types[0]).every((one) => has(one, PRIMITIVE))) {
    return [];
  }
  const found = walk.within(
    walk.compare(...types, "supply"),
    { kind: "write", member: from },
    label,
    siteOf(from, to),
  );
  return isSetter ? found : lenient(found.filter(isDifference), "output-written");
}

export function compareMember(
  walk: Walk,
  owner: ts.Type,
  from: ts.Symbol,
  to: ts.Symbol,
  polarity: Polarity,
  label: string,
): Suspect[] {
  if (isUntouched(walk, from, to)) {
    return [];
  }
  let found = walk.compare(
    walk.from.checker.getTypeOfSymbol(from),
    walk.to.checker.getTypeOfSymbol(to),
    polarity,
  );
  if (isMark(from) && !isClean(found)) {
    return [suspect({ kind: "missing", module: missingModuleOf(from) ?? "" })];
  }
  if (polarity === "supply" && isOptional(from) && !isOptional(to)) {
    // That is reported as a member that became required.
    found = found.filter(
      ({ lead, path }) =>
        !!path || lead.kind !== "type" || !has(lead.stray, ts.TypeFlags.Undefined),
    );
  }
  const reads = walk.within(
    found,
    { kind: "member", owner, member: from },
    label,
    siteOf(from, to),
  );
  return polarity === "read" ? [...reads, ...compareWrites(walk, from, to, label)] : reads;
}

/** For a member of `from` that `to` does not declare. */
export function compareLost(
  walk: Walk,
  from: ts.Type,
  to: ts.Type,
  member: ts.Symbol,
  polarity: Polarity,
  label: string,
): Suspect[] {
  const type = walk.from.checker.getTypeOfSymbol(member);
  const inherited = [member, ...walk.to.checker.getPropertiesOfType(to)].find(isMark);
  if (inherited) {
    return [suspect({ kind: "missing", module: missingModuleOf(inherited) ?? "" })];
  }
  // The compiler gives each variant of an inferred union the others' members, as `name?: undefined`.
  if (isOptional(member) && has(type, ts.TypeFlags.Undefined)) {
    return [];
  }
  const site = siteOf(member, undefined);
  const indexed =
    label.startsWith("[") && !label.startsWith('["') ? undefined : to.getStringIndexType();
  if (indexed) {
    const step = { kind: "member", owner: from, member } as const;
    const given =
      polarity === "supply" && isOptional(member)
        ? walk.from.checker.getNonNullableType(type)
        : type;
    return walk.within(walk.compare(given, indexed, polarity), step, label, site);
  }
  return walk.within([suspect({ kind: "member", owner: from, member })], undefined, label, site);
}

/**
 * What two declarations inherit from generic bases that their names settle, so that a member of a
 * base is not compared again in each of a hundred types that extend it.
 */
function compareBases(
  walk: Walk,
  from: ts.Type,
  to: ts.Type,
  polarity: Polarity,
): [Suspect[], Set<ts.Node | undefined>] {
  const [before, after] = [from, to].map((type) =>
    type.isClassOrInterface() ? (type.getBaseTypes() ?? []) : [],
  );
  const found: Suspect[] = [];
  const inherited = new Set<ts.Node | undefined>();
  for (const [index, base] of before.slice(0, after.length).entries()) {
    const isGeneric = typeArgumentsOf(walk.from.checker, base).length > 0;
    const settled = isGeneric ? compareByName(walk, base, after[index], polarity) : undefined;
    if (settled && isClean(settled)) {
      found.push(...settled);
      [...base.getProperties(), ...after[index].getProperties()].forEach((one) =>
        inherited.add(declarationOf(one)),
      );
    }
  }
  inherited.delete(undefined);
  return [found, inherited];
}

/** What the package itself has put on a schema. */
function addedMembersOf(api: Api, type: ts.Type): Map<string, ts.Symbol> {
  return new Map([...membersOf(api, type)].filter(([, member]) => !isInstalled(api, member)));
}

function compareMembers(
  walk: Walk,
  from: ts.Type,
  to: ts.Type,
  polarity: Polarity,
  list = membersOf,
): Suspect[] {
  const [before, after] = [list(walk.from, from), list(walk.to, to)];
  const [found, inherited] = compareBases(walk, from, to, polarity);
  const isHeir = polarity === "supply" && isInstanceOfBase(walk.from.checker, from, to);
  for (const [label, member] of before) {
    if (
      (isHeir && overrides(member, after.get(label))) ||
      isProtected(member) ||
      [member, after.get(label)].every((one) => inherited.has(declarationOf(one)))
    ) {
      continue;
    }
    const { checker } = walk.to;
    const now =
      after.get(label) ??
      (polarity === "read"
        ? checker.getPropertyOfType(checker.getApparentType(to), member.name)
        : undefined);
    if (now && !isProtected(now) && !isPrivate(now)) {
      found.push(...compareMember(walk, from, member, now, polarity, label));
    } else if (
      polarity === "read" ||
      (isWrittenOut(walk.from, from) && !label.startsWith("[brand"))
    ) {
      found.push(...compareLost(walk, from, to, member, polarity, label));
    }
  }
  for (const [label, member] of polarity === "supply" ? after : []) {
    const { checker } = walk.from;
    const was =
      before.get(label) ?? checker.getPropertyOfType(checker.getApparentType(from), member.name);
    if (!isOptional(member) && (!was || isOptional(was))) {
      const inherited = [member, ...before.values()].find(
        (one) => isMark(one) && (one === member || !after.has(accessor(one.name))),
      );
      const lead = inherited
        ? ({ kind: "missing", module: missingModuleOf(inherited) ?? "" } as const)
        : ({ kind: "required", owner: from } as const);
      found.push(...walk.within([suspect(lead)], undefined, label, siteOf(was, member)));
    }
  }
  return found;
}

function compareIndexes(walk: Walk, from: ts.Type, to: ts.Type, polarity: Polarity): Suspect[] {
  const others = walk.to.checker.getIndexInfosOfType(to);
  return walk.from.checker
    .getIndexInfosOfType(from)
    .flatMap(({ keyType: key, type, declaration, isReadonly: wasReadonly }) => {
      const covering = others.filter((one) => isClean(walk.compare(key, one.keyType, "supply")));
      const now =
        covering.at(0) ??
        (has(key, ts.TypeFlags.Number)
          ? others.find((one) => has(one.keyType, ts.TypeFlags.String))
          : undefined);
      const site = { from: declaration, to: now?.declaration };
      if (!now) {
        return has(type, ts.TypeFlags.Never) ||
          (polarity === "supply" && !isWrittenOut(walk.from, from))
          ? []
          : walk.within([suspect({ kind: "index", owner: from, key })], undefined, "[key]", site);
      }
      const isFrozen = polarity === "read" && now.isReadonly && !wasReadonly;
      const found = [
        ...walk.compare(type, now.type, polarity),
        ...(isFrozen ? [suspect({ kind: "readonly" })] : []),
      ];
      return walk.within(found, { kind: "index", owner: from, key }, "[key]", site);
    });
}

/**
 * Whether `to` refuses objects that no member of `from` tells of. `object` takes any, and so does
 * `Record<string, any>`; but no interface passes for a `Record<string, unknown>`.
 */
function demandsShape(from: ts.Type, to: ts.Type): boolean {
  const [was, now] = [from, to].map((type) => type.getStringIndexType());
  const wantsIndex = !!now && !has(now, ts.TypeFlags.Any);
  if (has(from, ts.TypeFlags.NonPrimitive)) {
    return wantsIndex || to.getProperties().length > 0;
  }
  if (!wantsIndex) {
    return false;
  }
  const declared = declaredSymbolOf(from);
  if (declared) {
    return !was && declared.name !== (to.aliasSymbol ?? to.getSymbol())?.name;
  }
  return !!was && has(was, ts.TypeFlags.Any) && from.getProperties().length === 0;
}

interface List {
  fixed: readonly ts.Type[];
  least: number;
  /** The type of the elements after the fixed ones, if there may be any. */
  rest: ts.Type | undefined;
  isReadonly: boolean;
}

function listOf(checker: ts.TypeChecker, type: ts.Type): List | undefined {
  const elements = typeArgumentsOf(checker, type);
  if (checker.isArrayType(type)) {
    return {
      fixed: [],
      least: 0,
      rest: elements[0],
      isReadonly: type.symbol.name === "ReadonlyArray",
    };
  }
  if (!checker.isTupleType(type)) {
    return undefined;
  }
  const { fixedLength, minLength, readonly } = (type as ts.TupleTypeReference).target;
  // What follows the rest in `[...string[], number]` is compared as if it came first.
  const fixed = elements.filter((_, index) => index !== fixedLength);
  return { fixed, least: minLength, rest: elements.at(fixedLength), isReadonly: readonly };
}

function compareLists(
  walk: Walk,
  from: ts.Type,
  to: ts.Type,
  lists: [List, List],
  polarity: Polarity,
): Suspect[] {
  const [before, after] = lists;
  const found: Suspect[] = [];
  const count = before.rest
    ? Math.max(before.fixed.length, after.fixed.length) + 1
    : before.fixed.length;
  for (let index = 0; index < count; index++) {
    const [was, now] = lists.map((list) => list.fixed.at(index) ?? list.rest);
    const label = index < before.fixed.length ? `[${String(index)}]` : "[]";
    if (was && now) {
      found.push(
        ...walk.within(
          walk.compare(was, now, polarity),
          { kind: "element", owner: from, index },
          label,
        ),
      );
    } else {
      found.push(
        ...walk.within([suspect({ kind: "element", owner: from, index })], undefined, label),
      );
      break;
    }
  }
  if (polarity === "read") {
    if (after.isReadonly && !before.isReadonly) {
      found.push(suspect({ kind: "readonly" }));
    }
    const isLoosened = !!after.rest && after.least < before.least;
    return isLoosened ? [...found, ...walk.mismatch(from, to, polarity)] : found;
  }
  const demandsMore = after.least > before.least || (before.isReadonly && !after.isReadonly);
  return demandsMore ? [...found, ...walk.mismatch(from, to, polarity)] : found;
}

function isLibraryDeclaration({ checker }: Api, type: ts.Type): boolean {
  const symbol = declaredSymbolOf(type);
  return !!symbol && isFromLibrary(symbol) && checker.getDeclaredTypeOfSymbol(symbol) === type;
}

export function compareObjects(
  walk: Walk,
  from: ts.Type,
  to: ts.Type,
  polarity: Polarity,
): Suspect[] {
  // These are the library's own `Array<T>` and `String`, to which a package may add.
  if (isLibraryDeclaration(walk.from, from) && from.getSymbol()?.name === to.getSymbol()?.name) {
    return compareMembers(walk, from, to, polarity);
  }
  const [before, after] = [listOf(walk.from.checker, from), listOf(walk.to.checker, to)];
  if (before && after) {
    return compareLists(walk, from, to, [before, after], polarity);
  }
  const schemas = carriesSchema(walk.from, from) && compareSchemas(walk, from, to, polarity);
  if (schemas) {
    return [...schemas, ...compareMembers(walk, from, to, polarity, addedMembersOf)];
  }
  // From `Date` to `string[]` is one change, however many members go with it.
  const receiver = polarity === "read" ? from : to;
  const isReplaced =
    [from, to].some((type) => isFromLibrary(declaredSymbolOf(type))) || !!before || !!after;
  if (isReplaced) {
    const [{ checker: giving }, giver] = polarity === "read" ? [walk.to, to] : [walk.from, from];
    const { checker: receiving } = polarity === "read" ? walk.from : walk.to;
    const isLacking = (member: ts.Symbol): boolean =>
      !isOptional(member) &&
      !member.name.startsWith("__@") &&
      !giving.getPropertyOfType(giving.getApparentType(giver), member.name);
    if (receiving.getPropertiesOfType(receiver).some(isLacking)) {
      return walk.mismatch(from, to, polarity);
    }
  }
  const found = [
    ...compareMembers(walk, from, to, polarity),
    ...compareIndexes(walk, from, to, polarity),
    ...compareCalls(walk, from, to, polarity),
  ];
  const demandsMore = polarity === "supply" && demandsShape(from, to);
  return demandsMore && isClean(found) ? [...found, ...walk.mismatch(from, to, polarity)] : found;
}
