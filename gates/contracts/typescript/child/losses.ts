// What the consumers of one side of a package lose on the other side. Run in both directions, it gives
// the breaks and the widenings.

import ts from "typescript";
import { describe, locate } from "./describe";
import { type Api, type Export, isShared, type Module, WHOLE_MODULE } from "./load/api";
import type { Doubt, Fact, Leniency, Place, Request, Subject } from "./protocol";
import { Roles } from "./roles";
import { Declarations } from "./walk/declarations";
import type { Lot } from "./walk/lots";
import { isDifference, lenient, type Polarity, type Suspect, suspect } from "./walk/suspect";
import { BudgetSpent, Walk } from "./walk/walk";
import { isProof, type Proof, Prover } from "./witness/prover";

/** The pairs of types that one export's comparison may look at. */
const STEPS_PER_EXPORT = 20_000;
/** How many differences of one export get a witness, once one of them has. */
const MAX_FACTS_PER_EXPORT = 25;
/** How many of them are tried in vain before the rest are given up. */
const MAX_DOUBTS_PER_EXPORT = 5;

/** How often a package's generics are given type arguments; and how often once one loss is proven. */
const MAX_TRIALS = 100;
const MAX_TRIALS_AFTER_A_BREAK = 10;

/** As widenings, these only mirror what is reported as a break. */
const ECHOES: Leniency[] = [
  "class-faked",
  "component",
  "constant",
  "declaration-form",
  "name-clash",
  "output-written",
];

const POLARITIES: Polarity[] = ["read", "supply"];

const keyOf = ({ file, line, column }: Place): string => [file, line, column].join(":");

/** Whether both the repository and another declare a symbol, as with `NodeJS.ProcessEnv`. */
function isFromOthers({ side }: Api, { declarations = [] }: ts.Symbol): boolean {
  return new Set(declarations.map((one) => side.isOwn(one))).size > 1;
}

export class Losses {
  readonly facts: Fact[] = [];
  readonly doubts: Doubt[] = [];
  /** The exports that are written differently on the other side, or are not there. */
  readonly changed: Export[];
  private readonly walk: Walk;
  private readonly roles: Roles;
  private readonly provers = new Map<Module, Prover>();
  private readonly allowance = { trials: MAX_TRIALS };
  private readonly programs = new Set<string>();
  private readonly settled = new Set<string>();
  private readonly taken = new Set<string>();
  private readonly doubted = new Map<string, Doubt>();
  private readonly lots: [Export, Lot][] = [];

  constructor(
    private readonly from: Api,
    private readonly to: Api,
    private readonly direction: Subject["direction"],
    role: Request["role"],
  ) {
    this.walk = new Walk(from, to);
    this.roles = new Roles(this.walk, role);
    this.changed = [...from.exports.values()].filter((one) => this.hasChanged(one));
  }

  /** Once one widening is proven, none is looked into at the place of a break, which says more. */
  find(breaks: Fact[] = []): this {
    for (const { place, leniency } of breaks) {
      if (!leniency || leniency === "exhaustive") {
        this.taken.add(keyOf(place));
      }
    }
    this.findEntries();
    const pairs = new Set<string>();
    const kept: Export[] = [];
    for (const one of this.changed) {
      this.attempt(one, (declarations) => [declarations.meanings()]).forEach((lot) =>
        this.lots.push([one, lot]),
      );
      // A declaration that is exported under several names is compared under the first.
      const other = this.to.exports.get(one.id);
      const twin = this.from
        .namesOf(one.symbol)
        .find(({ id }) => this.to.exports.get(id)?.symbol === other?.symbol);
      if (other && twin && !pairs.has(twin.id + String(one.isValue))) {
        pairs.add(twin.id + String(one.isValue));
        kept.push(one);
      }
    }
    this.findInDeclarations(kept);

    // A difference that ordinary consumers meet is reported for them, however else it is reached.
    for (const isLenient of [false, true]) {
      for (const [one, { start, suspects }] of this.lots) {
        this.prove(one, {
          start,
          suspects: suspects.filter(
            (found) => isDifference(found) && !!found.leniency === isLenient && !this.isEcho(found),
          ),
        });
      }
    }
    this.keepDoubts();
    return this;
  }

