// Finds the file that an import means, on one side: a sibling's source, a target of the nearest
// tsconfig's `paths`, an installed package, or else a stand-in.

import path from "node:path";
import ts from "typescript";
import type { Package } from "../protocol";
import type { Files } from "./files";
import { Manifests } from "./manifests";
import { standIn } from "./stand_ins";
import { JSX_RUNTIME, surfaceOf } from "./surface";

/** One strict setting for every package, since witnesses are judged as a strict consumer's code. */
export const OPTIONS: ts.CompilerOptions = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.ReactJSX,
  allowImportingTsExtensions: true,
  allowUnreachableCode: true,
  resolveJsonModule: true,
  libReplacement: false,
  types: [],
  lib: ["lib.esnext.d.ts", "lib.dom.d.ts"],
};

/** How the names of the files start that stand for a consumer. */
export const CONSUMER = "semproof-consumer";

interface Project {
  options: ts.CompilerOptions;
  cache: ts.ModuleResolutionCache;
}

export class Resolver {
  /** By file, the file that each of its imports led to. */
  readonly imports = new Map<string, Map<string, string>>();
  /** By stand-in, the module that was not found and the file that imports it. */
  readonly missing = new Map<string, { module: string; importer: string }>();
  readonly manifests: Manifests;
  private readonly entries = new Map<string, string>();
  private readonly projects = new Map<string, Project>();

  constructor(
    private readonly files: Files,
    private readonly packages: Package[],
  ) {
    this.manifests = new Manifests(files, packages);
    for (const entry of packages.flatMap((one) => one.entries).filter((one) => one.file)) {
      const key = (entry.required ? "require " : "") + entry.specifier;
      this.entries.set(key, files.absolute(entry.file));
    }
  }

  /** The name of a file on either side, wherever that side and its node_modules lie. */
  keyOf(name: string): string {
    if (this.files.isOwn(name)) {
      return this.files.relative(name);
    }
    return name.slice(Math.max(0, name.lastIndexOf("/node_modules/")));
  }

