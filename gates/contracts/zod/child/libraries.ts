// The installed packages. A copy of a side has no node_modules, so they are looked for from the
// same place in the work tree, and both sides get the same versions.

import Module, { createRequire, isBuiltin } from "node:module";
import path from "node:path";

import { codeOf } from "./fault";
import { packageNameOf } from "./locate";

/** Thrown through the repository's code when a package can only be loaded asynchronously. */
export class NeedsImport extends Error {
  constructor(
    readonly specifier: string,
    readonly importer: string,
  ) {
    super(`${specifier} is an ES module`);
  }
}

const IMPORT_ONLY = new Set([
  "ERR_REQUIRE_ESM",
  "ERR_REQUIRE_ASYNC_MODULE",
  "ERR_PACKAGE_PATH_NOT_EXPORTED",
]);

export function isObject(value: unknown): value is Record<PropertyKey, unknown> {
  return typeof value === "function" || (typeof value === "object" && value !== null);
}

export class Libraries {
  readonly loaded = new Set<string>();
  /** What packages export, by a name that is the same on both sides: "zod#z". */
  readonly names = new Map<unknown, string>([
    [globalThis, "globalThis"],
    [process, "process"],
    [console, "console"],
  ]);
  private readonly imported = new Map<string, unknown>();

  constructor(private readonly installed: string) {}

  /** `importer` is a path from the root. */
  require(specifier: string, importer: string): unknown {
    const key = `${path.dirname(importer)}\n${specifier}`;
    let exports = this.imported.get(key);
    try {
      exports ??= createRequire(path.join(this.installed, importer))(specifier);
    } catch (error) {
      throw IMPORT_ONLY.has(codeOf(error)) ? new NeedsImport(specifier, importer) : error;
    }
    this.register(specifier, exports);
    return exports;
  }

  /** Loads what `require` could not, so that it can the next time. */
  async import({ specifier, importer }: NeedsImport): Promise<void> {
    // `import()` looks for packages from the module that it stands in, so one is made up there.
    const file = path.join(this.installed, importer) + ".cjs";
    const standIn = new Module(file) as Module & { _compile(code: string, file: string): void };
    standIn._compile("module.exports = (specifier) => import(specifier);", file);
    const namespace = await (standIn.exports as (specifier: string) => Promise<object>)(specifier);
    this.imported.set(`${path.dirname(importer)}\n${specifier}`, {
      ...namespace,
      __esModule: true,
    });
  }

  private register(specifier: string, exports: unknown): void {
    if (!isBuiltin(specifier)) {
      this.loaded.add(packageNameOf(specifier));
    }
    if (!isObject(exports) || this.names.has(exports)) {
      return;
    }
    const name = specifier.replace(/^node:/, "");
    this.names.set(exports, name);
    for (const key of Object.keys(exports)) {
      try {
        if (isObject(exports[key]) && !this.names.has(exports[key])) {
          this.names.set(exports[key], `${name}#${key}`);
        }
      } catch {
        // A getter that throws exports nothing.
      }
    }
  }
}
