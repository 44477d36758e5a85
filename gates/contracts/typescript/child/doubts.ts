// What may be a break although the walk cannot come upon it.

import ts from "typescript";
import { syntaxErrors } from "./internals";
import type { Api, Module } from "./load/api";
import { startOf } from "./load/side";
import { isInternal, isTagged } from "./load/tags";
import type { Doubt, Place } from "./protocol";
import type { Scope } from "./scope";

function doubtAt(place: Place, { entry }: Module, cause: Doubt["cause"], detail: string): Doubt {
  const { specifier, required } = entry;
  const nothing = { export: "", path: "", declaration: "", before: "", after: "" };
  return { ...nothing, specifier, required, place, direction: "break", cause, detail };
}

/** The first syntax error of each changed file that the package reaches. */
export function syntaxDoubts(apis: [before: Api, after: Api]): Doubt[] {
  const doubts = new Map<ts.SourceFile, Doubt>();
  for (const [index, api] of apis.entries()) {
    const other = apis[1 - index].side;
    for (const module of api.modules.values()) {
      for (const file of api.filesOf(module)) {
        const error = syntaxErrors(file).at(0);
        const twin = other.files.absolute(api.side.files.relative(file.fileName));
        if (error && other.program.getSourceFile(twin)?.text !== file.text) {
          const message = ts.flattenDiagnosticMessageText(error.messageText, " ");
          const detail = message.replace(/\.$/, "") + (index === 0 ? ", before the change" : "");
          doubts.set(file, doubtAt(api.side.placeAt(file, error.start), module, "syntax", detail));
        }
      }
    }
  }
  return [...doubts.values()];
}

/** An import such as "@/cart" that leads nowhere may mean one of the `unreached` files, which changed. */
export function aliasDoubts(api: Api, scope: Scope, unreached: string[]): Doubt[] {
  const { side } = api;
  const { manifests, missing } = side.resolver;
  for (const module of unreached.length > 0 ? api.modules.values() : []) {
    const alias = side
      .closure(module.file)
      .flatMap(({ fileName }) => missing.get(fileName) ?? [])
      .find(
        ({ module: name, importer }) => side.files.isOwn(importer) && manifests.mayBeAlias(name),
      );
    if (alias) {
      // Only now are they parsed: a published package often has all its sources beside it.
      return unreached
        .filter((file) => scope.showsAChange(file))
        .map((file) =>
          doubtAt({ file, line: 1, column: 1, source: "" }, module, "alias", alias.module),
        );
    }
  }
  return [];
}

/** With `stripInternal`, the build leaves out an export or a member that gains the tag `@internal`. */
export function strippedDoubts(before: Api, after: Api): Doubt[] {
  const doubts = new Map<ts.Node, Doubt>();
  const isStripped = (node: ts.Node): boolean => {
    const { fileName, isDeclarationFile } = node.getSourceFile();
    return (
      !isDeclarationFile &&
      after.side.isOwn(node) &&
      after.side.resolver.optionsFor(fileName).stripInternal === true &&
      isTagged(node, ["internal"])
    );
  };
  for (const { id, name, module, symbol } of after.exports.values()) {
    const old = before.exports.get(id)?.symbol;
    const members = [...(symbol.members ?? [])].map(([key, now]) => ({
      path: `${name}.${now.name}`,
      was: old?.members?.get(key),
      now,
    }));
    const isPublic = (one: ts.Symbol | undefined): boolean =>
      one?.declarations?.some(isInternal) === false;
    for (const { path, was, now } of [{ path: name, was: old, now: symbol }, ...members]) {
      const node = now.declarations?.find(isStripped);
      if (node && isPublic(old) && isPublic(was) && !doubts.has(node)) {
        const place = after.side.placeAt(node.getSourceFile(), startOf(node));
        const doubt = doubtAt(place, module, "stripped", "");
        doubts.set(node, { ...doubt, export: name, path, declaration: name });
      }
    }
  }
  return [...doubts.values()];
}
