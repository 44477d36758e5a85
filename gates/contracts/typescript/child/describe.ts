// Says in the package's own words what a suspect is about: where it is, and what stood there on each side.

import ts from "typescript";
import type { Api, Export } from "./load/api";
import { startOf } from "./load/side";
import { withoutStandInArguments } from "./load/stand_ins";
import type { Subject } from "./protocol";
import type { Suspect } from "./walk/suspect";

const MAX_LENGTH = 160;

function shortened(text: string): string {
  const line = text
    .replace(/\/\*[^]*?\*\/|^\s*\/\/.*/gm, "")
    .replace(/\s+/g, " ")
    .replace(/^(export |declare |default )+/, "")
    .replace(/[;, ]+$/, "");
  const characters = Array.from(line.slice(0, 4 * MAX_LENGTH));
  return characters.length > MAX_LENGTH ? `${characters.slice(0, MAX_LENGTH).join("")}...` : line;
}

/** A declaration as it is written, without a body. */
function textOf(node: ts.Node | undefined): string {
  if (!node || ts.isSourceFile(node)) {
    return "";
  }
  const { body } = node as { body?: ts.Node };
  return shortened(node.getSourceFile().text.slice(node.getStart(), body?.pos ?? node.end));
}

/** The name of the outermost declaration round a node. */
function declarationOf(node: ts.Node): string | undefined {
  let name: string | undefined;
  ts.findAncestor(node, (outer) => {
    const own = (outer as ts.NamedDeclaration).name;
    name = own && ts.isIdentifier(own) && !ts.isModuleDeclaration(outer) ? own.text : name;
    return false;
  });
  return name;
}

type Owner = Pick<Export, "id" | "module" | "name">;

/** Where a suspect is shown: after the change, or where it was if it is gone. */
export function locate(
  from: Api,
  to: Api,
  direction: Subject["direction"],
  one: Owner,
  { site }: Suspect,
): Pick<Subject, "declaration" | "place"> {
  const ends = [
    { api: from, node: site?.from },
    { api: to, node: site?.to },
  ];
  const { api, node = one.module.file } = (direction === "break" ? ends.reverse() : ends).find(
    (end) => end.node && end.api.side.isOwn(end.node),
  ) ?? { api: from };
  const copy = api.copyFor(one.id, node);
  return {
    declaration: declarationOf(copy?.declaration ?? node) ?? one.name,
    place: api.side.placeAt(node.getSourceFile(), copy?.position ?? startOf(node)),
  };
}

export function describe(
  from: Api,
  to: Api,
  direction: Subject["direction"],
  one: Owner,
  found: Suspect,
): Subject {
  const { lead, site } = found;
  let texts = [textOf(site?.from), textOf(site?.to)];
  const isTelling = texts[0] !== texts[1] && !texts.some((text) => text.endsWith("..."));
  if (lead.kind === "type" && !isTelling) {
    texts = [from.checker.typeToString(lead.from), to.checker.typeToString(lead.to)]
      .map(withoutStandInArguments)
      .map(shortened);
  }
  const [before, after] = direction === "break" ? texts : texts.reverse();
  return {
    specifier: one.module.entry.specifier,
    required: one.module.entry.required,
    export: one.name,
    path: one.name + found.trail,
    ...locate(from, to, direction, one, found),
    direction,
    before,
    after,
  };
}
