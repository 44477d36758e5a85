// The little that this child knows of Zod 4's insides: `_zod.def`, which Zod documents for the
// authors of libraries. Zod itself is always the repository's copy.

import { isObject } from "./libraries";

/** Which of these a definition has depends on its `type`, or on its `check`. */
export interface Definition extends Record<string, unknown> {
  type: string;
  check?: string;
  checks?: ZodNode[];
  shape: Record<string, ZodNode>;
  catchall?: ZodNode;
  element: ZodNode;
  items: ZodNode[];
  rest?: ZodNode | null;
  keyType: ZodNode;
  valueType: ZodNode;
  options: ZodNode[];
  left: ZodNode;
  right: ZodNode;
  innerType: ZodNode;
  in: ZodNode;
  out: ZodNode;
  values: unknown[];
}

/** A schema, or one of its checks. */
export interface ZodNode {
  _zod: {
    def: Definition;
    innerType: ZodNode;
    bag: { patterns?: Set<RegExp> };
    optin?: string;
    check?: unknown;
    toJSONSchema?: unknown;
  };
  meta?: () => unknown;
}

/** The part of zod/v4/core that is needed. */
export interface ZodCore {
  toJSONSchema(schema: ZodNode, options: object): unknown;
  globalRegistry: { get(schema: ZodNode): unknown };
}

export function isZod(value: unknown): value is ZodNode {
  return isObject(value) && isObject(value._zod) && isObject(value._zod.def);
}

export function isZod3(value: unknown): boolean {
  return isObject(value) && isObject(value._def) && typeof value.safeParse === "function";
}
