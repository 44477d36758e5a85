// What the comparisons of whole exports share.

import type { Api, Export } from "../load/api";
import type { Leniency, Loss } from "../protocol";
import type { Position } from "../witness/position";
import { type Suspect, suspect } from "./suspect";
import { typeParametersOf } from "./types";

/** Suspects, with the code at which their paths start. */
export interface Lot {
  start: Position;
  suspects: Suspect[];
}

export function shownBy(loss: Loss, statements: string[], leniency?: Leniency): Suspect {
  return suspect({ kind: "statements", loss, statements }, loss, leniency);
}

/** An exported type as a consumer writes it, with `any` for each type argument that it needs. */
export function typeNameOf({ checker }: Api, { code, symbol }: Export): string {
  const given = typeParametersOf(checker, symbol)
    .filter((one) => !one.getDefault())
    .map(() => "any");
  return given.length > 0 ? `${code}<${given.join(", ")}>` : code;
}
