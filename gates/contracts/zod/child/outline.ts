// An outline shows where in a schema there is code that its JSON Schema does not show. What JSON
// Schema does show is a closed list here, so a check of a later Zod counts as code.

import { type Digester, givenDefault, hash, settingsOf } from "./digest";
import { withoutFlags } from "./flags";
import type { Branch, Code, View } from "./protocol";
import { standInFor } from "./stand_ins";
import type { Definition, ZodNode } from "./zod";

const WRAPPERS = new Set(
  "optional nullable nonoptional readonly default prefault catch".split(" "),
);
const PLAIN_TYPES = new Set(
  (
    "string number boolean null any unknown never enum literal template_literal array tuple " +
    "object record intersection date bigint symbol undefined void nan"
  ).split(" "),
);
const SHOWN_CHECKS: Partial<Record<string, string[]>> = {
  string: ["min_length", "max_length", "length_equals", "string_format"],
  number: ["greater_than", "less_than", "multiple_of", "number_format"],
  array: ["min_length", "max_length", "length_equals"],
};
/** Zod tests these with a parser, whether or not it also has a pattern for them. */
const PARSED_FORMATS = new Set(["url", "ipv6", "cidrv6", "base64", "base64url", "jwt"]);

function isShown(type: string, check: Definition, earlier: Definition[]): boolean {
  if (check.check === "describe" || check.check === "meta") {
    return true;
  }
  if (SHOWN_CHECKS[type]?.includes(check.check ?? "") !== true) {
    return false;
  }
  if (check.check === "string_format") {
    const { pattern, format, fn } = check;
    const hasPlainPattern = pattern instanceof RegExp && withoutFlags(pattern) !== undefined;
    return hasPlainPattern && fn === undefined && !PARSED_FORMATS.has(String(format));
  }
  // JSON Schema has room for one divisor.
  return check.check !== "multiple_of" || earlier.every((each) => each.check !== "multiple_of");
}

function nameOf(check: Definition): string {
  switch (check.check) {
    case "custom":
      return "refinement";
    case "overwrite":
      return "`trim`, `toLowerCase` or `overwrite`";
    case "string_format":
      return check.format === "regex" ? "pattern with flags" : `\`${String(check.format)}\` check`;
    default:
      return `\`${String(check.check)}\` check`;
  }
}

/** The JSON type that a branch is about; "any" if it has no single one. */
function jsonTypeOf(def: Definition): string {
  switch (def.type) {
    case "record":
      return "object";
    case "tuple":
      return "array";
    case "template_literal":
      return "string";
    case "literal":
    case "enum": {
      const values = def.type === "enum" ? Object.values(def.entries as object) : def.values;
      const kinds = new Set(values.map((value) => (value === null ? "null" : typeof value)));
      return kinds.size === 1 ? [...kinds][0] : "any";
    }
    case "unknown":
    case "intersection":
      return "any";
    default:
      return PLAIN_TYPES.has(def.type) || standInFor(def.type) ? def.type : "any";
  }
}

function tagOf(def: Definition): string {
  const fixed = Object.entries(def.type === "object" ? def.shape : {}).find(
    ([, { _zod }]) => _zod.def.type === "literal" && _zod.def.values.length === 1,
  );
  return fixed ? `${fixed[0]}=${String(fixed[1]._zod.def.values[0])}` : "";
}

function partsOf(def: Definition): [string, ZodNode | null | undefined][] {
  switch (def.type) {
    case "object":
      return [
        ...Object.entries(def.shape).map(([key, part]): [string, ZodNode] => [`.${key}`, part]),
        ["[*]", def.catchall],
      ];
    case "array":
      return [["[]", def.element]];
    case "tuple":
      return [
        ...def.items.map((part, index): [string, ZodNode] => [`[${String(index)}]`, part]),
        ["[]", def.rest],
      ];
    case "record":
      return [
        ["[key]", def.keyType],
        ["[*]", def.valueType],
      ];
    case "intersection":
      return [
        ["(left)", def.left],
        ["(right)", def.right],
      ];
    default:
      return [];
  }
}

export class Outliner {
  private readonly indices = new Map<ZodNode, number>();

