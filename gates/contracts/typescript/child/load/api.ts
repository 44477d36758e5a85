// The names that one side of a package offers: its exports, what its namespaces hold, and its globals.

import ts from "typescript";
import { localsOf, moduleValue, symbolOf } from "../internals";
import type { Entry, Package } from "../protocol";
import { type Digests, resolved } from "./digests";
import { outline } from "./outline";
import { ownerOf } from "./owners";
import { isRepeated, positionIn } from "./repeats";
import { importLine, type Side, startOf } from "./side";
import { missingModule } from "./stand_ins";
import { declaredBy, moduleOf } from "./surface";

/** Namespaces that hold each other end here. */
const MAX_NESTING = 6;

/** The name of what `require` returns. */
export const WHOLE_MODULE = "export =";

export interface Module {
  /** The same on both sides. */
  id: string;
  entry: Entry;
  file: ts.SourceFile;
  /** What a consumer writes to get it as `api`. */
  header: string;
}

export interface Export {
  /** The same on both sides. */
  id: string;
  /** The `id` of the namespace or module that holds it. */
  holder: string;
  module: Module;
  /** For people: "fs.read". */
  name: string;
  /** For a consumer: "api.fs.read". */
  code: string;
  symbol: ts.Symbol;
  /** Where it is exported, which may be a re-export. */
  alias: ts.Symbol;
  isValue: boolean;
  isType: boolean;
}

/** Whether an export is a global, or is added to another package's module. Others may add to it too. */
export function isShared({ id }: Pick<Export, "id">): boolean {
  return id.startsWith("global ") || id.startsWith("import(");
}

export function isIdentifier(name: string): boolean {
  return /^[A-Za-z_$][\w$]*$/.test(name);
}

export function accessor(name: string): string {
  return isIdentifier(name) ? `.${name}` : `[${JSON.stringify(name)}]`;
}

export class Api {
  readonly checker: ts.TypeChecker;
  readonly modules = new Map<string, Module>();
  readonly exports = new Map<string, Export>();
  private readonly bySymbol = new Map<ts.Symbol, Export[]>();
  private readonly peerFiles = new Map<string, boolean>();

  constructor(
    readonly side: Side,
    readonly digests: Digests,
    readonly description: Package,
    other: Package,
  ) {
    this.checker = side.checker;
    // If only the other side has separate types for `require`, this side's one file serves both.
    const isLacking = ({ specifier, required }: Entry): boolean =>
      required && !description.entries.some((one) => one.required && one.specifier === specifier);
    const shared = other.entries
      .filter(isLacking)
      .flatMap(({ specifier }) =>
        description.entries
          .filter((one) => one.specifier === specifier)
          .map((one) => ({ ...one, required: true })),
      );
    for (const entry of [...description.entries, ...shared]) {
      const file = side.program.getSourceFile(side.files.absolute(entry.file));
      if (file) {
        this.addEntry(entry, file);
      } else if (entry.file) {
        throw new Error(`the entry point ${entry.file} was not loaded`);
      }
    }
  }

  /** The names under which a symbol is exported. */
  namesOf(symbol: ts.Symbol | undefined): Export[] {
    return (symbol && this.bySymbol.get(symbol)) ?? [];
  }

  /**
   * Which copy of a repeated node an export means: the one in its own declaration, or in one that it
   * names, as `z.infer<typeof Order>` does.
   */
  copyFor(id: string, node: ts.Node): { declaration: ts.Node; position: number } | undefined {
    const own = (isRepeated(node) ? this.exports.get(id)?.symbol.declarations : undefined) ?? [];
    const named = own
      .flatMap((one) => outline(one).references)
      .flatMap((one) => this.digests.targetOf(one)[0]?.declarations ?? []);
    for (const declaration of [...own, ...named]) {
      const position = positionIn(declaration, node, startOf(node));
      if (position !== undefined) {
        return { declaration, position };
      }
    }
    return undefined;
  }

