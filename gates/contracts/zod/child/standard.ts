// Schemas of any library, through Standard Schema (parsing) and Standard JSON Schema (describing).

import { type Anatomist, type Digester, hash } from "./digest";
import { isObject } from "./libraries";
import type { Branch, Code, View } from "./protocol";

export interface Issue {
  path?: (PropertyKey | { key: PropertyKey })[];
}

export interface Parsed {
  value?: unknown;
  issues?: Issue[];
}

export interface StandardSchema {
  "~standard": {
    vendor: string;
    validate?: (value: unknown) => Parsed | Promise<Parsed>;
    jsonSchema?: Record<View, (options: { target: string }) => unknown>;
  };
}

export function isStandard(value: unknown): value is StandardSchema {
  return isObject(value) && isObject(value["~standard"]);
}

export function standardJsonSchemaOf(schema: StandardSchema, view: View): unknown {
  const converter = schema["~standard"].jsonSchema;
  try {
    return converter?.[view]({ target: "draft-2020-12" });
  } catch {
    // The standard lets a library support either draft. If it fails for another reason, it does
    // so again.
    const json = converter?.[view]({ target: "draft-07" }) as object;
    return { $schema: "http://json-schema.org/draft-07/schema#", ...json };
  }
}

/** The repository's own functions that can be reached from `start`, and not through one another. */
export function ownFunctions(start: unknown, anatomist: Anatomist, skipped?: unknown): unknown[] {
  const reached = new Set([start]);
  const own: unknown[] = [];
  for (const value of reached) {
    if (!isObject(value) || value === skipped) {
      continue;
    }
    if (value !== start && typeof value === "function" && anatomist.closureOf(value).isOwn) {
      own.push(value);
    } else {
      anatomist.of(value).parts.forEach((part) => reached.add(part));
    }
  }
  return own;
}

/**
 * How another library keeps its checks is not known, so all of the repository's functions in the
 * schema count as code at its root. Of `validate` only the text does: the values that it closes
 * over are the limits that the JSON Schema shows.
 */
export function standardOutline(
  schema: StandardSchema,
  anatomist: Anatomist,
  digester: Digester,
): Branch[] {
  const { validate, jsonSchema } = schema["~standard"];
  const inner = [schema, validate].flatMap((start) => ownFunctions(start, anatomist, jsonSchema));
  const code = [...new Set(inner)].map(
    (fn): Code => ({
      what: "function",
      digest: fn === validate ? hash(anatomist.closureOf(fn).text) : digester.digest(fn),
      onlyRefuses: false,
    }),
  );
  const digest = hash(code.map((each) => each.digest).join());
  return [{ digest, type: "any", tag: "", code, parts: {} }];
}
