// Settles a member by its syntax, before its type is worked out. That also holds through a mapped
// type that looks at nothing but the member, as `{ [K in keyof T]: T[K]["output"] }` does. So of a
// large Zod schema, only the fields that changed are expanded.

import ts from "typescript";
import { mappingOf } from "../internals";
import type { Api } from "../load/api";
import { outline } from "../load/outline";
import type { Walk } from "./walk";

const knownMappings = new WeakMap<ts.MappedTypeNode, boolean>();

/** Whether the only type parameters in a member's type are its key `K`, and `T` in `T[K]`. */
function mapsEachAlone(api: Api, mapped: ts.MappedTypeNode): boolean {
  let isAlone = knownMappings.get(mapped);
  if (isAlone === undefined) {
    const key = mapped.typeParameter.name.text;
    const source = /^keyof (\w+)$/.exec(mapped.typeParameter.constraint?.getText() ?? "")?.[1];
    const isOwnMember = (reference: ts.Node): boolean =>
      reference.getText() === key ||
      reference.parent.parent.getText() === `${source ?? ""}[${key}]`;
    isAlone =
      source !== undefined &&
      !!mapped.type &&
      outline(mapped.type).references.every(
        (one) =>
          isOwnMember(one) ||
          !((api.digests.targetOf(one)[0]?.flags ?? 0) & ts.SymbolFlags.TypeParameter),
      );
    knownMappings.set(mapped, isAlone);
  }
  return isAlone;
}

/** A digest of all that a member's type comes from. Undefined if syntax does not tell. */
function recipeOf(api: Api, member: ts.Symbol): string | undefined {
  const mapping = mappingOf(member);
  if (mapping) {
    const inner = mapsEachAlone(api, mapping.declaration)
      ? recipeOf(api, mapping.origin)
      : undefined;
    return inner && api.digests.ofNode(mapping.declaration).hash + inner;
  }
  // The checker makes the members of `Box<string>`, which differ from what is written.
  const isWritten =
    !(member.flags & ts.SymbolFlags.Transient) &&
    member.declarations?.every((one) => "type" in one && one.type);
  return isWritten
    ? member.declarations?.map((one) => api.digests.ofNode(one).hash).join()
    : undefined;
}

/** Whether the member is written alike on both sides, and so is all that it refers to. */
export function isUntouched(walk: Walk, from: ts.Symbol, to: ts.Symbol): boolean {
  const before = recipeOf(walk.from, from);
  return before !== undefined && before === recipeOf(walk.to, to);
}