  /** Whether a symbol is a generic type that the repository declares. */
  isOwnGeneric(symbol: ts.Symbol | undefined): boolean {
    const declaration = symbol?.declarations?.at(0);
    return (
      !!declaration &&
      "typeParameters" in declaration &&
      !!declaration.typeParameters &&
      !ts.isFunctionLike(declaration) &&
      this.side.isOwn(declaration)
    );
  }

  /** Whether a path from the root lies in one of the package's peers. */
  belongsToPeer(file: string): boolean {
    const belongs =
      this.peerFiles.get(file) ??
      this.description.peers.includes(ownerOf(this.side.workspace, file)?.name ?? "");
    this.peerFiles.set(file, belongs);
    return belongs;
  }

  isFromPeer(symbol: ts.Symbol): boolean {
    const declaration = symbol.declarations?.at(0);
    return (
      !!declaration &&
      this.side.isOwn(declaration) &&
      this.belongsToPeer(this.side.files.relative(declaration.getSourceFile().fileName))
    );
  }

  /** The declarations of a shared export that are this package's doing. */
  partsOf({ symbol, module }: Export): ts.Declaration[] {
    const files = new Set(this.filesOf(module));
    return (symbol.declarations ?? []).filter((one) => files.has(one.getSourceFile()));
  }

  /** The files of the repository that an entry point reaches. */
  filesOf(module: Module): ts.SourceFile[] {
    return this.side.closure(module.file).filter((file) => this.side.isOwn(file));
  }

  /** The paths of the files that the entry points reach, or that declare globals for them. */
  reachedFiles(): string[] {
    const files = [...this.modules.values()].flatMap((module) => this.filesOf(module));
    const names = [...files.map(({ fileName }) => fileName), ...this.side.ambient];
    return names.map((name) => this.side.files.relative(name));
  }

  /** Each `export *` through which an entry point hands on a module that is not installed. */
  missingStars(module: Module): Map<string, ts.ExportDeclaration> {
    const found = new Map<string, ts.ExportDeclaration>();
    const files = new Set([module.file]);
    for (const file of files) {
      for (const statement of file.statements) {
        if (ts.isExportDeclaration(statement) && !statement.exportClause) {
          const name = this.side.resolver.imports
            .get(file.fileName)
            ?.get(moduleOf(statement) ?? "");
          const target = this.side.program.getSourceFile(name ?? "");
          const missing = target && missingModule(target);
          if (missing !== undefined) {
            found.set(missing, statement);
          } else if (target) {
            files.add(target);
          }
        }
      }
    }
    return found;
  }

  private addEntry(entry: Entry, file: ts.SourceFile): void {
    const { checker } = this;
    const ambient = file.statements.find(
      (one) => ts.isModuleDeclaration(one) && moduleOf(one) === entry.specifier,
    );
    const symbol = checker.getSymbolAtLocation(file) ?? (ambient && this.symbolOf(ambient));
    const value = symbol && moduleValue(checker, symbol);
    const id = (entry.required ? "require " : "") + entry.specifier;
    const header = symbol
      ? importLine(entry.specifier, entry.required || value !== symbol)
      : `import ${JSON.stringify(entry.specifier)};`;
    const module = { id, entry, file, header };
    this.modules.set(id, module);
    const top = { id, holder: "", module, name: "", code: "api" };
    if (value) {
      this.add({ ...top, id: `${id} =`, holder: id, name: WHOLE_MODULE }, value, true);
      this.addMembers(top, value, []);
    }
    // `export as namespace Lib` is for scripts, which import nothing.
    for (const statement of file.statements.filter(ts.isNamespaceExportDeclaration)) {
      const [name, alias] = [statement.name.text, symbolOf(statement)];
      if (alias) {
        this.add({ id: `global ${name}`, holder: "", module, name, code: name }, alias, false);
      }
    }
    for (const reached of this.filesOf(module)) {
      this.addGlobals(module, reached);
    }
  }

  private symbolOf(node: ts.Node): ts.Symbol | undefined {
    return this.checker.getSymbolAtLocation((node as ts.NamedDeclaration).name ?? node);
  }

