// The browser's types take longer to load than most packages do, and most APIs use a handful of them,
// such as `URL`. So a program gets only those that its files name, with all that these name in turn.

import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import { LIBRARY_FOLDER } from "./files";
import { namesOf, outline } from "./outline";
import { declaredBy, surfaceOf } from "./surface";

export const BROWSER_LIBRARY = path.join(LIBRARY_FOLDER, "lib.dom.d.ts");

/** In the library, a statement starts at the margin and its other lines do not start with a letter. */
const STATEMENT =
  /^(?:declare )?(?:interface|type|var|const|function|namespace) (\w+).*(?:\n[ }].*|\n(?=\n ))*/gm;

let statements: Map<string, string> | undefined;

function statementsByName(): Map<string, string> {
  if (statements === undefined) {
    statements = new Map();
    for (const [text, name] of fs.readFileSync(BROWSER_LIBRARY, "latin1").matchAll(STATEMENT)) {
      statements.set(name, `${statements.get(name) ?? ""}${text}\n`);
    }
  }
  return statements;
}

/** The names that a file uses and does not declare at its top. It may declare some further in. */
function freeNames(file: ts.SourceFile): string[] {
  const declared = new Set(file.statements.flatMap(declaredBy).map(([name]) => name));
  const used: string[] = file.isDeclarationFile
    ? (file.text
        .replace(/\/\*[^]*?\*\//g, "")
        .match(/\b[A-Z]\w+|(?<=typeof (globalThis\.)?)\w+/g) ?? [])
    : [...surfaceOf(file).nodes].flatMap((node) => outline(node).references.flatMap(globalName));
  // `declare global { interface Window { ... } }` adds to one without naming it anywhere else.
  if (file.text.includes("declare global")) {
    used.push(...(file.text.match(/(?<=interface )\w+/g) ?? []));
  }
  return ts.isExternalModule(file) ? used.filter((name) => !declared.has(name)) : used;
}

/** `event` and `parent` are globals too, but in a function they are nearly always its own. */
function globalName(reference: ts.Node): string[] {
  const [first = "", second = ""] = namesOf(reference).map((name) => name.text);
  const isBound = (node: ts.Node): boolean =>
    (ts.isFunctionLike(node) &&
      node.parameters.some((one) => new RegExp(`\\b${first}\\b`).test(one.name.getText()))) ||
    (ts.isBlock(node) && node.statements.flatMap(declaredBy).some(([name]) => name === first));
  const name = first === "globalThis" ? second : first;
  return statementsByName().has(name) && !ts.findAncestor(reference, isBound) ? [name] : [];
}

/** The part of the browser's library that these files need. */
export function browserLibraryFor(files: Iterable<ts.SourceFile>): string {
  const known = statementsByName();
  const names = new Set([...files].flatMap(freeNames).filter((name) => known.has(name)));
  const kept: string[] = [];
  for (const name of names) {
    const text = (known.get(name) ?? "").replace(/\/\*[^]*?\*\//g, "");
    kept.push(text);
    for (const used of text.match(/\b[A-Z]\w+|(?<=typeof )\w+/g) ?? []) {
      if (known.has(used)) {
        names.add(used);
      }
    }
  }
  return kept.join("");
}
