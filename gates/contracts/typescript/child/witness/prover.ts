// Turns suspects into facts. A witness counts if the first side compiles it without an error, and the
// second refuses it with an error that the same code without its last step does not have.

import ts from "typescript";
import { argumentType } from "../internals";
import type { Module } from "../load/api";
import { spellsMark } from "../load/stand_ins";
import type { Loss } from "../protocol";
import { isDifference, type Step, stepsOf, type Suspect, trailTo } from "../walk/suspect";
import { BudgetSpent, type Walk } from "../walk/walk";
import { draftsOf } from "./drafts";
import { type Position, Route, using } from "./position";
import { ANYTHING, Spelling } from "./spelling";
import { argumentLists } from "./type_arguments";

/** The steps of one walk with chosen type arguments, and how many such walks a generic gets. */
const TRIAL_STEPS = 1000;
const MAX_TRIALS = 14;
/** How many suspects of one such walk are tried. */
const MAX_TRIED = 4;
/** How many generic functions, one within the other, are given type arguments. */
const MAX_GENERICS = 2;

export interface Proof {
  suspect: Suspect;
  loss: Loss;
  program: string;
  diagnostic: string;
}

/**
 * "cleared": the compiler showed that there is no difference. "masked": the code that leads there
 * is itself refused, for another difference.
 */
export type Outcome = Proof | "cleared" | "masked" | "unproven";

export const isProof = (outcome: Outcome): outcome is Proof => typeof outcome !== "string";

export class Prover {
  private readonly spellings: Spelling[];
  private readonly trials = new Map<string, Proof[]>();

  constructor(
    private readonly walk: Walk,
    private readonly module: Module,
    /** How many more trials the package may have. */
    private readonly allowance: { trials: number },
  ) {
    this.spellings = [false, true].map((isBare) => new Spelling(walk.from, module, isBare));
  }

  prove(start: Position, suspect: Suspect, generics = MAX_GENERICS): Outcome {
    const outcome = this.proveAsWritten(start, suspect);
    if (outcome !== "unproven" || generics === 0 || suspect.leniency) {
      return outcome;
    }
    const steps = stepsOf(suspect.path);
    const index = steps.findIndex((step) => step.kind === "generic");
    const proofs = index < 0 ? [] : this.proveByTrial(start, steps, index, generics);
    // What a trial finds elsewhere explains this suspect only if it is no milder.
    const isAlike = ({ suspect: { site } }: Proof): boolean =>
      !site || site.from === suspect.site?.from;
    const strong = proofs.filter((one) => !one.suspect.leniency);
    const proof = strong.find(isAlike) ?? strong.at(0) ?? proofs.find(isAlike);
    if (proof === undefined) {
      return outcome;
    }
    const found = proof.suspect;
    const shown = isAlike(proof)
      ? { ...suspect, leniency: found.leniency }
      : { ...found, trail: trailTo(suspect, index) + found.trail };
    return { ...proof, suspect: shown };
  }

  private program(body: string): string {
    const filler = body.includes(ANYTHING) ? `declare const ${ANYTHING}: never;\n` : "";
    return `${this.module.header}\n${filler}${body}${body ? "\n" : ""}`;
  }

  private proveAsWritten(start: Position, suspect: Suspect): Outcome {
    const { from, to } = this.walk;
    if (suspect.lead.kind === "alone") {
      const program = this.program(suspect.lead.statement);
      const diagnostic = to.side.errorsInOwnProgram(program).at(0);
      if (diagnostic === undefined) {
        return "cleared";
      }
      const isProven = from.side.errorsInOwnProgram(program).length === 0;
      return isProven ? { suspect, loss: suspect.lead.loss, program, diagnostic } : "unproven";
    }
    let outcome: Outcome = "unproven";
    for (const spelling of this.spellings) {
      const route = new Route(spelling);
      const end = route.follow(start, stepsOf(suspect.path));
      const drafts = end && draftsOf(spelling, route, end, suspect.lead);
      for (const program of drafts?.programs.map((body) => this.program(body)) ?? []) {
        // A stand-in's mark is no member that the real type has.
        if (!drafts || spellsMark(program) || from.side.errorsIn(program).length > 0) {
          continue;
        }
        const errors = to.side.errorsIn(program);
        const elsewhere =
          errors.length > 0 && drafts.control !== undefined
            ? to.side.errorsIn(this.program(drafts.control))
            : [];
        const diagnostic = errors.find((error) => !elsewhere.includes(error));
        if (diagnostic !== undefined) {
          return { suspect, loss: drafts.loss, program, diagnostic };
        }
        if (errors.length > 0) {
          outcome = "masked";
        } else if (drafts.areDecisive && outcome === "unproven") {
          outcome = "cleared";
        }
      }
    }
    return outcome;
  }

