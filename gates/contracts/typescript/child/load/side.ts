// One side of a comparison: a program that holds its packages and nothing of the other side. Types
// are worked out only when asked for, and nothing is emitted.

import path from "node:path";
import ts from "typescript";
import { impersonate, syntaxErrors, typeErrors } from "../internals";
import type { Entry, Package, Place } from "../protocol";
import { BROWSER_LIBRARY, browserLibraryFor } from "./browser";
import { type Files, LIBRARY_FOLDER, parse } from "./files";
import { CONSUMER, OPTIONS, Resolver } from "./resolver";
import { withoutStandInArguments } from "./stand_ins";

const MAX_SHOWN_LINE = 200;

/** The line with which a consumer gets an entry point under the name `api`. */
export function importLine(specifier: string, required: boolean): string {
  const name = JSON.stringify(specifier);
  return required ? `import api = require(${name});` : `import * as api from ${name};`;
}

/** Where a finding about a node points: at its name, if it has one. */
export function startOf(node: ts.Node): number {
  return ts.isSourceFile(node) ? 0 : ((node as ts.NamedDeclaration).name ?? node).getStart();
}

export class Side {
  program: ts.Program;
  readonly resolver: Resolver;
  private readonly consumer: string;
  private readonly verdicts = new Map<string, string[]>();
  private readonly nodeTypes: string[];
  private browser = "";
  private scratchFiles = 0;

  constructor(
    readonly files: Files,
    readonly workspace: Package[],
    entries: Entry[],
    /** See ambient.ts. */
    readonly ambient: string[],
  ) {
    this.resolver = new Resolver(files, workspace);
    this.consumer = files.absolute(`${CONSUMER}.ts`);
    const imports = entries.flatMap(({ specifier }, index) => [
      `export * as m${String(index)} from ${JSON.stringify(specifier)};`,
      `export import r${String(index)} = require(${JSON.stringify(specifier)});`,
    ]);
    files.make(this.consumer, imports.join("\n"));
    const hasNodeTypes = ts.resolveTypeReferenceDirective("node", this.consumer, OPTIONS, files);
    const nodeTypes = hasNodeTypes.resolvedTypeReferenceDirective?.resolvedFileName;
    this.nodeTypes = nodeTypes === undefined ? [] : [nodeTypes];
    this.program = this.programOf([this.consumer, ...ambient]);
  }

  /** The two sides of a comparison, with one and the same part of the browser's library. */
  static pair(before: Side, after: Side): [Side, Side] {
    const files = [before, after].flatMap((side) => side.program.getSourceFiles());
    const library = browserLibraryFor(
      new Set(files.filter((file) => !file.fileName.startsWith(LIBRARY_FOLDER))),
    );
    for (const side of library ? [before, after] : []) {
      side.browser = library;
      side.program = side.programOf([side.consumer, ...side.ambient]);
    }
    return [before, after];
  }

  get checker(): ts.TypeChecker {
    return this.program.getTypeChecker();
  }

  /** The compiler's errors in a consumer's module. */
  errorsIn(program: string): string[] {
    let errors = this.verdicts.get(program);
    if (errors === undefined) {
      const file = this.scratch(program);
      errors = [...syntaxErrors(file), ...typeErrors(this.checker, file)].map((error) =>
        this.describe(error),
      );
      this.verdicts.set(program, errors);
    }
    return errors;
  }

  /** The same for a module that adds to others, or that must not see the siblings' globals. */
  errorsInOwnProgram(text: string): string[] {
    const name = this.files.absolute(`${CONSUMER}-${String(this.scratchFiles++)}.ts`);
    this.files.make(name, text);
    const program = this.programOf([name]);
    return program
      .getSemanticDiagnostics(program.getSourceFile(name))
      .map((error) => this.describe(error));
  }

  /** The type of the variable `name` in a consumer's module. */
  typeIn(program: string, name: string): ts.Type | undefined {
    const find = (node: ts.Node): ts.Node | undefined =>
      ts.isVariableDeclaration(node) && node.name.getText() === name
        ? node.name
        : ts.forEachChild(node, find);
    const variable = find(this.scratch(program));
    return variable && this.checker.getTypeAtLocation(variable);
  }

  isOwn(node: ts.Node): boolean {
    return this.files.isOwn(node.getSourceFile().fileName);
  }

  /** The file, and all that it imports directly or not. */
  closure(start: ts.SourceFile): ts.SourceFile[] {
    const names = new Set([start.fileName]);
    for (const name of names) {
      this.resolver.imports.get(name)?.forEach((imported) => names.add(imported));
      for (const { fileName } of this.program.getSourceFile(name)?.referencedFiles ?? []) {
        names.add(path.resolve(path.dirname(name), fileName));
      }
    }
    return [...names].flatMap((name) => this.program.getSourceFile(name) ?? []);
  }

  placeAt(file: ts.SourceFile, position: number): Place {
    const { line, character } = file.getLineAndCharacterOfPosition(position);
    const text = file.text.slice(position - character, file.getLineEndOfPosition(position));
    return {
      file: this.files.relative(file.fileName),
      line: line + 1,
      column: Array.from(text.slice(0, character)).length + 1,
      source: text.length > MAX_SHOWN_LINE ? "" : text,
    };
  }

  private programOf(roots: string[]): ts.Program {
    return ts.createProgram([...roots, ...this.nodeTypes], OPTIONS, this.host());
  }

  private describe({ code, messageText }: ts.Diagnostic): string {
    const text = withoutStandInArguments(ts.flattenDiagnosticMessageText(messageText, "\n"));
    // The compiler writes a path's other characters as `\u00E9`.
    const plain = text.replace(/\\u([0-9A-F]{4})/g, (_, code: string) =>
      String.fromCharCode(Number.parseInt(code, 16)),
    );
    return `TS${String(code)}: ${plain.replaceAll(`"${this.files.root}/`, '"')}`;
  }

  private scratch(program: string): ts.SourceFile {
    // The checker files errors under a file's name, so each needs its own.
    const name = this.files.absolute(`${CONSUMER}-${String(this.scratchFiles++)}.ts`);
    const file = ts.createSourceFile(name, program, ts.ScriptTarget.ESNext, true);
    impersonate(file, this.program.getSourceFile(this.consumer) ?? file, OPTIONS);
    return file;
  }

  private host(): ts.CompilerHost {
    const { fileExists, directoryExists, readFile, realpath } = this.files;
    return {
      fileExists,
      directoryExists,
      readFile,
      realpath,
      getSourceFile: (name) =>
        name === BROWSER_LIBRARY ? parse(name, this.browser) : this.files.source(name),
      getDefaultLibFileName: (options) =>
        path.join(LIBRARY_FOLDER, ts.getDefaultLibFileName(options)),
      getCurrentDirectory: () => this.files.root,
      getCanonicalFileName: (name) => name,
      useCaseSensitiveFileNames: () => true,
      getNewLine: () => "\n",
      writeFile: () => undefined,
      resolveModuleNameLiterals: (literals, _name, _reference, _options, importer) =>
        literals.map((literal) => ({ resolvedModule: this.resolver.resolve(literal, importer) })),
    };
  }
}
