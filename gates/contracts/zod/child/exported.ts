// Finds the schemas among what a module exports.

import { isObject } from "./libraries";
import { isStandard } from "./standard";
import { isZod, isZod3 } from "./zod";

/** `export * as Data`, and `export const schemas = { user: { create: ... } }`. */
const MAX_DEPTH = 3;

/** What `z.toJSONSchema` returns also has a `~standard` of Zod's, but it is only a document. */
function isSchema(value: object): boolean {
  return isZod(value)
    ? isStandard(value)
    : isZod3(value) || (isStandard(value) && value["~standard"].vendor !== "zod");
}

function isNamespace(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** By name, with a dot after each namespace. `libraries` are not searched. */
export function schemasIn(exports: unknown, libraries: Map<unknown, string>): Map<string, object> {
  const schemas = new Map<string, object>();
  const search = (value: unknown, names: string[], around: unknown[]): void => {
    if (!isObject(value) || around.includes(value)) {
      return;
    }
    if (isSchema(value)) {
      schemas.set(names.join(".") || "default", value);
    } else if (names.length < MAX_DEPTH && !libraries.has(value) && isNamespace(value)) {
      for (const key of Object.keys(value)) {
        search(value[key], [...names, key], [...around, value]);
      }
    }
  };
  search(exports, [], []);
  return schemas;
}

export interface Declaration {
  file: string;
  declared: string;
}

/** Where each exported value is defined: a module finishes before those that export it again. */
export function declarationsIn(modules: Map<string, unknown>): Map<unknown, Declaration> {
  const declarations = new Map<unknown, Declaration>();
  for (const [file, exports] of modules) {
    for (const [declared, value] of isObject(exports) ? Object.entries(exports) : []) {
      if (isObject(value) && !declarations.has(value)) {
        declarations.set(value, { file, declared });
      }
    }
  }
  return declarations;
}
