// Compares a type of one side with a type of the other, part by part.
//
// The compiler's assignability cannot do this. The sides are in two programs, and it would miss a
// removed optional member, `readonly`, and a method's narrowed parameter. It is asked only about
// primitives. A pair that is met again while it is being compared is taken to agree: if it does not,
// the first meeting reports it.

import ts from "typescript";
import { isErrorType, typeId } from "../internals";
import type { Api } from "../load/api";
import { isRepeated } from "../load/repeats";
import { missingModuleIn } from "../load/stand_ins";
import { isInternal } from "../load/tags";
import { compareDeferred } from "./deferred";
import { compareByName } from "./names";
import { compareObjects } from "./objects";
import { Opaque } from "./opaque";
import { accepts } from "./primitives";
import { compareSchemas, isSchema } from "./schemas";
import {
  distinct,
  isClean,
  type Polarity,
  shortest,
  type Site,
  type Step,
  type Suspect,
  suspect,
} from "./suspect";
import {
  constraintOf,
  has,
  isDeferred,
  isFromLibrary,
  isStandIn,
  NULLISH,
  objectFlagsOf,
  partsOf,
  PRIMITIVE,
} from "./types";
import { compareUnions } from "./unions";
import { Variances } from "./variance";

const { TypeFlags } = ts;

/** `Box<T>` may hold a `Box<T[]>`, and so on without end. The compiler gives up on those alike. */
const MAX_NESTING = 3;
const MAX_DEPTH = 250;
/** Once a package has had so many steps, each further comparison gets only a few. */
const MAX_STEPS = 150_000;
const MIN_STEPS = 200;

export class BudgetSpent extends Error {}

function keyOf({ from, to }: Site): string {
  const placeOf = (node: ts.Node | undefined): string =>
    node ? `${node.getSourceFile().fileName}:${String(node.pos)}:${String(node.end)}` : "";
  // The copies of a type literal need not all have changed alike.
  return isRepeated(from) ? `${placeOf(from)} ${placeOf(to)}` : placeOf(from ?? to);
}

export class Walk {
  readonly variances: Variances;
  /** Type parameters of the first side, with those that they stand for on the second. */
  readonly partners = new Map<ts.Type, Set<ts.Type>>();
  /** Type parameters that only one side has, with what they are to a consumer who omits them. */
  readonly omitted = new Map<ts.Type, ts.Type>();
  /** How many of the package's generics lie round the pair that is being compared. */
  unfolded = 0;
  private readonly opaque: [Opaque, Opaque];
  private readonly known = new Map<string, Suspect[]>();
  private readonly open = new Set<string>();
  private readonly nesting: unknown[] = [];
  private steps = 0;
  private spent = 0;

  constructor(
    readonly from: Api,
    readonly to: Api,
  ) {
    this.variances = new Variances(from.digests);
    this.opaque = [new Opaque(from), new Opaque(to)];
  }

  /** Runs a comparison. Throws `BudgetSpent` if it needs more than so many steps. */
  withBudget<Result>(steps: number, run: () => Result): Result {
    this.steps = Math.min(steps, Math.max(MAX_STEPS - this.spent, MIN_STEPS));
    this.open.clear();
    this.nesting.length = 0;
    this.unfolded = 0;
    return run();
  }

  compare(first: ts.Type, second: ts.Type, polarity: Polarity): Suspect[] {
    const [from, to] = [this.settled(first), this.settled(second)];
    const key = `${String(typeId(from))} ${String(typeId(to))} ${polarity}`;
    let found = this.open.has(key) ? [] : this.known.get(key);
    if (found === undefined) {
      this.spent++;
      if (--this.steps < 0 || this.open.size > MAX_DEPTH) {
        throw new BudgetSpent();
      }
      this.open.add(key);
      found =
        this.compareAny(from, to, polarity) ??
        (isSchema(this.from, from) ? compareSchemas(this, from, to, polarity) : undefined) ??
        compareByName(this, from, to, polarity);
      const origin = found ? undefined : this.originOf(from);
      const isExpanding =
        origin && this.nesting.filter((one) => one === origin).length >= MAX_NESTING;
      if (found === undefined && !isExpanding) {
        const generic = from.aliasSymbol ?? from.getSymbol();
        const isOwn = generic && this.from.isOwnGeneric(generic);
        const unfolds = Number(
          !!isOwn && this.from.checker.getDeclaredTypeOfSymbol(generic) !== from,
        );
        this.nesting.push(origin);
        this.unfolded += unfolds;
        found = shortest(distinct(this.compareShapes(from, to, polarity)));
        this.unfolded -= unfolds;
        this.nesting.pop();
      }
      this.open.delete(key);
      if (found) {
        this.known.set(key, found);
      }
    }
    return found ?? [];
  }