  /** `digester` must count behaviour alone. New outlines are added to `outlines`. */
  constructor(
    private readonly view: View,
    private readonly digester: Digester,
    private readonly outlines: Branch[][],
  ) {}

  outline(schema: ZodNode): number {
    let index = this.indices.get(schema);
    if (index === undefined) {
      index = this.outlines.push([]) - 1;
      this.indices.set(schema, index);
      this.outlines[index] = this.branches(schema, [], []);
    }
    return index;
  }

  private code(what: string, value: unknown, onlyRefuses = false): Code {
    return { what, digest: this.digester.digest(value), onlyRefuses };
  }

  private codeInChecks(schema: ZodNode): Code[] {
    const { def } = schema._zod;
    // `z.email()` is its own first check, and means the same as `z.string().email()`.
    const nodes = [...(def.check === undefined ? [] : [schema]), ...(def.checks ?? [])];
    const checks = nodes.map((node) => node._zod.def);
    return checks.flatMap((check, index) => {
      if (isShown(def.type, check, checks.slice(0, index))) {
        return [];
      }
      const settings = settingsOf(nodes[index]).filter(([key]) => !/^(type|checks)$/.test(key));
      // `.trim().min(1)` refuses a blank, and `.min(1).trim()` does not.
      const rewrites = check.check === "overwrite";
      const earlier = rewrites ? checks.slice(0, index).map((each) => each.check) : [];
      return [this.code(nameOf(check), [settings, earlier], !rewrites)];
    });
  }

  private codeIn(schema: ZodNode): Code[] {
    const { def } = schema._zod;
    const code = this.codeInChecks(schema);
    if (def.coerce === true) {
      code.push(this.code("coercion", def.type));
    }
    if (def.type === "catch") {
      code.push(this.code("`catch`", def.catchValue));
    } else if (
      /^(default|prefault)$/.test(def.type) &&
      typeof givenDefault(schema) === "function"
    ) {
      code.push(this.code("computed default", givenDefault(schema)));
    } else if (def.type === "record" && def.keyType._zod.def.type === "number") {
      code.push(this.code("numeric key", def.keyType));
    } else if (def.type === "literal" && def.values.some((value) => typeof value === "bigint")) {
      code.push(this.code("bigint literal", def.values));
    }
    return code;
  }

  /** JSON Schema shows one end of a pipe; the other end is code. */
  private pipeBranches(schema: ZodNode, code: Code[], around: ZodNode[]): Branch[] {
    const { def } = schema._zod;
    const preprocesses = def.in._zod.def.type === "transform";
    const showsStart = this.view === "input" && !preprocesses;
    const transforms = def.out._zod.def.type === "transform" || def.transform !== undefined;
    const what = preprocesses ? "preprocessing" : transforms ? "transform" : "pipe";
    const hidden = this.code(what, [showsStart ? def.out : def.in, def.transform]);
    return this.branches(showsStart ? def.in : def.out, [...code, hidden], around);
  }

  /** `inherited` is the code of the unions and wrappers in `around`. */
  private branches(schema: ZodNode, inherited: Code[], around: ZodNode[]): Branch[] {
    if (around.includes(schema)) {
      return [];
    }
    const { def } = schema._zod;
    const code = [...inherited, ...this.codeIn(schema)];
    const inside = [...around, schema];
    if (def.type === "union") {
      return def.options.flatMap((option) => this.branches(option, code, inside));
    }
    if (def.type === "lazy" || WRAPPERS.has(def.type)) {
      return this.branches(
        def.type === "lazy" ? schema._zod.innerType : def.innerType,
        code,
        inside,
      );
    }
    if (def.type === "pipe") {
      return this.pipeBranches(schema, code, inside);
    }
    if (!PLAIN_TYPES.has(def.type) && def.type !== "custom") {
      code.push(
        this.code(def.type === "transform" ? "transform" : `\`${def.type}\` schema`, schema),
      );
    }
    const parts = partsOf(def).flatMap(([step, part]): [string, number][] =>
      part ? [[step, this.outline(part)]] : [],
    );
    const digest = hash([this.digester.digest(schema), ...code.map((each) => each.digest)].join());
    return [
      { digest, type: jsonTypeOf(def), tag: tagOf(def), code, parts: Object.fromEntries(parts) },
    ];
  }
}
