// Each variant that the giving side may hand over needs a variant on the receiving side that has room
// for it. Object variants are paired by name, by discriminant, or else by the members that they share.

import ts from "typescript";
import { typeId } from "../internals";
import type { Api } from "../load/api";
import { missingModuleIn, missingModuleOf } from "../load/stand_ins";
import { familyOf, literalText } from "./primitives";
import { isClean, isDifference, type Polarity, type Suspect, suspect } from "./suspect";
import {
  declaredSymbolOf,
  has,
  isDeferred,
  isLiteral,
  isObject,
  isOptional,
  NULLISH,
  PRIMITIVE,
  variantsOf,
} from "./types";
import type { Walk } from "./walk";

/** How many of the likeliest partners a variant is compared with. */
const MAX_TRIES = 4;
const SURE = 1000;

interface Traits {
  name: string | undefined;
  sort: string;
  members: Set<string>;
  /** The members whose type is one literal, with that literal. */
  tags: Map<string, string>;
}

const knownTraits = new WeakMap<ts.Type, Traits>();

/** Spares working out the types of members that are written so that they cannot be one literal. */
function mayBeTag(member: ts.Symbol): boolean {
  const written = (member.declarations?.at(0) as { type?: ts.TypeNode } | undefined)?.type;
  const isComposite =
    written &&
    (ts.isFunctionTypeNode(written) ||
      ts.isArrayTypeNode(written) ||
      (ts.isTypeReferenceNode(written) && written.typeArguments));
  return !(member.flags & ts.SymbolFlags.Method) && !isComposite;
}

export function traitsOf(checker: ts.TypeChecker, type: ts.Type): Traits {
  let traits = knownTraits.get(type);
  if (traits === undefined) {
    const isList = checker.isArrayType(type) || checker.isTupleType(type);
    const members = isObject(type) && !isList ? checker.getPropertiesOfType(type) : [];
    const tags = new Map<string, string>();
    for (const member of members.filter(mayBeTag)) {
      const values = variantsOf(checker.getTypeOfSymbol(member)).filter(
        (one) => !has(one, NULLISH),
      );
      const text = values.length === 1 ? literalText(values[0]) : undefined;
      if (text !== undefined) {
        tags.set(member.name, text);
      }
    }
    let sort = isObject(type) ? "object" : String(type.flags);
    if (isList || type.getCallSignatures().length > 0) {
      sort = isList ? "list" : "function";
    }
    const name = (type.aliasSymbol ?? declaredSymbolOf(type))?.name;
    traits = { name, sort, members: new Set(members.map((one) => one.name)), tags };
    knownTraits.set(type, traits);
  }
  return traits;
}

/** Negative if the two cannot be versions of one variant. */
function likeness(a: Traits, b: Traits): number {
  const tags = [...a.tags].filter(([name]) => b.tags.has(name));
  const agreeing = tags.filter(([name, text]) => b.tags.get(name) === text).length;
  if (a.sort !== b.sort || (tags.length > 0 && agreeing === 0)) {
    return -1;
  }
  const shared = [...a.members].filter((name) => b.members.has(name)).length;
  const overlap = (shared + 1) / (a.members.size + b.members.size - shared + 1);
  return (
    (a.name !== undefined && a.name === b.name ? 1 : 0) +
    overlap +
    (agreeing === tags.length ? agreeing * SURE : 0)
  );
}

class UnionComparison {
  private readonly giving: Api;
  private readonly receiving: Api;
  private readonly givers: readonly ts.Type[];
  private readonly receivers: readonly ts.Type[];

  constructor(
    private readonly walk: Walk,
    private readonly from: ts.Type,
    private readonly to: ts.Type,
    private readonly polarity: Polarity,
  ) {
    [this.giving, this.receiving] =
      polarity === "read" ? [walk.to, walk.from] : [walk.from, walk.to];
    this.givers = variantsOf(polarity === "read" ? to : from);
    this.receivers = variantsOf(polarity === "read" ? from : to);
  }

  run(): Suspect[] {
    const plain = (type: ts.Type): string | undefined =>
      has(type, ts.TypeFlags.EnumLike) ? undefined : literalText(type);
    const literals = new Set(this.receivers.map(plain));
    const others = this.receivers.filter((one) => plain(one) === undefined);
    const found = this.givers.flatMap((giver) => {
      if (plain(giver) !== undefined && literals.has(plain(giver))) {
        return [];
      }
      if (has(giver, PRIMITIVE) && !isDeferred(this.giving.checker, giver)) {
        return others.some((one) => isClean(this.comparePair(giver, one))) ? [] : this.stray(giver);
      }
      return this.place(giver, others);
    });
    // Code that lists the cases is refused once, however many there are to add.
    const isNewCase = ({ lead, path, leniency }: Suspect): boolean =>
      leniency === "exhaustive" && !path && lead.kind === "type" && plain(lead.stray) !== undefined;
    const firstNewCase = found.find(isNewCase);
    return found.filter((one) => one === firstNewCase || !isNewCase(one));
  }

  private comparePair(giver: ts.Type, receiver: ts.Type): Suspect[] {
    const [from, to] = this.polarity === "read" ? [receiver, giver] : [giver, receiver];
    // `void` takes any result, but `void | Options` does not.
    if (has(receiver, ts.TypeFlags.Void) && !has(giver, ts.TypeFlags.VoidLike)) {
      return this.walk.mismatch(from, to, this.polarity);
    }
    const step = { kind: "variant", union: this.from, variant: from } as const;
    return this.walk.within(this.walk.compare(from, to, this.polarity), step, "");
  }

