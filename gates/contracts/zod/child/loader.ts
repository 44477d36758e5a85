// Runs the repository's modules from source, as CommonJS. Unlike Node's loader of ES modules, that
// forgives `export { SomeType } from`, which only a type checker could tell from a value.

import { isBuiltin } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import vm from "node:vm";
import ts from "typescript";

import { awaitWithin, codeOf, isTimeout, KnownFault, messageOf } from "./fault";
import { Libraries, NeedsImport } from "./libraries";
import { Locator, packageNameOf } from "./locate";
import type { Entry, Fault, Request } from "./protocol";
import { type SourceFile, sourceLine, transpile } from "./transpile";

/** In the scope of each of the repository's functions, and of no library's. */
export const OWN_MARK = "__semproofOwnCode";

type Body = (...parameters: unknown[]) => unknown;

/** Whether a module may use `await` outside its functions. */
type Mode = "" | "async";

function compile(code: string, filename: string, mode: Mode): Body {
  // One line, so that the script keeps its line numbers. The inner function lets a module declare
  // a `__dirname` of its own.
  const prologue =
    `((${OWN_MARK}) => (exports, require, module, __filename, __dirname, __importMeta) => ` +
    `(${mode} function () { void ${OWN_MARK}; `;
  const script = `${prologue}${code}\n}).call(exports))(true)`;
  return vm.runInThisContext(script, { filename, displayErrors: false }) as Body;
}

/** Thrown through the modules that import one which has to be awaited. They are run again later. */
class NeedsAwait extends Error {}

interface Script {
  source: SourceFile;
  code: string;
}

export class Loader {
  readonly libraries: Libraries;
  /** What each module exports, in the order in which they finished loading. */
  readonly finished = new Map<string, unknown>();
  private readonly locator: Locator;
  private readonly scripts = new Map<string, Script>();
  private readonly locations = new Map<string, string | undefined>();
  private readonly modules = new Map<string, { exports: unknown }>();
  /** The modules that are being run, outermost first. After a failure, those that were. */
  private running: string[] = [];
  private hang: KnownFault | undefined;

  constructor(private readonly request: Request) {
    this.libraries = new Libraries(request.installed);
    this.locator = new Locator(request.root, request.packages);
  }

  get files(): string[] {
    return [...this.scripts.keys()];
  }

  fileOf(entry: Entry): string | undefined {
    if (entry.folder === undefined) {
      return entry.file;
    }
    const source = this.locator.sourceOf(path.join(this.request.root, entry.folder), entry.file);
    return source && path.relative(this.request.root, source);
  }

  /** What a module exports. Throws `KnownFault`. */
  async load(file: string, mode: Mode = ""): Promise<unknown> {
    this.prepare(file);
    while (this.hang === undefined) {
      try {
        await awaitWithin(this.request.seconds, () => this.run(file, mode));
        return this.modules.get(file)?.exports;
      } catch (error) {
        const failed = this.running.at(-1) ?? file;
        for (const unfinished of this.running.splice(0)) {
          this.modules.delete(unfinished);
        }
        if (isTimeout(error)) {
          // The next entry point would most likely hang in the same place, so none is tried.
          this.hang = new KnownFault({
            file: failed,
            cause: `the module was still loading after ${String(this.request.seconds)} seconds`,
            remedy: "move the schemas to a module that only defines them, or raise `zod.seconds`",
          });
        } else if (error instanceof NeedsAwait) {
          await this.load(failed, "async");
        } else if (error instanceof NeedsImport) {
          await this.libraries.import(error).catch((refusal: unknown) => {
            throw new KnownFault(this.faultOf(refusal, failed));
          });
        } else {
          throw error instanceof KnownFault ? error : new KnownFault(this.faultOf(error, failed));
        }
      }
    }
    throw this.hang;
  }

