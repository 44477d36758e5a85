// Globals, and additions to other modules. The library or a sibling may declare the same name, which
// would hide that a package has stopped doing so.

import ts from "typescript";
import { accessor, type Api, type Export } from "../load/api";
import { shownBy, typeNameOf } from "./lots";
import type { Suspect } from "./suspect";
import type { Walk } from "./walk";

/** The same suspect, for a program in which no sibling declares the name too. */
export function alone(found: Suspect): Suspect {
  const { lead } = found;
  return lead.kind === "statements"
    ? { ...found, lead: { kind: "alone", loss: lead.loss, statement: lead.statements[0] } }
    : found;
}

/** What the package no longer adds to an interface that others declare too, such as `Window`. */
export function withdrawnMembers(walk: Walk, from: Export, to: Export | undefined): Suspect[] {
  const addedBy = (api: Api, one: Export | undefined): Map<string, ts.Node> =>
    new Map(
      (one ? api.partsOf(one) : [])
        .filter(ts.isInterfaceDeclaration)
        .flatMap(({ members }) => members)
        .flatMap((node) => (node.name && "text" in node.name ? [[node.name.text, node]] : [])),
    );
  if (walk.from.partsOf(from).length === from.symbol.declarations?.length) {
    return [];
  }
  const kept = addedBy(walk.to, to);
  // The walk finds one that is gone from the merged interface.
  const isUnseen = (name: string): boolean =>
    !kept.has(name) && (!to || !!to.symbol.members?.has(ts.escapeLeadingUnderscores(name)));
  return [...addedBy(walk.from, from)]
    .filter(([name]) => isUnseen(name))
    .flatMap(([name, node]) => {
      const use = shownBy("member", [
        `type Mine = ${typeNameOf(walk.from, from)}[${JSON.stringify(name)}];`,
      ]);
      return walk.within([use], undefined, accessor(name), { from: node, to: undefined });
    });
}
