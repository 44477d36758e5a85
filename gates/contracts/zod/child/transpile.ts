// Turns one source file into a CommonJS script, without checking its types. The result is kept by
// content, so the two sides and later runs pay only for what changed.

import crypto from "node:crypto";
import fs from "node:fs";
import { SourceMap, type SourceMapPayload } from "node:module";
import path from "node:path";
import ts from "typescript";

import { KnownFault } from "./fault";

/** A script has no `import.meta`, and cannot declare a `require` of its own as a module can. */
const asScript: ts.TransformerFactory<ts.SourceFile> = (context) => (source) => {
  const declaresRequire = /^(const|let|var)\s+require\b/m.test(source.text);
  const visit = (node: ts.Node): ts.Node => {
    if (ts.isMetaProperty(node) && node.keywordToken === ts.SyntaxKind.ImportKeyword) {
      return ts.factory.createIdentifier("__importMeta");
    }
    if (declaresRequire && ts.isIdentifier(node) && node.text === "require") {
      return ts.factory.createIdentifier("__ownRequire");
    }
    return ts.visitEachChild(node, visit, context);
  };
  const isAffected = declaresRequire || source.text.includes("import.meta");
  return isAffected ? ts.visitEachChild(source, visit, context) : source;
};

export interface SourceFile {
  /** From the root of the repository. */
  name: string;
  text: string;
  settings: ts.CompilerOptions;
}

function compile(source: SourceFile, sourceMap: boolean): ts.TranspileOutput {
  return ts.transpileModule(source.text, {
    // The compiler would write a .mts or .mjs file as an ES module, whatever `module` says.
    fileName: source.name.replace(/\.m([jt]s)$/, ".$1"),
    reportDiagnostics: true,
    transformers: { before: [asScript] },
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
    compilerOptions: {
      module: ts.ModuleKind.CommonJS,
      target: ts.ScriptTarget.ES2022,
      jsx: ts.JsxEmit.ReactJSX,
      experimentalDecorators: source.settings.experimentalDecorators,
      removeComments: true,
      sourceMap,
    },
  });
}

export function transpile(source: SourceFile, cache: string): string {
  const key = [path.extname(source.name), source.settings.experimentalDecorators, source.text];
  const kept = path.join(cache, crypto.createHash("sha256").update(key.join("\n")).digest("hex"));
  if (fs.existsSync(kept)) {
    return fs.readFileSync(kept, "utf8");
  }
  const { outputText, diagnostics } = compile(source, false);
  const error = diagnostics?.find((each) => each.file !== undefined);
  if (error?.file !== undefined) {
    throw new KnownFault({
      file: source.name,
      line: error.file.getLineAndCharacterOfPosition(error.start ?? 0).line + 1,
      cause: `the module does not parse: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`,
      remedy: "correct the syntax",
    });
  }
  const script = outputText.replace(/^#!.*/, "");
  try {
    const draft = `${kept}.${String(process.pid)}`;
    fs.mkdirSync(cache, { recursive: true });
    fs.writeFileSync(draft, script);
    fs.renameSync(draft, kept);
  } catch {
    // A cache that cannot be written only costs time.
  }
  return script;
}

/** The line of the source that a place in its script came from. All three count from 1. */
export function sourceLine(source: SourceFile, line: number, column: number): number | undefined {
  const payload = JSON.parse(compile(source, true).sourceMapText ?? "{}") as SourceMapPayload;
  const entry = new SourceMap(payload).findEntry(line - 1, column - 1);
  return "originalLine" in entry ? entry.originalLine + 1 : undefined;
}
