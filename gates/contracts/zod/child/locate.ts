// Finds the source file that an import means. Nothing is built, so an import of a workspace's
// package, or an entry point such as dist/index.js, has to be traced back to its source.

import path from "node:path";
import ts from "typescript";

import type { Package } from "./protocol";

const SOURCE_ENDINGS = [".ts", ".tsx", ".mts", ".cts"];
const SCRIPT_ENDINGS = [".js", ".jsx", ".mjs", ".cjs"];

function isFile(file: string): boolean {
  return ts.sys.fileExists(file);
}

/** "a/b" for "a/b.js" and for "a/b.d.ts". */
function stemOf(file: string): string {
  return file.replace(/(\.d)?\.[cm]?[jt]sx?$/, "");
}

function withEnding(stem: string, endings: string[]): string | undefined {
  return [stem, path.join(stem, "index")]
    .flatMap((each) => endings.map((ending) => each + ending))
    .find(isFile);
}

/** "@scope/name" for "@scope/name/deep". */
export function packageNameOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

/** The target that `subpath` leads to. semproof lists the entries with the most specific first. */
function targetIn(sibling: Package, subpath: string): string | undefined {
  for (const { key, target } of sibling.entries) {
    if (key === subpath) {
      return target;
    }
    const [prefix, suffix] = key.split("*");
    if (key.includes("*") && subpath.startsWith(prefix) && subpath.endsWith(suffix)) {
      const star = subpath.slice(prefix.length, subpath.length - suffix.length);
      return target.replaceAll("*", () => star);
    }
  }
  return undefined;
}

export class Locator {
  private readonly settings = new Map<string, ts.CompilerOptions>();
  private readonly packages: Map<string, Package>;

  constructor(
    private readonly root: string,
    packages: Package[],
  ) {
    this.packages = new Map(packages.map((each) => [each.name, each]));
  }

  /** The options of the nearest tsconfig.json. What it extends from node_modules is left out. */
  settingsOf(folder: string): ts.CompilerOptions {
    let settings = this.settings.get(folder);
    if (settings === undefined) {
      const file = path.join(folder, "tsconfig.json");
      if (isFile(file)) {
        const host = {
          ...ts.sys,
          readDirectory: () => [],
          onUnRecoverableConfigFileDiagnostic: () => undefined,
        };
        settings = ts.getParsedCommandLineOfConfigFile(file, {}, host)?.options;
      }
      settings ??= folder.length > this.root.length ? this.settingsOf(path.dirname(folder)) : {};
      this.settings.set(folder, settings);
    }
    return settings;
  }

  /** The source of `target`, which the package.json in `folder` names. */
  sourceOf(folder: string, target: string): string | undefined {
    const named = path.join(folder, target);
    const { outDir, rootDir } = this.settingsOf(folder);
    const stems = [stemOf(named)];
    if (outDir !== undefined && rootDir !== undefined) {
      stems.push(path.join(rootDir, path.relative(outDir, stems[0])));
    }
    // dist/esm/data/index.js may come from src/esm/data/index.ts or src/data/index.ts. The folders
    // of formats are known by name, or a missing src/data would be taken for src/index.ts.
    const segments = stemOf(path.normalize(target)).split("/");
    for (let skipped = 0; skipped < segments.length; skipped++) {
      if (skipped > 1 && !/^(esm?|cjs|mjs|commonjs|module|node|src)$/.test(segments[skipped - 1])) {
        break;
      }
      const rest = segments.slice(skipped);
      stems.push(path.join(folder, "src", ...rest), path.join(folder, ...rest));
    }
    const first = (endings: string[]): string | undefined =>
      stems.map((stem) => withEnding(stem, endings)).find((file) => file !== undefined);
    return first(SOURCE_ENDINGS) ?? (isFile(named) ? named : first(SCRIPT_ENDINGS));
  }

  isSibling(specifier: string): boolean {
    return this.packages.has(packageNameOf(specifier));
  }

  /** Nothing if `specifier` leads to no file of the repository. */
  locate(specifier: string, importer: string): string | undefined {
    const sibling = this.packages.get(packageNameOf(specifier));
    if (sibling !== undefined) {
      const target = targetIn(sibling, "." + specifier.slice(sibling.name.length));
      const source = target && this.sourceOf(path.join(this.root, sibling.folder), target);
      if (source) {
        return source;
      }
    }
    // The compiler knows `paths`, `baseUrl`, `#imports`, and that "./a.js" means a.ts.
    const options = {
      ...this.settingsOf(path.dirname(importer)),
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      module: ts.ModuleKind.Preserve,
      allowJs: true,
      resolveJsonModule: true,
    };
    const host = {
      fileExists: (file: string) =>
        file.startsWith(this.root) &&
        !/\/node_modules\/|\.d\.[cm]?ts$/.test(file.slice(this.root.length)) &&
        isFile(file),
      readFile: (file: string) => ts.sys.readFile(file),
    };
    const found = ts.resolveModuleName(specifier, importer, options, host).resolvedModule;
    return found?.resolvedFileName;
  }
}