  /** An export needs only one finding to be read again: a proof, or else its first doubt. */
  private keepDoubts(): void {
    const marked = new Set(this.facts.filter((fact) => !fact.leniency).map((fact) => fact.export));
    for (const [key, doubt] of this.doubted) {
      const isSettled = this.settled.has(key) || this.settled.has(`${key} mildly`);
      if (!isSettled && (doubt.cause === "dependency" || !marked.has(doubt.export))) {
        this.doubts.push(doubt);
        marked.add(doubt.export);
      }
    }
  }

  private hasChanged({ id, holder, module, name, symbol, isValue }: Export): boolean {
    // A plain module is no more than its exports, which are compared one by one.
    if (name === WHOLE_MODULE && symbol.name.startsWith('"')) {
      return false;
    }
    const other = this.to.exports.get(id);
    if (!other) {
      // What a removed entry point or namespace held goes with it.
      return (
        holder === "" ||
        (isShared({ id }) && isFromOthers(this.from, symbol)) ||
        (holder === module.id ? this.to.modules.has(holder) : this.to.exports.has(holder))
      );
    }
    return (
      other.isValue !== isValue ||
      this.from.digests.of(symbol).hash !== this.to.digests.of(other.symbol).hash
    );
  }

  private findEntries(): void {
    for (const module of this.from.modules.values()) {
      const { specifier } = module.entry;
      const whole = { id: module.id, module, name: "" };
      const other = this.to.modules.get(module.id);
      if (!other && !this.to.description.entries.some((one) => one.specifier === specifier)) {
        const program = `${module.header}\n`;
        const diagnostic = this.to.side.errorsIn(program).at(0);
        if (
          diagnostic !== undefined &&
          !module.entry.required &&
          this.from.side.errorsIn(program).length === 0
        ) {
          const found = {
            ...suspect({ kind: "unexplained" }),
            site: { from: module.file, to: undefined },
          };
          this.facts.push({ ...this.subject(whole, found), loss: "entry", program, diagnostic });
        }
      }
      const stars = other && this.to.missingStars(other);
      for (const [missing, statement] of this.from.missingStars(module)) {
        const now = stars?.get(missing);
        if (stars && (!now || (now.isTypeOnly && !statement.isTypeOnly))) {
          const found = {
            ...suspect({ kind: "unexplained" }),
            site: { from: statement, to: undefined },
          };
          this.doubts.push({
            ...this.subject({ ...whole, name: "*" }, found),
            cause: "dependency",
            detail: missing,
          });
        }
      }
    }
  }

  private findInDeclarations(kept: Export[]): void {
    const asTypes = new Map<string, Lot[]>();
    const noteUses = (lots: Lot[]): void => {
      for (const { lead } of lots.flatMap((lot) => lot.suspects)) {
        if (lead.kind === "reach" && this.roles.note(lead.target, lead.polarity)) {
          const isUsual = !this.roles.leniency(lead.target, lead.polarity);
          noteUses(isUsual ? (asTypes.get(lead.target.id + lead.polarity) ?? []) : []);
        }
      }
    };
    const asValues = kept.map((one) =>
      this.attempt(one, (declarations) => [
        ...declarations.typeParameters(),
        ...declarations.value(),
      ]),
    );
    for (const one of kept) {
      for (const polarity of POLARITIES) {
        asTypes.set(
          one.id + polarity,
          this.attempt(one, (declarations) => declarations.type(polarity)),
        );
      }
    }
    noteUses(asValues.flat());
    // Instances are read by all who hold one, even if only an unchanged export hands them out.
    noteUses(
      kept
        .filter((one) => this.roles.faking(one.symbol))
        .flatMap((one) => asTypes.get(`${one.id}read`) ?? []),
    );
    for (const [index, one] of kept.entries()) {
      for (const polarity of POLARITIES) {
        const leniency = this.roles.leniency(one, polarity);
        // A widening is one only for those who use the type as it is meant to be used.
        const lots =
          leniency && this.direction === "widening" ? [] : (asTypes.get(one.id + polarity) ?? []);
        for (const { start, suspects } of lots) {
          this.lots.push([
            one,
            { start, suspects: leniency ? lenient(suspects, leniency) : suspects },
          ]);
        }
      }
      this.lots.push(...asValues[index].map((lot): [Export, Lot] => [one, lot]));
    }
  }

