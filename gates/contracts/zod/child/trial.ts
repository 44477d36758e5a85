// Puts a witness to the real schema. The comparer made it from JSON Schema alone, so it may fail a
// refinement that has nothing to do with the change: `url: ""` beside the name that is too long.
// The side that should allow it may therefore mend it, and the other side judges the mended one.

import { isDeepStrictEqual } from "node:util";

import { awaitWithin } from "./fault";
import { isObject } from "./libraries";
import type { Trial, TrialAnswer } from "./protocol";
import { hintsIn, replacementsFor } from "./replacements";
import { revive } from "./stand_ins";
import type { Issue, StandardSchema } from "./standard";

const MAX_MENDED_PLACES = 20;

function keysOf(issue: Issue): PropertyKey[] {
  return Array.from(issue.path ?? [], (step) => (typeof step === "object" ? step.key : step));
}

function valueAt(document: unknown, keys: PropertyKey[]): unknown {
  return keys.reduce((value, key) => (isObject(value) ? value[key] : undefined), document);
}

function withValueAt(document: unknown, keys: PropertyKey[], value: unknown): unknown {
  if (keys.length === 0 || !isObject(document)) {
    return value;
  }
  const inner = withValueAt(document[keys[0]], keys.slice(1), value);
  return Object.assign(structuredClone(document), { [keys[0]]: inner });
}

/** Whether parsing changed nothing, apart from dropping keys that the schema does not know. */
function isPartOf(result: unknown, given: unknown): boolean {
  if (!isObject(result) || !isObject(given) || Object.keys(result).length === 0) {
    return isDeepStrictEqual(result, given) || (isObject(result) && isObject(given));
  }
  return Object.keys(result).every((key) => isPartOf(result[key], given[key]));
}

class Judge {
  constructor(
    private readonly schema: StandardSchema,
    private readonly trial: Trial,
    private readonly seconds: number,
    private readonly code: () => string,
  ) {}

  async issuesOf(document: unknown): Promise<Issue[]> {
    const parsed = await awaitWithin(this.seconds, () =>
      this.schema["~standard"].validate?.(revive(document)),
    );
    if (parsed === undefined) {
      throw new Error("the schema cannot parse");
    }
    if (parsed.issues !== undefined) {
      return parsed.issues.length > 0 ? Array.from(parsed.issues) : [{}];
    }
    // A document is a possible output if it comes out as it went in.
    return this.trial.view === "input" || isPartOf(parsed.value, revive(document)) ? [] : [{}];
  }

  /** The document with a replacement that draws no issue at `keys`, if there is one. */
  async mended(document: unknown, keys: PropertyKey[]): Promise<{ document: unknown } | undefined> {
    for (const replacement of replacementsFor(valueAt(document, keys), () =>
      hintsIn(this.code()),
    )) {
      const candidate = withValueAt(document, keys, replacement);
      const issues = await this.issuesOf(candidate);
      if (!issues.some((issue) => isDeepStrictEqual(keysOf(issue).slice(0, keys.length), keys))) {
        return { document: candidate };
      }
    }
    return undefined;
  }
}

/** `code` gives the text of the schema's refinements, if it comes to guessing what they want. */
export async function run(
  trial: Trial,
  schema: StandardSchema,
  seconds: number,
  code: () => string,
): Promise<TrialAnswer> {
  const judge = new Judge(schema, trial, seconds, code);
  let { document } = trial;
  try {
    for (let places = 0; ; places++) {
      const issues = await judge.issuesOf(document);
      if (issues.length === 0) {
        return { allowed: true, document };
      }
      const mayMend = trial.mend && places < MAX_MENDED_PLACES;
      const mended = mayMend ? await judge.mended(document, keysOf(issues[0])) : undefined;
      if (mended === undefined) {
        return { allowed: false, document: trial.document };
      }
      document = mended.document;
    }
  } catch {
    return { allowed: null, document: trial.document };
  }
}