  /** The symbols that the body of a `declare global` or a `declare module` declares. */
  private declaredIn({ body }: ts.ModuleDeclaration): ts.Symbol[] {
    const statements = body && ts.isModuleBlock(body) ? body.statements : [];
    return statements.flatMap(declaredBy).flatMap(([, node]) => this.symbolOf(node) ?? []);
  }

  /** For `declare module "virtual:routes"`, which in a module only adds to one that exists. */
  private addOtherModule(owner: Module, statement: ts.ModuleDeclaration, specifier: string): void {
    const symbol = this.symbolOf(statement);
    const value = symbol && moduleValue(this.checker, symbol);
    const imported = importLine(specifier.replace("*", "some"), value !== symbol);
    const header = `import ${JSON.stringify(owner.entry.specifier)};\n${imported}`;
    const name = `import(${JSON.stringify(specifier)})`;
    const top = { id: name, holder: "", module: { ...owner, header }, name, code: "api" };
    if (ts.isExternalModule(statement.getSourceFile())) {
      for (const added of this.declaredIn(statement)) {
        const id = name + accessor(added.name);
        this.add({ ...top, id, name: id, code: top.code + accessor(added.name) }, added, true);
      }
    } else if (value && !this.exports.has(name)) {
      this.addMembers(top, this.add(top, value, true).symbol, []);
    }
  }

  private addGlobals(module: Module, file: ts.SourceFile): void {
    const symbols = ts.isExternalModule(file)
      ? []
      : localsOf(file).filter(({ name }) => isIdentifier(name));
    for (const statement of file.statements.filter(ts.isModuleDeclaration)) {
      const other = moduleOf(statement);
      if (statement.flags & ts.NodeFlags.GlobalAugmentation) {
        symbols.push(...this.declaredIn(statement));
      } else if (
        other !== undefined &&
        !other.startsWith(".") &&
        other !== module.entry.specifier
      ) {
        this.addOtherModule(module, statement, other);
      }
    }
    for (const symbol of symbols) {
      const { name } = symbol;
      const global = { id: `global ${name}`, holder: "", module, name, code: name };
      if (!this.exports.has(global.id)) {
        this.addMembers(global, this.add(global, symbol, true).symbol, []);
      }
    }
  }

  private add(
    { id, holder, module, name, code }: Omit<Export, "symbol" | "alias" | "isValue" | "isType">,
    alias: ts.Symbol,
    mayBeValue: boolean,
  ): Export {
    const symbol = resolved(this.checker, alias);
    const isValue =
      mayBeValue && (symbol.flags & (ts.SymbolFlags.Value | ts.SymbolFlags.Property)) !== 0;
    const added = {
      id,
      holder,
      module,
      name,
      code,
      symbol,
      alias,
      isValue,
      isType: (symbol.flags & ts.SymbolFlags.Type) !== 0,
    };
    this.exports.set(added.id, added);
    const names = this.namesOf(symbol);
    names.push(added);
    this.bySymbol.set(symbol, names);
    return added;
  }

  private addMembers(
    holder: Pick<Export, "id" | "module" | "name" | "code">,
    symbol: ts.Symbol,
    outer: ts.Symbol[],
  ): void {
    if (
      !(symbol.flags & ts.SymbolFlags.Module) ||
      outer.includes(symbol) ||
      outer.length > MAX_NESTING
    ) {
      return;
    }
    const { checker } = this;
    const values = checker.getTypeOfSymbol(symbol);
    for (const member of checker.getExportsOfModule(symbol)) {
      // The static members of a class and the members of an enum are compared with their owner.
      const isOwned =
        symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Enum) &&
        member.flags & (ts.SymbolFlags.ClassMember | ts.SymbolFlags.EnumMember);
      if (isOwned && member.name !== "default") {
        continue;
      }
      const place = {
        id: `${holder.id} ${member.name}`,
        holder: holder.id,
        module: holder.module,
        name: holder.name ? `${holder.name}.${member.name}` : member.name,
        code: holder.code + accessor(member.name),
      };
      // `export type { Cart }` hands on a class without its value.
      const added = this.add(
        place,
        member,
        checker.getPropertyOfType(values, member.name) !== undefined,
      );
      this.addMembers(added, added.symbol, [...outer, symbol]);
    }
  }
}