  private place(giver: ts.Type, receivers: ts.Type[]): Suspect[] {
    // Most unions are `X | undefined`, where there is nothing to choose.
    const [given, taken] = [this.givers, receivers].map((all) =>
      all.filter((one) => !has(one, NULLISH)),
    );
    if (given.length === 1 && taken.length === 1) {
      return this.comparePair(giver, taken[0]);
    }
    const traits = traitsOf(this.giving.checker, giver);
    const ranked = receivers
      .map((type) => ({ type, score: likeness(traits, traitsOf(this.receiving.checker, type)) }))
      .sort((a, b) => b.score - a.score);
    let closest: Suspect[] | undefined;
    for (const { type, score } of ranked.slice(0, MAX_TRIES)) {
      const found = this.comparePair(giver, type);
      if (
        isClean(found) ||
        (score >= SURE && ranked.filter((one) => one.score >= SURE).length === 1)
      ) {
        return found;
      }
      if (score >= 0 && !this.isTaken(type, giver, score)) {
        closest ??= found;
      }
    }
    if (closest === undefined && isDeferred(this.giving.checker, giver)) {
      // `T` fits `string | number` if what it extends does.
      const bound = this.walk.boundOf(this.giving, giver);
      const [from, to] = this.polarity === "read" ? [this.from, bound] : [bound, this.to];
      if (from && to && isClean(this.walk.compare(from, to, this.polarity))) {
        return [];
      }
    }
    return closest ?? this.stray(giver);
  }

  /** Whether another giver is more like the receiver, so that this one is a variant of its own. */
  private isTaken(receiver: ts.Type, giver: ts.Type, score: number): boolean {
    const traits = traitsOf(this.receiving.checker, receiver);
    const isBetter = (other: ts.Type): boolean =>
      other !== giver &&
      !has(other, PRIMITIVE) &&
      likeness(traitsOf(this.giving.checker, other), traits) > score;
    return this.givers.some(isBetter);
  }

  private stray(giver: ts.Type): Suspect[] {
    const module = [giver, ...this.receivers].map(missingModuleIn).find(Boolean);
    if (module !== undefined && !has(giver, NULLISH) && !this.isBesideItself(giver)) {
      return [suspect({ kind: "missing", module })];
    }
    const lead = { kind: "type", from: this.from, to: this.to, stray: giver } as const;
    const detail =
      literalText(giver) ?? (has(giver, PRIMITIVE) ? String(giver.flags) : String(typeId(giver)));
    const isLenient = this.polarity === "read" && this.onlyGrows(giver);
    return [suspect(lead, detail, isLenient ? "exhaustive" : undefined)];
  }

  /** Nobody writes `Node | string` if a `Node` may be a string, so there the two are told apart. */
  private isBesideItself(giver: ts.Type): boolean {
    const missing = (types: readonly ts.Type[], { checker }: Api): string[] =>
      types
        .filter((one) => one !== giver && missingModuleOf(one.getSymbol()))
        .map((one) => checker.getPropertiesOfType(one)[0].name);
    const kept = missing(this.givers, this.giving);
    const holdsAll = missing(this.receivers, this.receiving).every((name) => kept.includes(name));
    // Two missing types may well be one, which two packages export.
    return holdsAll && !missingModuleIn(giver) && this.givers.length > this.receivers.length;
  }

  /** Whether a new variant is so like the old ones that only code that lists them all notices it. */
  private onlyGrows(added: ts.Type): boolean {
    if (isLiteral(added)) {
      const kin = this.receivers.filter(
        (one) =>
          isLiteral(one) &&
          familyOf(one) === familyOf(added) &&
          has(one, ts.TypeFlags.EnumLike) === has(added, ts.TypeFlags.EnumLike),
      );
      return kin.some((old) => this.givers.some((one) => literalText(one) === literalText(old)));
    }
    const [before, after] = [this.receiving.checker, this.giving.checker];
    // A consumer tells objects from strings, arrays and functions before it reads a member.
    const old = this.receivers.filter((one) => traitsOf(before, one).sort === "object");
    if (traitsOf(after, added).sort !== "object" || old.length === 0) {
      return false;
    }
    const keeps = (member: ts.Symbol): boolean => {
      const now = after.getPropertyOfType(added, member.name);
      const fits = (variant: ts.Type): boolean => {
        const was = before.getPropertyOfType(variant, member.name);
        const found =
          was &&
          now &&
          this.walk.compare(before.getTypeOfSymbol(was), after.getTypeOfSymbol(now), "read");
        return found?.filter(isDifference).every((one) => one.leniency) === true;
      };
      const isTag = traitsOf(after, added).tags.has(member.name);
      // Members that differ from variant to variant are read only after narrowing.
      const types = new Set(
        old
          .map((one) => before.getPropertyOfType(one, member.name))
          .map((one) => one && before.getTypeOfSymbol(one)),
      );
      if (now === undefined) {
        return added.getStringIndexType() !== undefined;
      }
      return isTag || types.size > 1 || isOptional(member) || old.some(fits);
    };
    const isCommon = ({ name }: ts.Symbol): boolean =>
      old.every((one) => traitsOf(before, one).members.has(name));
    return before.getPropertiesOfType(old[0]).filter(isCommon).every(keeps);
  }
}

export function compareUnions(
  walk: Walk,
  from: ts.Type,
  to: ts.Type,
  polarity: Polarity,
): Suspect[] {
  return new UnionComparison(walk, from, to, polarity).run();
}
