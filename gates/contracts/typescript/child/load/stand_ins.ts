// Declarations for a module that is not installed. Left alone, each of its names would be `any`, and
// `Request | string` would equal `Request | number`. So each type gets a stand-in that equals only
// itself. Its values stay unknown: they have the compiler's error type.

import ts from "typescript";
import { namesOf, outline } from "./outline";
import { declaredBy, moduleOf, surfaceOf } from "./surface";

const FOLDER = "/semproof-missing/";
const MARK = "missing ";
const PARAMETERS = ["A", "B", "C", "D", "E", "F", "G", "H"];

/** Node's `path` is behind so many inferred types that its functions which give a string are known. */
const PATH_FUNCTIONS = [
  "basename",
  "dirname",
  "extname",
  "join",
  "normalize",
  "relative",
  "resolve",
];

function typeOfValue(module: string, name: string): string {
  const giveString = "(...paths: any[]) => string";
  if (!/^(node:)?path$/.test(module)) {
    return "NotInstalled";
  }
  if (name === "default") {
    return `{ ${PATH_FUNCTIONS.map((one) => `${one}: ${giveString}; `).join("")}[other: string]: NotInstalled }`;
  }
  return PATH_FUNCTIONS.includes(name) ? giveString : "NotInstalled";
}

/** The names that are used below a name: `z` has `infer`. */
type Names = Map<string, Names>;

function add(names: Names, path: string[]): void {
  let level = names;
  for (const name of path) {
    const next = level.get(name) ?? new Map<string, Names>();
    level.set(name, next);
    level = next;
  }
}

/** By local name, the path in the module that an import stands for. */
function bindings(importer: ts.SourceFile, module: string): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const statement of importer.statements.filter((one) => moduleOf(one) === module)) {
    for (const [name, node] of declaredBy(statement)) {
      if (ts.isImportSpecifier(node)) {
        found.set(name, [(node.propertyName ?? node.name).text]);
      } else {
        found.set(name, ts.isImportClause(node) ? ["default"] : []);
      }
    }
  }
  return found;
}

function usedNames(importer: ts.SourceFile, module: string): Names {
  const names: Names = new Map();
  const imported = bindings(importer, module);
  imported.forEach((path) => {
    add(names, path);
  });
  for (const node of surfaceOf(importer).nodes) {
    if (ts.isExportDeclaration(node) && moduleOf(node) === module) {
      const clause = node.exportClause;
      for (const one of clause && ts.isNamedExports(clause) ? clause.elements : []) {
        add(names, [(one.propertyName ?? one.name).text]);
      }
    }
    for (const reference of outline(node).references) {
      if (ts.isImportTypeNode(reference) && reference.qualifier && moduleOf(reference) === module) {
        add(
          names,
          namesOf(reference.qualifier).map((name) => name.text),
        );
      } else if (ts.isQualifiedName(reference) || ts.isPropertyAccessExpression(reference)) {
        const [first, ...rest] = namesOf(reference).map((name) => name.text);
        const path = imported.get(first);
        add(names, path ? [...path, ...rest] : []);
      }
    }
  }
  return names;
}

function declare(name: string, path: string, below: Names, prefix: string): string {
  const parameters = PARAMETERS.map((one) => `${one} = unknown`).join(", ");
  const mark = JSON.stringify(MARK + path);
  const inner = [...below].map(([one, names]) => declare(one, `${path}.${one}`, names, "export"));
  return (
    `${prefix} interface ${name}<${parameters}> { ${mark}: [${PARAMETERS.join(", ")}] }\n` +
    (inner.length > 0 ? `${prefix} namespace ${name} {\n${inner.join("")}}\n` : "")
  );
}

/** The name and the text of a file that declares what `importer` takes from `module`. */
export function standIn(importer: ts.SourceFile, module: string, key: string): [string, string] {
  const lines = [...usedNames(importer, module)].map(([name, below], index) => {
    const local = /^[A-Z]\w*$/.test(name) ? name : `_${String(index)}`;
    // `React.FC` is the same type whether React is the default import or the whole module.
    const path = name === "default" ? module : `${module}.${name}`;
    return (
      `${declare(local, path, below, "declare")}declare const ${local}: ${typeOfValue(module, name)};\n` +
      `export { ${local} as ${JSON.stringify(name)} };\n`
    );
  });
  return [`${FOLDER}${encodeURIComponent(module)}/${key}.d.ts`, `${lines.join("")}export {};\n`];
}

/** The module for which a file stands in, if it does. */
export function missingModule(file: ts.SourceFile): string | undefined {
  const { fileName } = file;
  return fileName.startsWith(FOLDER) ? decodeURIComponent(fileName.split("/")[2]) : undefined;
}

/** Whether a member is the one by which a stand-in is told from all other types. */
export function isMark(member: ts.Symbol): boolean {
  return member.name.startsWith(MARK) && missingModuleOf(member) !== undefined;
}

/** The compiler's text about types, less the type arguments that only a stand-in has. */
export function withoutStandInArguments(text: string): string {
  return text.replace(/((?:, )?unknown){5,8}>/g, ">").replaceAll("<>", "");
}

export function spellsMark(code: string): boolean {
  return code.includes(`"${MARK}`);
}

/** The missing module of which a type is one, or extends or includes one. */
export function missingModuleIn(type: ts.Type): string | undefined {
  const mayHaveMark = type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection);
  return missingModuleOf(mayHaveMark ? type.getProperties().find(isMark) : undefined);
}

export function missingModuleOf(symbol: ts.Symbol | undefined): string | undefined {
  const declaration = symbol?.declarations?.at(0);
  return declaration && missingModule(declaration.getSourceFile());
}

/** For a stand-in, the module and the name that it stands for: "wonka.Source". */
export function missingName(symbol: ts.Symbol | undefined): string | undefined {
  if (missingModuleOf(symbol) === undefined) {
    return undefined;
  }
  const members = [...(symbol?.members?.values() ?? [])];
  return members.find(isMark)?.name.slice(MARK.length);
}
