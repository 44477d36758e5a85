// Which packages a change can have touched, found without building a program. Most edits change
// only the bodies of functions, and most packages do not use what their siblings changed.

import path from "node:path";
import ts from "typescript";
import { syntaxErrors } from "./internals";
import type { Files } from "./load/files";
import { packageName } from "./load/manifests";
import { holds, ownerOf } from "./load/owners";
import { Resolver } from "./load/resolver";
import { surfaceText } from "./load/surface";
import type { Package, Request } from "./protocol";

/** Each `import` and `export` with a module: the names between, and the module. */
const IMPORTS =
  /\b(?:import|export)\s*((?:[^;'"()/]|\/\/.*\r?\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*?)\s*(?:from\s*|\(\s*)?['"]([^'"\n]+)['"]/g;

/** Each `@internal`, with the start of what it tags. */
const INTERNAL_TAGS = /@internal\b[^]*?\*\/\s*[\w ]*/g;

/** The settings of a tsconfig that decide which file an import means. */
function mappingsIn(files: Files, file: string): string {
  const { config } = ts.readConfigFile(files.absolute(file), files.readFile) as {
    config?: { extends?: unknown; compilerOptions?: Record<string, unknown> };
  };
  const { paths, baseUrl, rootDirs, customConditions } = config?.compilerOptions ?? {};
  return JSON.stringify([config?.extends, paths, baseUrl, rootDirs, customConditions]);
}

interface Import {
  /** A sibling's name, or a path from the root. */
  target: string;
  /** Undefined if it may take any name. */
  names: string[] | undefined;
  /** Whether it goes round the sibling's entry points, as "core/src/types" does. */
  isDeep: boolean;
}

export class Scope {
  private readonly showing: string[];
  private readonly changed: string[];
  private readonly resolver: Resolver;
  private readonly imports = new Map<string, Import[]>();

  constructor(
    private readonly request: Request,
    private readonly before: Files,
    private readonly after: Files,
  ) {
    this.resolver = new Resolver(after, request.after.packages);
    this.changed = Object.keys({ ...request.before.files, ...request.after.files });
    this.showing = this.hasTwoPlaces()
      ? []
      : this.changed.filter((file) => this.showsAChange(file));
  }

  /** The changed sources of a package. */
  changesOf(name: string): string[] {
    return this.changed.filter(
      (file) => !file.endsWith(".json") && this.ownerOf(file)?.name === name,
    );
  }

  /** Whether the package changed, or something that it uses and that is not compared itself. */
  hasChanged(before: Package, after: Package): boolean {
    if (this.hasTwoPlaces() || JSON.stringify(before.entries) !== JSON.stringify(after.entries)) {
      return true;
    }
    return this.showing.some((file) => {
      const owner = this.ownerOf(file);
      if (owner?.name === after.name || (file.endsWith(".json") && owner === undefined)) {
        return true;
      }
      return (
        !this.request.compare.includes(owner?.name ?? "") &&
        this.reaches(after, owner?.name ?? file, new Set())
      );
    });
  }

  /** Whether a package imports one of these names from a sibling, or a private package that it uses does. */
  uses(user: Package, sibling: string, changed: Set<string>): boolean {
    return this.importsOf(user).some(({ target, names }) =>
      target === sibling
        ? !user.peers.includes(sibling) && (names?.some((name) => changed.has(name)) ?? true)
        : !this.request.compare.includes(target) &&
          this.reaches(this.named(target), sibling, new Set([user.name])),
    );
  }

  /** Whether a package imports files of a sibling that the sibling's own comparison need not reach. */
  reachesInto(user: Package, sibling: string): boolean {
    return this.importsOf(user).some(({ target, isDeep }) => isDeep && target === sibling);
  }

  private isEntry(importer: string, module: string): boolean {
    const meant = this.resolver.manifests.unaliased(module, this.after.absolute(importer));
    const entries = this.named(packageName(meant))?.entries ?? [];
    return entries.some(({ specifier }) => specifier === meant);
  }

  /** Two folders each have their own node_modules, which the request says nothing of. */
  private hasTwoPlaces(): boolean {
    const { before, after } = this.request;
    return before.root !== after.root || before.isOnDisk || after.isOnDisk;
  }

  /** Whether other files could tell a changed file's two versions apart by their types. */
  showsAChange(file: string): boolean {
    if (file.endsWith(".json")) {
      // What a package.json says of entry points is in the request.
      return path.basename(file).startsWith("tsconfig")
        ? mappingsIn(this.before, file) !== mappingsIn(this.after, file)
        : !file.endsWith("package.json");
    }
    const [before, after] = [this.before, this.after].map((side) =>
      side.source(side.absolute(file)),
    );
    if (!before || !after) {
      return true;
    }
    const tags = ({ text }: ts.SourceFile): string => text.match(INTERNAL_TAGS)?.join() ?? "";
    return (
      before.text !== after.text &&
      ([before, after].some((one) => syntaxErrors(one).length > 0) ||
        tags(before) !== tags(after) ||
        surfaceText(before) !== surfaceText(after))
    );
  }

  private named(name: string): Package | undefined {
    return this.request.after.packages.find((one) => one.name === name);
  }

  private ownerOf(file: string): Package | undefined {
    const owner = ownerOf([...this.request.after.packages, ...this.request.before.packages], file);
    // The root of a workspace only holds what is left over.
    return owner?.folder === "" && !this.request.compare.includes(owner.name) ? undefined : owner;
  }

  private reaches(user: Package | undefined, wanted: string, seen: Set<string>): boolean {
    if (user === undefined || seen.has(user.name)) {
      return false;
    }
    seen.add(user.name);
    return this.importsOf(user).some(
      ({ target }) =>
        target === wanted ||
        wanted.startsWith(`${target}/`) ||
        this.reaches(this.named(target), wanted, seen),
    );
  }

  /** What the package takes from outside its folder, going by the text of its files. */
  private importsOf(user: Package): Import[] {
    let found = this.imports.get(user.name);
    if (found === undefined) {
      found = [];
      for (const file of this.after.listed.filter(
        (one) => holds(user.folder, one) && !one.endsWith(".json"),
      )) {
        for (const [, clause, module] of (
          this.after.readFile(this.after.absolute(file)) ?? ""
        ).matchAll(IMPORTS)) {
          const names = /^(type\s*)?\{/.test(clause) ? clause.split(/[^\w$]+/) : undefined;
          found.push(
            ...this.targetsOf(file, module)
              .filter((target) => target !== user.name)
              .map((target) => ({ target, names, isDeep: !this.isEntry(file, module) })),
          );
        }
      }
      this.imports.set(user.name, found);
    }
    return found;
  }

  /** A path stands for its top folder, since the file there may import its neighbours. */
  private targetsOf(importer: string, module: string): string[] {
    const meant = this.resolver.manifests.unaliased(module, this.after.absolute(importer));
    const sibling = this.named(packageName(meant));
    if (sibling) {
      return [sibling.name];
    }
    const files = module.startsWith(".")
      ? [path.join(path.dirname(importer), module)]
      : this.mapped(importer, module);
    return files.map((file) => this.ownerOf(`${file}/`)?.name ?? file.split("/")[0]);
  }

  /** Where the tsconfig's `paths` lead a module. */
  private mapped(importer: string, module: string): string[] {
    const options = this.resolver.optionsFor(this.after.absolute(importer));
    const { paths = {} } = options;
    const base =
      ["baseUrl", "pathsBasePath"]
        .map((name) => options[name])
        .find((folder) => typeof folder === "string") ?? this.after.root;
    return Object.entries(paths)
      .filter(([pattern]) =>
        pattern.includes("*") ? module.startsWith(pattern.split("*")[0]) : module === pattern,
      )
      .flatMap(([, targets]) =>
        targets.map((target) => this.after.relative(path.resolve(base, target))),
      );
  }
}