  private faultOf(error: unknown, file: string): Fault {
    const cause = messageOf(error).replaceAll(this.request.root + "/", "");
    if (codeOf(error).endsWith("MODULE_NOT_FOUND")) {
      return {
        file,
        cause: `the module needs a package that is not installed: ${cause}`,
        remedy: "install the dependencies first, with `npm ci` or the like",
      };
    }
    const frames = error instanceof Error ? (error.stack ?? "") : "";
    const place = /:(\d+):(\d+)/.exec(frames.split(path.join(this.request.root, file))[1] ?? "");
    const source = this.scripts.get(file)?.source;
    return {
      file,
      line: place && source ? sourceLine(source, Number(place[1]), Number(place[2])) : undefined,
      cause: `the module threw while loading: ${cause}`,
      remedy: "make it load without its environment, or move the schemas to a module that does",
    };
  }

  private locate(specifier: string, importer: string): string | undefined {
    const key = `${path.dirname(importer)}\n${specifier}`;
    if (!this.locations.has(key) && !isBuiltin(specifier)) {
      const found = this.locator.locate(specifier, path.join(this.request.root, importer));
      this.locations.set(key, found && path.relative(this.request.root, found));
    }
    return this.locations.get(key);
  }

  private scriptOf(file: string): Script {
    let script = this.scripts.get(file);
    if (script === undefined) {
      const whole = path.join(this.request.root, file);
      // The compiler's reader also knows byte order marks and UTF-16.
      const text = ts.sys.readFile(whole) ?? "";
      const source = { name: file, text, settings: this.locator.settingsOf(path.dirname(whole)) };
      const code = file.endsWith(".json")
        ? `module.exports = JSON.parse(${JSON.stringify(text)});`
        : transpile(source, this.request.cache);
      script = { source, code };
      this.scripts.set(file, script);
    }
    return script;
  }

  /** Transpiles all that a module plainly imports, so that the time limit is on its code alone. */
  private prepare(entry: string): void {
    const reached = new Set([entry]);
    for (const file of reached) {
      try {
        for (const [, specifier] of this.scriptOf(file).code.matchAll(/\brequire\("(.+?)"\)/g)) {
          reached.add(this.locate(specifier, file) ?? entry);
        }
      } catch {
        // It fails again if it is really loaded.
      }
    }
  }

  private require(specifier: string, importer: string): unknown {
    const file = this.locate(specifier, importer);
    if (file !== undefined) {
      void this.run(file, "");
      return this.modules.get(file)?.exports;
    }
    if (/^[./#]/.test(specifier) || this.locator.isSibling(specifier)) {
      throw new KnownFault({
        file: importer,
        cause: `the module imports "${specifier}", for which the repository has no script`,
        remedy: this.locator.isSibling(specifier)
          ? `give ${packageNameOf(specifier)} a \`source\` condition, or \`rootDir\` and \`outDir\``
          : "correct the import, or commit the file if it is generated",
      });
    }
    return this.libraries.require(specifier, importer);
  }

  /** Runs a module, unless that has begun already. Only in the mode "async" is there a promise. */
  private run(file: string, mode: Mode): Promise<void> | undefined {
    if (this.modules.has(file)) {
      return undefined;
    }
    const module = { exports: {} };
    const depth = this.running.push(file);
    this.modules.set(file, module);
    const filename = path.join(this.request.root, file);
    const dirname = path.dirname(filename);
    const { code } = this.scriptOf(file);
    let body: Body;
    try {
      body = compile(code, filename, mode);
    } catch {
      // If it was not `await` that failed, this throws the same error again.
      compile(code, filename, "async");
      throw new NeedsAwait();
    }
    const meta = { url: pathToFileURL(filename).href, filename, dirname, env: {} };
    const require = (specifier: string): unknown => this.require(specifier, file);
    const result = body(module.exports, require, module, filename, dirname, meta);
    const finish = (): void => {
      this.running.length = depth - 1;
      this.finished.set(file, module.exports);
    };
    if (mode === "async") {
      return Promise.resolve(result).then(finish);
    }
    finish();
    return undefined;
  }
}