  /** Gives the generic at `steps[index]` type arguments, and walks what comes of it on each side. */
  private proveByTrial(start: Position, steps: Step[], index: number, generics: number): Proof[] {
    const [spelling] = this.spellings;
    const step = steps[index];
    const at = new Route(spelling).follow(start, steps.slice(0, index));
    if (step.kind !== "generic" || !at || at.kind === "supply") {
      return [];
    }
    const use = steps.at(index + 1);
    const polarities = use?.kind === "use" ? [use.polarity] : (["read", "supply"] as const);
    const key =
      at.kind === "type"
        ? at.name + polarities.join()
        : at.around(at.value) + String(step.call?.signature.declaration?.pos);
    let proofs = this.trials.get(key);
    if (proofs === undefined) {
      proofs = [];
      let trials = 0;
      for (const given of this.instances(at, step)) {
        if (--this.allowance.trials < 0) {
          break;
        }
        const found = this.trial(given, at.kind === "type" ? polarities : ["read"], generics - 1);
        proofs.push(...(found ?? []));
        if (proofs.some(({ suspect }) => !suspect.leniency) || (found && ++trials >= MAX_TRIALS)) {
          break;
        }
      }
      this.trials.set(key, proofs);
    }
    return proofs;
  }

  /** The generic with each list of type arguments, and for a function also with inferred ones. */
  private instances(at: Position, { parameters, call }: Step & { kind: "generic" }): Position[] {
    const [spelling] = this.spellings;
    const lists = argumentLists(spelling, parameters).map((list) =>
      list.length > 0 ? `<${list.join(", ")}>` : "",
    );
    if (at.kind === "type") {
      return lists.map((list) => ({ kind: "type", name: at.name + list }));
    }
    if (at.kind !== "read" || !call) {
      return [];
    }
    const { signature, isNew } = call;
    const inferred = ['["a"]', '{ a: "a" }', '"a"'].map((sample): Position => {
      const given = signature.parameters.map((_, index) => {
        const type = argumentType(spelling.checker, signature, index);
        return type.flags & ts.TypeFlags.TypeParameter ? sample : spelling.filler(type);
      });
      const result = `const inferred = ${isNew ? "new " : ""}${at.value}(${given.join(", ")});`;
      return {
        kind: "read",
        value: "inferred",
        around: (statements) => at.around(`${result}\n${statements}`),
      };
    });
    const explicit = lists
      .filter(Boolean)
      .map((list): Position => ({ ...at, value: at.value + list }));
    return [...explicit.slice(0, 3), ...inferred, ...explicit.slice(3)];
  }

  /** Undefined if the first side does not take these type arguments. */
  private trial(
    at: Position,
    polarities: readonly ("read" | "supply")[],
    generics: number,
  ): Proof[] | undefined {
    const { walk } = this;
    const read = at.kind === "type" ? using(at, "read") : at;
    if (read.kind !== "read") {
      return undefined;
    }
    const program = this.program(read.around(`const tried = ${read.value};`));
    if (walk.from.side.errorsIn(program).length > 0) {
      return undefined;
    }
    const diagnostic = walk.to.side.errorsIn(program).at(0);
    if (diagnostic !== undefined) {
      const suspect: Suspect = { lead: { kind: "unexplained" }, trail: "", key: program };
      return [{ suspect, loss: "type-arguments", program, diagnostic }];
    }
    const [from, to] = [walk.from, walk.to].map(({ side }) =>
      side.typeIn(program, at.kind === "type" ? "given" : "tried"),
    );
    return polarities.flatMap((polarity) => {
      let suspects: Suspect[] = [];
      try {
        suspects =
          from && to
            ? walk.withBudget(
                TRIAL_STEPS,
                () => walk.compareAny(from, to, polarity) ?? walk.compareShapes(from, to, polarity),
              )
            : [];
      } catch (error) {
        if (!(error instanceof BudgetSpent)) {
          throw error;
        }
      }
      const start = at.kind === "type" ? using(at, polarity) : at;
      const ranked = suspects
        .filter(isDifference)
        .sort((a, b) => Number(!!a.leniency) - Number(!!b.leniency));
      return ranked
        .slice(0, MAX_TRIED)
        .map((one) => this.prove(start, one, generics))
        .filter(isProof);
    });
  }
}