  resolve(
    literal: ts.StringLiteralLike,
    importer: ts.SourceFile,
  ): ts.ResolvedModuleFull | undefined {
    const module = literal.text;
    if (
      !importer.isDeclarationFile &&
      !this.isConsumer(importer.fileName) &&
      !surfaceOf(importer).modules.has(module)
    ) {
      return undefined;
    }
    const isRequired = ts.isExternalModuleReference(literal.parent);
    const key = (isRequired ? "require " : "") + module;
    const known = this.imports.get(importer.fileName) ?? new Map<string, string>();
    // The compiler's own import has no place in the text, and no names for a stand-in to declare.
    const isImplicit = literal.pos < 0;
    const meant =
      isImplicit && module === JSX_RUNTIME
        ? `${this.optionsFor(importer.fileName).jsxImportSource ?? "react"}/jsx-runtime`
        : this.manifests.unaliased(module, importer.fileName);
    let name = known.get(key) ?? this.find(meant, importer.fileName, isRequired);
    if (name === undefined && (isImplicit || this.isConsumer(importer.fileName))) {
      return undefined;
    }
    if (name === undefined) {
      const [made, text] = standIn(
        importer,
        module,
        this.keyOf(importer.fileName).replace(/^\//, ""),
      );
      this.files.make(made, text);
      this.missing.set(made, { module, importer: importer.fileName });
      name = made;
    }
    this.imports.set(importer.fileName, known.set(key, name));
    // Without a package id, since the compiler loads one name and version only once.
    const extension = /(\.d)?\.[cm]?tsx?$|\.json$/.exec(name)?.[0] ?? ts.Extension.Ts;
    return { resolvedFileName: name, extension };
  }

  /** The settings under which a file's imports are resolved. */
  optionsFor(importer: string): ts.CompilerOptions {
    return this.projectOf(path.dirname(importer)).options;
  }

  private isConsumer(name: string): boolean {
    return path.basename(name).startsWith(CONSUMER);
  }

  private find(module: string, importer: string, isRequired: boolean): string | undefined {
    const isInstalled =
      !this.files.isOwn(importer) &&
      !this.isConsumer(importer) &&
      importer.includes("/node_modules/");
    const entry =
      (isRequired ? this.entries.get(`require ${module}`) : undefined) ?? this.entries.get(module);
    // A consumer gets to a package only through its entry points.
    if ((entry !== undefined && !isInstalled) || this.isConsumer(importer)) {
      return entry;
    }
    const project = this.projectOf(isInstalled ? "/" : path.dirname(importer));
    const mode =
      isRequired || importer.endsWith(".cts") ? ts.ModuleKind.CommonJS : ts.ModuleKind.ESNext;
    const lookUp = (name: string): string | undefined => {
      const { options, cache } = project;
      const found = ts.resolveModuleName(
        name,
        importer,
        options,
        this.files,
        cache,
        undefined,
        mode,
      );
      const file = found.resolvedModule?.resolvedFileName;
      return file !== undefined && /\.([cm]?tsx?|json)$/.test(file) ? file : undefined;
    };
    // A path into a sibling, such as "lib/dist/open", comes before what a build of it left behind.
    const sibling = this.packages.find((one) => module.startsWith(`${one.name}/`));
    if (sibling && !isInstalled) {
      const rest = module.slice(sibling.name.length + 1);
      const folder = this.files.absolute(sibling.folder);
      const source = rest.replace(/^((dist|lib|es|build|src)\/)?/, "src/");
      return lookUp(path.join(folder, rest)) ?? lookUp(path.join(folder, source)) ?? lookUp(module);
    }
    return lookUp(module);
  }

  private projectOf(folder: string): Project {
    let project = this.projects.get(folder);
    if (project === undefined) {
      const config = path.join(folder, "tsconfig.json");
      if (this.files.isOwn(config) || folder === "/") {
        const options = { ...(folder === "/" ? {} : this.mappingsOf(config)), ...OPTIONS };
        project = { options, cache: ts.createModuleResolutionCache("/", (name) => name, options) };
      } else {
        project = this.projectOf(path.dirname(folder));
      }
      this.projects.set(folder, project);
    }
    return project;
  }

  /** The path of a sibling's file such as "@depot/config/base.json"; any other name stays. */
  private inSibling(name: string): string {
    const sibling = this.packages.find((one) => name.startsWith(`${one.name}/`));
    return sibling
      ? this.files.absolute(path.join(sibling.folder, name.slice(sibling.name.length)))
      : name;
  }

  /** The settings of a tsconfig that bear on the API, over those of its references and of the build's. */
  private mappingsOf(config: string, mayFollow = true): ts.CompilerOptions {
    const { fileExists, readFile } = this.files;
    const host = { fileExists, readFile, useCaseSensitiveFileNames: true, readDirectory: () => [] };
    const json = (ts.readConfigFile(config, readFile).config ?? {}) as {
      extends?: string | string[];
    };
    json.extends = [json.extends]
      .flat()
      .filter((base) => typeof base === "string")
      .map((base) => this.inSibling(base));
    const { options, projectReferences } = ts.parseJsonConfigFileContent(
      json,
      host,
      path.dirname(config),
    );
    const names = [
      "paths",
      "pathsBasePath",
      "baseUrl",
      "rootDirs",
      "customConditions",
      "moduleSuffixes",
      // With these, an `imports` target in dist/ leads to its source.
      "outDir",
      "declarationDir",
      "rootDir",
      "stripInternal",
      "jsxImportSource",
    ];
    const mappings = Object.fromEntries(
      Object.entries(options).filter(([name]) => names.includes(name)),
    );
    const others = [
      ...(projectReferences ?? []).map((reference) => ts.resolveProjectReferencePath(reference)),
      path.join(path.dirname(config), "tsconfig.build.json"),
    ];
    const beside = (mayFollow ? others : [])
      .filter((other) => path.dirname(other) === path.dirname(config) && this.files.isOwn(other))
      .map((other) => this.mappingsOf(other, false));
    return Object.assign({}, ...beside.reverse(), mappings) as ts.CompilerOptions;
  }
}
