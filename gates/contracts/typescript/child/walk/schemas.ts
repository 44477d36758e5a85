// Of a schema from an installed library such as Zod, only what it takes and gives matters. Its type
// arguments and methods repeat those two types many times over, and are never walked.

import type ts from "typescript";
import { accessor, type Api } from "../load/api";
import { flip, type Polarity, type Suspect } from "./suspect";
import { declaredSymbolOf, isFromLibrary } from "./types";
import type { Walk } from "./walk";

/** Where schema libraries keep the types that a schema takes and gives. */
const SCHEMA_PATHS = [
  [["_input"], ["_output"]],
  [
    ["_zod", "input"],
    ["_zod", "output"],
  ],
  [
    ["~standard", "types", "input"],
    ["~standard", "types", "output"],
  ],
];

/** Whether an installed package declares the symbol, or the member from which it is mapped. */
export function isInstalled({ side }: Api, symbol: ts.Symbol | undefined): boolean {
  const declaration = symbol?.declarations?.at(0);
  return !!declaration && !side.isOwn(declaration) && !isFromLibrary(symbol);
}

/** Also true of a schema with additions, such as `Omit<ZodObject<Shape>, "parse"> & Mine`. */
export function carriesSchema(api: Api, type: ts.Type): boolean {
  return SCHEMA_PATHS.some(([[first]]) =>
    isInstalled(api, api.checker.getPropertyOfType(type, first)),
  );
}

/** Goes by the generic's own declaration, which spares working out the members of each instance. */
export function isSchema(api: Api, type: ts.Type): boolean {
  const symbol = declaredSymbolOf(type);
  return (
    !!symbol &&
    isInstalled(api, symbol) &&
    carriesSchema(api, api.checker.getDeclaredTypeOfSymbol(symbol))
  );
}

function typeAt(checker: ts.TypeChecker, type: ts.Type, path: string[]): ts.Type | undefined {
  let found: ts.Type | undefined = type;
  for (const name of path) {
    const member: ts.Symbol | undefined =
      found && checker.getPropertyOfType(checker.getNonNullableType(found), name);
    found = member && checker.getTypeOfSymbol(member);
  }
  return found;
}

/** Undefined unless both are schemas. */
export function compareSchemas(
  walk: Walk,
  from: ts.Type,
  to: ts.Type,
  polarity: Polarity,
): Suspect[] | undefined {
  for (const paths of SCHEMA_PATHS) {
    const pairs = paths.map((path) => [
      typeAt(walk.from.checker, from, path),
      typeAt(walk.to.checker, to, path),
    ]);
    if (pairs.flat().every(Boolean)) {
      return pairs.flatMap(([was = from, now = to], index) => {
        const isInput = index === 0;
        const step = {
          kind: "schema",
          accessor: paths[index].map(accessor).join("!"),
          isInput,
        } as const;
        return walk.within(
          walk.compare(was, now, isInput ? flip(polarity) : polarity),
          step,
          isInput ? "<input>" : "<output>",
        );
      });
    }
  }
  return undefined;
}
