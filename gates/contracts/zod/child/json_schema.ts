// Zod's own JSON Schema, corrected where it says something else than the schema does.

import { givenDefault } from "./digest";
import { withoutFlags } from "./flags";
import type { View } from "./protocol";
import { standInFor } from "./stand_ins";
import type { ZodCore, ZodNode } from "./zod";

type Json = Record<string, unknown>;

/** Zod gives these checks a `pattern` that says it all, and a `format` that nobody else knows. */
const PATTERN_ONLY = new Set(["starts_with", "ends_with", "includes", "lowercase", "uppercase"]);

function correctTuple(schema: ZodNode, json: Json): void {
  const { items, rest } = schema._zod.def;
  let required = items.length;
  while (required > 0 && items[required - 1]._zod.optin !== undefined) {
    required--;
  }
  json.minItems ??= required;
  if (!rest) {
    json.items ??= false;
  }
}

/** Zod leaves a default out above a transform, and writes down whatever a function gives today. */
function correctDefault(schema: ZodNode, json: Json): void {
  const given = givenDefault(schema);
  if (typeof given === "function") {
    delete json.default;
  } else if (given !== undefined) {
    json.default = given;
  }
}

/** A pattern whose flags cannot be spelt out is left out, and counts as code in the outline. */
function correctPatterns(schema: ZodNode, json: Json): void {
  const written = [...(schema._zod.bag.patterns ?? [])];
  const patterns = written.map(withoutFlags);
  if (patterns.every((pattern, index) => pattern === written[index].source)) {
    return;
  }
  const parts = patterns.flatMap((pattern) => (pattern === undefined ? [] : [{ pattern }]));
  delete json.pattern;
  delete json.allOf;
  Object.assign(json, parts.length > 1 ? { allOf: parts } : parts.at(0));
}

function correct(schema: ZodNode, json: Json): void {
  const { def } = schema._zod;
  if (def.type === "string") {
    correctPatterns(schema, json);
  }
  const standIn = standInFor(def.type);
  if (standIn !== undefined) {
    for (const key of ["type", "format", "contentEncoding", "contentMediaType", "anyOf"]) {
      json[key] = undefined;
    }
    json.const = standIn;
  } else if (def.type === "tuple") {
    correctTuple(schema, json);
  } else if (def.type === "default" || def.type === "prefault") {
    correctDefault(schema, json);
  } else if (def.type === "catch") {
    delete json.default;
  } else if (def.type === "object" && def.catchall === undefined) {
    // Its output has no other keys today, but those who read it with the schema allow them.
    delete json.additionalProperties;
  } else if (def.type === "record" && def.keyType._zod.def.type === "number") {
    json.propertyNames = { pattern: "^-?[0-9]+(\\.[0-9]+)?$" };
  } else if (def.type === "readonly") {
    // It freezes the result. In JSON Schema, `readOnly` would mean that nobody may send the value.
    delete json.readOnly;
  } else if (PATTERN_ONLY.has(String(json.format))) {
    delete json.format;
  }
}

export function jsonSchemaOf(core: ZodCore, schema: ZodNode, view: View): unknown {
  return core.toJSONSchema(schema, {
    io: view,
    unrepresentable: "any",
    override: (node: { zodSchema: ZodNode; jsonSchema: Json }) => {
      correct(node.zodSchema, node.jsonSchema);
    },
  });
}