  /** A comparison that cannot be finished leaves the other exports to be judged. */
  private attempt(one: Export, run: (declarations: Declarations) => Lot[]): Lot[] {
    const declarations = new Declarations(this.walk, one, this.to.exports.get(one.id));
    try {
      return this.walk
        .withBudget(STEPS_PER_EXPORT, () => run(declarations))
        .map(({ start, suspects }) => ({
          start,
          suspects: suspects.map((found) => this.inOwnCopy(one, found)),
        }));
    } catch (error) {
      const found = {
        ...suspect({ kind: "unexplained" }, one.id),
        site: declarations.site(ts.SymbolFlags.Value),
      };
      this.doubt(one, found, error instanceof BudgetSpent ? "budget" : "crash", String(error));
      return [];
    }
  }

  /** A type literal that two declarations repeat is walked once, and is a finding for each. */
  private inOwnCopy({ id }: Export, found: Suspect): Suspect {
    const { from, to } = found.site ?? {};
    const copy = from ? this.from.copyFor(id, from) : to && this.to.copyFor(id, to);
    return copy ? { ...found, key: `${found.key} in ${String(copy.declaration.pos)}` } : found;
  }

  private prove(one: Export, { start, suspects }: Lot): void {
    const prover =
      this.provers.get(one.module) ?? new Prover(this.walk, one.module, this.allowance);
    this.provers.set(one.module, prover);
    let [proven, doubted] = [0, 0];
    for (const found of suspects.sort((a, b) => a.trail.length - b.trail.length)) {
      // Each entry point that loses a name breaks other consumers.
      const key = found.key + ("loss" in found.lead && found.lead.loss === "export" ? one.id : "");
      if (
        this.settled.has(key) ||
        (found.leniency && this.settled.has(`${key} mildly`)) ||
        proven >= MAX_FACTS_PER_EXPORT ||
        this.isTaken(one, found)
      ) {
        continue;
      }
      if (found.lead.kind === "missing") {
        this.doubt(one, found, "dependency", found.lead.module);
        continue;
      }
      const hidden =
        found.lead.kind === "statements" && !this.to.exports.has(one.id)
          ? this.newMissingStar(one.module)
          : undefined;
      if (hidden !== undefined) {
        this.doubt(one, found, "dependency", hidden);
        continue;
      }
      try {
        const outcome = doubted < MAX_DOUBTS_PER_EXPORT ? prover.prove(start, found) : "unproven";
        if (isProof(outcome)) {
          this.record(one, outcome);
          // A mild proof leaves room for a worse one at the same place.
          this.settled.add(outcome.suspect.leniency && !found.leniency ? `${key} mildly` : key);
          proven++;
        } else if (outcome !== "cleared") {
          doubted++;
          this.doubt(one, found, "no-witness", "");
        }
      } catch (error) {
        this.doubt(one, found, "crash", String(error));
      }
    }
  }

  private isTaken(one: Export, found: Suspect): boolean {
    const { from, to, direction, taken } = this;
    const mayBe = taken.size > 0 && this.facts.some(({ leniency }) => !leniency);
    return mayBe && taken.has(keyOf(locate(from, to, direction, one, found).place));
  }

  private isEcho({ leniency }: Suspect): boolean {
    return this.direction === "widening" && !!leniency && ECHOES.includes(leniency);
  }

  private record(one: Export, { suspect: found, loss, program, diagnostic }: Proof): void {
    const { leniency } = found;
    if (this.isEcho(found)) {
      return;
    }
    // One trial may explain several suspects, but several new members share one omitting witness.
    if (loss === "omission" || loss === "subclass" || !this.programs.has(program)) {
      this.programs.add(program);
      this.facts.push({ ...this.subject(one, found), loss, leniency, program, diagnostic });
    }
    if (!leniency) {
      this.allowance.trials = Math.min(this.allowance.trials, MAX_TRIALS_AFTER_A_BREAK);
    }
  }

  /** A module that is not installed, and from which the other side may now get any name. */
  private newMissingStar(module: Module): string | undefined {
    const other = this.to.modules.get(module.id);
    return (
      other &&
      [...this.to.missingStars(other).keys()].find(
        (name) => !this.from.missingStars(module).has(name),
      )
    );
  }

  private doubt(one: Export, found: Suspect, cause: Doubt["cause"], detail: string): void {
    // What only unusual consumers would notice is not worth a doubt.
    if (!found.leniency && !this.doubted.has(found.key)) {
      this.doubted.set(found.key, { ...this.subject(one, found), cause, detail });
    }
  }

  private subject(one: Pick<Export, "id" | "module" | "name">, found: Suspect): Subject {
    return describe(this.from, this.to, this.direction, one, found);
  }
}
