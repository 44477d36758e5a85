// What the package.json files above a source say of the modules that it imports.

import { isBuiltin } from "node:module";
import path from "node:path";
import ts from "typescript";
import type { Package } from "../protocol";
import type { Files } from "./files";

const FIELDS = ["dependencies", "peerDependencies", "optionalDependencies", "devDependencies"];

/** From "@depot/client/admin" to "@depot/client". */
export function packageName(module: string): string {
  return module.split("/", module.startsWith("@") ? 2 : 1).join("/");
}

export class Manifests {
  private readonly known = new Map<string, Map<string, string>>();

  constructor(
    private readonly files: Files,
    private readonly packages: Package[],
  ) {}

  /** The module under its package's own name, where a dependency is `"old": "workspace:new@*"`. */
  unaliased(module: string, importer: string): string {
    const name = packageName(module);
    const range = this.dependenciesIn(path.dirname(importer)).get(name) ?? "";
    const real = /^workspace:(@?[^@]+)@/.exec(range)?.[1];
    return real === undefined ? module : real + module.slice(name.length);
  }

  /** Whether a module is no package that the workspace has, and so may be a bundler's name for a file. */
  mayBeAlias(module: string): boolean {
    const name = packageName(module);
    const isPackage = this.packages
      .map(({ folder }) => this.dependenciesIn(this.files.absolute(folder)))
      .some((declared) => declared.has(name) || declared.has(`@types/${name}`));
    return !isPackage && !isBuiltin(module) && !module.startsWith(".") && !module.includes(":");
  }

  private dependenciesIn(folder: string): Map<string, string> {
    let found = this.known.get(folder);
    if (found === undefined) {
      const file = path.join(folder, "package.json");
      const manifest = (
        this.files.isOwn(file) ? ts.readConfigFile(file, this.files.readFile).config : undefined
      ) as Record<string, Record<string, string> | undefined> | undefined;
      found = new Map([
        ...(folder === "/" ? [] : this.dependenciesIn(path.dirname(folder))),
        ...FIELDS.flatMap((field) => Object.entries(manifest?.[field] ?? {})),
      ]);
      this.known.set(folder, found);
    }
    return found;
  }
}