  /** Compares what two types are made of, whatever they are called. */
  compareShapes(from: ts.Type, to: ts.Type, polarity: Polarity): Suspect[] {
    const [giver, receiver] = polarity === "read" ? [to, from] : [from, to];
    const isIgnored = polarity === "read" && has(from, TypeFlags.Void);
    if (has(giver, TypeFlags.Never) || has(receiver, TypeFlags.Unknown) || isIgnored) {
      return [];
    }
    if (from.isUnion() || to.isUnion()) {
      return compareUnions(this, from, to, polarity);
    }
    if (from.isIntersection() && to.isIntersection() && from.types.length === to.types.length) {
      // Named parts are settled by their names, where the members of the whole would all be walked.
      const parts = from.types.flatMap((part, index) =>
        this.compare(part, to.types[index], polarity),
      );
      if (isClean(parts)) {
        return parts;
      }
    }
    const { checker } = polarity === "read" ? this.from : this.to;
    const found: Suspect[] = [];
    let hasMembers = false;
    for (const part of partsOf(receiver)) {
      if (has(part, TypeFlags.Object) && !isDeferred(checker, part) && !isStandIn(part)) {
        hasMembers = true;
        continue;
      }
      // One part of `string & Brand` is enough to make it a string.
      const tries = partsOf(giver).map((given) =>
        polarity === "read"
          ? this.compareParts(part, given, polarity, from, to)
          : this.compareParts(given, part, polarity, from, to),
      );
      const isPlain = ({ lead, path }: Suspect): boolean => lead.kind === "type" && !path;
      found.push(...(tries.find(isClean) ?? tries.find((one) => !one.some(isPlain)) ?? tries[0]));
    }
    return hasMembers ? [...found, ...this.compareWithObject(from, to, polarity)] : found;
  }

  mismatch(from: ts.Type, to: ts.Type, polarity: Polarity): Suspect[] {
    const stray = polarity === "read" ? to : from;
    const module = missingModuleIn(from) ?? missingModuleIn(to);
    if (module !== undefined && !has(from, NULLISH) && !has(to, NULLISH)) {
      return [suspect({ kind: "missing", module })];
    }
    return [suspect({ kind: "type", from, to, stray })];
  }

  /** The suspects of a part, as suspects of the whole. `site` declares the part. */
  within(given: Suspect[], step: Step | undefined, label: string, site?: Site): Suspect[] {
    const isOwn =
      site &&
      (site.from ? this.from.side.isOwn(site.from) : site.to && this.to.side.isOwn(site.to));
    const suspects = isOwn ? [...given, ...this.hiddenByStandIn(site)] : given;
    const isHidden = suspects.length > 0 && isOwn && isInternal(site.from);
    const found: Suspect[] = [];
    for (const inner of suspects) {
      if (inner.lead.kind === "reach") {
        // What only an internal member uses is not thereby in public use.
        found.push(...(isHidden ? [] : [inner]));
        continue;
      }
      const lead =
        inner.lead.kind === "any" && site ? this.hiddenByAny(site, inner.lead.isError) : inner.lead;
      if (lead === undefined) {
        continue;
      }
      const outer = {
        ...inner,
        lead,
        trail: label + inner.trail,
        path: step ? { step, rest: inner.path, trail: inner.trail } : inner.path,
      };
      if (isHidden) {
        outer.leniency = "internal";
      }
      if (!inner.site && isOwn) {
        outer.site = site;
        outer.belowSite = inner.trail;
        outer.key = `${keyOf(site)} ${lead.kind === "missing" ? "" : inner.key}`;
      } else if (!inner.site) {
        outer.key = label + inner.key;
      }
      found.push(outer);
    }
    return found;
  }

  private hiddenByStandIn({ from, to }: Site): Suspect[] {
    const module = from && to && this.opaque[0].difference(from, this.opaque[1], to);
    return module === undefined ? [] : [suspect({ kind: "missing", module })];
  }

