// Digests of live values: schemas, the functions in them, and all that those close over. Equal
// digests mean equal behaviour, so a schema that has the same one on both sides is not looked at
// further, and neither is a refinement. Unequal ones prove nothing.

import crypto from "node:crypto";
import { types } from "node:util";

import { type Closure, closureOf } from "./closure";
import { isObject } from "./libraries";
import { isZod, type ZodNode } from "./zod";

/** One value, and the values directly in it. */
export interface Anatomy {
  label: string;
  parts: unknown[];
  /** A schema's description and other metadata, which no parsing depends on. */
  wording?: unknown;
}

export function hash(text: string): string {
  return crypto.createHash("sha256").update(text).digest("base64").slice(0, 22);
}

/** These only shape error messages. */
const WORDING_KEYS = new Set(["error", "message", "params", "path"]);

/** The keys of a definition that say what it does, each with a value that stands for it. */
export function settingsOf(node: ZodNode): [string, unknown][] {
  const { def, check } = node._zod;
  const settings: [string, unknown][] = [];
  for (const key of Object.keys(def).sort()) {
    // Zod gives every check of a length the same `when`.
    const isNoise = WORDING_KEYS.has(key) || (key === "when" && def.check !== "custom");
    if (isNoise || key.startsWith("_")) {
      continue;
    }
    // Reading `defaultValue` would call the user's function, which may give the time of day.
    const value = key === "defaultValue" ? givenDefault(node) : def[key];
    if (value !== undefined) {
      settings.push([key, key === "getter" ? node._zod.innerType : value]);
    }
  }
  if (def.check === "custom" && def.fn === undefined) {
    settings.push(["run", check]);
  }
  return settings;
}

/** What was passed to `.default()`: the value, or the function that makes one. */
export function givenDefault(node: ZodNode): unknown {
  const property: { get?: unknown; value?: unknown } | undefined = Object.getOwnPropertyDescriptor(
    node._zod.def,
    "defaultValue",
  );
  if (property?.get === undefined) {
    return property?.value;
  }
  const { captured } = closureOf(property.get);
  return captured.length === 1 ? captured[0] : property.get;
}

export class Anatomist {
  /** The libraries whose exports were met, as they were imported. */
  readonly libraries = new Set<string>();
  private readonly known = new Map<unknown, Anatomy>();
  private readonly closures = new Map<unknown, Closure>();

  constructor(
    private readonly root: string,
    private readonly libraryNames: Map<unknown, string>,
    private readonly metadataOf: (schema: ZodNode) => unknown,
  ) {}

  closureOf(fn: unknown): Closure {
    let closure = this.closures.get(fn);
    if (closure === undefined) {
      closure = closureOf(fn);
      this.closures.set(fn, closure);
    }
    return closure;
  }

  /** The two sides are copied to different folders, which `__dirname` must not give away. */
  spell(primitive: unknown): string {
    return `${typeof primitive} ${JSON.stringify(String(primitive).replaceAll(this.root, ""))}`;
  }

  of(value: object): Anatomy {
    let anatomy = this.known.get(value);
    if (anatomy === undefined) {
      anatomy = this.dissect(value);
      this.known.set(value, anatomy);
    }
    return anatomy;
  }

  private dissect(value: object): Anatomy {
    const name = this.libraryNames.get(value);
    if (name !== undefined) {
      this.libraries.add(name.split("#")[0]);
      return { label: `library ${name}`, parts: [] };
    }
    if (isZod(value)) {
      const parts = [...settingsOf(value).flat(), value._zod.toJSONSchema];
      return { label: "zod", parts, wording: this.metadataOf(value) };
    }
    if (typeof value === "function") {
      const { isOwn, text, captured } = this.closureOf(value);
      const statics: unknown[] = isOwn ? Object.entries(value).flat() : [];
      return { label: `function ${hash(text)}`, parts: [...captured, ...statics] };
    }
    if (types.isMap(value) || types.isSet(value)) {
      return { label: types.isMap(value) ? "map" : "set", parts: [...value.entries()].flat() };
    }
    if (types.isRegExp(value) || value instanceof URL || types.isTypedArray(value)) {
      return { label: "text", parts: [value.constructor.name, value.toString()] };
    }
    if (types.isDate(value)) {
      return { label: "date", parts: [value.getTime()] };
    }
    const parts = Reflect.ownKeys(value).flatMap((key): unknown[] => {
      const property: { get?: unknown; value?: unknown } | undefined =
        Object.getOwnPropertyDescriptor(value, key);
      // A module's getters only forward to other modules; any other may compute.
      const isExport = Object.hasOwn(value, "__esModule");
      return [key, isExport ? Reflect.get(value, key) : (property?.get ?? property?.value)];
    });
    const prototype: unknown = Object.getPrototypeOf(value);
    const isPlain = prototype === Object.prototype || prototype === Array.prototype;
    return isPlain
      ? { label: Array.isArray(value) ? "array" : "object", parts }
      : { label: "instance", parts: [...parts, prototype] };
  }
}

/**
 * A value's digest is made from those of its parts, which fails where they form a cycle. So cycles
 * are found first (Tarjan's strongly connected components), and a member of one is digested by
 * spelling out the whole cycle from there. That depends on nothing outside the value, such as the
 * order in which exports were visited.
 */
export class Digester {
  private readonly components = new Map<unknown, unknown>();
  private readonly digests = new Map<unknown, string>();

  constructor(
    private readonly anatomist: Anatomist,
    private readonly counts: "behaviour" | "behaviour and wording",
  ) {}

  digest(value: unknown): string {
    if (!isObject(value)) {
      return this.anatomist.spell(value);
    }
    let digest = this.digests.get(value);
    if (digest === undefined) {
      if (!this.components.has(value)) {
        this.findComponents(value, new Map(), []);
      }
      const tokens: string[] = [];
      this.spellOut(value, this.components.get(value), new Map(), tokens);
      digest = hash(tokens.join("\n"));
      this.digests.set(value, digest);
    }
    return digest;
  }

  private partsOf(value: object): unknown[] {
    const { parts, wording } = this.anatomist.of(value);
    return this.counts === "behaviour" ? parts : [...parts, wording];
  }

  /** Returns the lowest place on `stack` that `value` leads back to. */
  private findComponents(value: object, places: Map<unknown, number>, stack: object[]): number {
    const place = stack.push(value) - 1;
    places.set(value, place);
    let lowest = place;
    for (const part of this.partsOf(value)) {
      if (isObject(part) && !this.components.has(part)) {
        lowest = Math.min(lowest, places.get(part) ?? this.findComponents(part, places, stack));
      }
    }
    if (lowest === place) {
      for (const member of stack.splice(place)) {
        this.components.set(member, value);
      }
    }
    return lowest;
  }

  private spellOut(
    value: unknown,
    component: unknown,
    numbers: Map<unknown, number>,
    tokens: string[],
  ): void {
    if (!isObject(value) || this.components.get(value) !== component) {
      tokens.push(this.digest(value));
    } else if (numbers.has(value)) {
      tokens.push(`^${String(numbers.get(value))}`);
    } else {
      numbers.set(value, numbers.size);
      tokens.push(`(${this.anatomist.of(value).label}`);
      for (const part of this.partsOf(value)) {
        this.spellOut(part, component, numbers, tokens);
      }
      tokens.push(")");
    }
  }
}