  /** An `any` is a blind spot if what it comes from changed and depends on something missing. */
  private hiddenByAny({ from, to }: Site, isError: boolean): Suspect["lead"] | undefined {
    if (!from || !to) {
      return { kind: "any", isError };
    }
    const written = [from, to].map((node) => (node as { type?: ts.TypeNode }).type);
    const [before, after] = [this.from.digests.ofTypeOf(from), this.to.digests.ofTypeOf(to)];
    const module = before.missing ?? after.missing;
    const isInferred = written.some((node) => !node || /\btypeof\b/.test(node.getText()));
    const isBlind = before.hash !== after.hash && (isError || (isInferred && module !== undefined));
    return isBlind ? { kind: "missing", module: module ?? "" } : undefined;
  }

  /** The generic declaration from which an object type was made, if any. */
  private originOf(type: ts.Type): ts.Symbol | undefined {
    const isMade = objectFlagsOf(type) & (ts.ObjectFlags.Instantiated | ts.ObjectFlags.Reference);
    const symbol = has(type, TypeFlags.Conditional) ? type.aliasSymbol : isMade && type.getSymbol();
    const declaration = symbol ? symbol.declarations?.at(0) : undefined;
    const isLevel =
      objectFlagsOf(type) & ts.ObjectFlags.Mapped && !isDeferred(this.from.checker, type);
    return symbol && declaration && !isFromLibrary(symbol) && !isLevel ? symbol : undefined;
  }

  private settled(type: ts.Type): ts.Type {
    const base = has(type, TypeFlags.Substitution) ? (type as ts.SubstitutionType).baseType : type;
    return this.omitted.get(base) ?? base;
  }

  /** Undefined if neither is `any`. */
  compareAny(from: ts.Type, to: ts.Type, polarity: Polarity): Suspect[] | undefined {
    if (!has(from, TypeFlags.Any) && !has(to, TypeFlags.Any)) {
      return undefined;
    }
    const isError = isErrorType(from) || isErrorType(to);
    const unknownName = (type: ts.Type): string | undefined =>
      isErrorType(type) && !type.aliasTypeArguments ? type.aliasSymbol?.name : undefined;
    if (unknownName(from) !== undefined && unknownName(from) === unknownName(to)) {
      return [];
    }
    const blind = suspect({ kind: "any", isError }, String(isError));
    const isOpen = has(to, polarity === "read" ? TypeFlags.Any : TypeFlags.Any | TypeFlags.Unknown);
    if (isError || isOpen) {
      return [blind];
    }
    const isTyped = polarity === "read" && !has(to, TypeFlags.Unknown);
    const lead = { kind: "type", from, to, stray: polarity === "read" ? to : from } as const;
    return [blind, suspect(lead, "", isTyped ? "any" : undefined)];
  }

  /** For a receiving part that has no members to go by. */
  private compareParts(
    from: ts.Type,
    to: ts.Type,
    polarity: Polarity,
    wholeFrom: ts.Type,
    wholeTo: ts.Type,
  ): Suspect[] {
    if (from !== wholeFrom || to !== wholeTo) {
      const found = this.compare(from, to, polarity);
      const isPlain = found.some(({ lead, path }) => lead.kind === "type" && !path);
      return isPlain ? this.mismatch(wholeFrom, wholeTo, polarity) : found;
    }
    if (isDeferred(this.from.checker, from) || isDeferred(this.to.checker, to)) {
      return compareDeferred(this, from, to, polarity);
    }
    return accepts(this, from, to, polarity) ? [] : this.mismatch(from, to, polarity);
  }

  private compareWithObject(from: ts.Type, to: ts.Type, polarity: Polarity): Suspect[] {
    const giver = polarity === "read" ? to : from;
    const { checker } = polarity === "read" ? this.to : this.from;
    const receiver = polarity === "read" ? from : to;
    if (isStandIn(giver) || has(giver, TypeFlags.Unknown)) {
      return this.mismatch(from, to, polarity);
    }
    if (isDeferred(checker, giver) && !receiver.isIntersection()) {
      return compareDeferred(this, from, to, polarity);
    }
    if (has(giver, PRIMITIVE)) {
      return accepts(this, from, to, polarity) ? [] : this.mismatch(from, to, polarity);
    }
    return compareObjects(this, from, to, polarity);
  }

  /** What is known of a type that waits for type arguments. */
  boundOf(api: Api, type: ts.Type): ts.Type | undefined {
    const { checker } = api;
    const bound = has(type, TypeFlags.TypeParameter)
      ? constraintOf(checker, type)
      : checker.getBaseConstraintOfType(type);
    return bound === type ? undefined : bound;
  }
}
