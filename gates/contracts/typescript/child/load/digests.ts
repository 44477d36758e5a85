// Proves sameness on syntax. A declaration's digest covers its outline and the digests of all that
// it refers to, so two declarations with one digest have one type, whatever they are called and
// wherever they lie. No type is worked out for that, and it holds even if an import is missing.
//
// Declarations that refer to each other in a circle are digested together: each starts from its own
// outline and takes in its neighbours' labels, round by round, until no round tells more apart.

import { createHash } from "node:crypto";
import ts from "typescript";
import { symbolOf } from "../internals";
import { contextOf, sourcesOfType } from "./inference";
import { isPrivate, namesOf, outline, type Reference } from "./outline";
import type { Side } from "./side";
import { missingModule, missingModuleOf, missingName } from "./stand_ins";
import { moduleOf } from "./surface";

export interface Digest {
  hash: string;
  /** A module that it depends on and that is not installed, if there is one. */
  missing?: string;
}

interface Vertex {
  text: string;
  targets: ts.Symbol[];
  missing?: string;
}

type Target = [symbol: ts.Symbol | undefined, members: string[]];

const ANY_MEANING =
  ts.SymbolFlags.Value | ts.SymbolFlags.Type | ts.SymbolFlags.Namespace | ts.SymbolFlags.Alias;

const hash = (text: string): string => createHash("sha1").update(text).digest("base64");

export function resolved(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Symbol {
  const exported = checker.getExportSymbolOfSymbol(symbol);
  const isAlias = exported.flags & ts.SymbolFlags.Alias;
  return checker.getMergedSymbol(isAlias ? checker.getAliasedSymbol(exported) : exported);
}

/** Whether a declaration may be of an enum, a class with private members or a unique symbol. */
function declaresNominal(node: ts.Node): boolean {
  if (ts.isVariableDeclaration(node)) {
    const given = node.type ?? node.initializer;
    return !!given && /^(unique\s|Symbol\b)/.test(given.getText());
  }
  return ts.isEnumDeclaration(node) || (ts.isClassLike(node) && node.members.some(isPrivate));
}

/** The files of `side` that the other side has too, with the same text and the same imports. */
function unchangedFiles(side: Side, other: Side): Set<string> {
  const twins = new Map<string, ts.SourceFile>();
  for (const file of other.program.getSourceFiles()) {
    twins.set(other.resolver.keyOf(file.fileName), file);
  }
  const importsOf = ({ resolver }: Side, name: string): string =>
    [...(resolver.imports.get(name)?.values() ?? [])].map((one) => resolver.keyOf(one)).join();
  const importers = new Map<string, string[]>();
  const changed = new Set<string>();
  for (const { fileName, text } of side.program.getSourceFiles()) {
    const twin = twins.get(side.resolver.keyOf(fileName));
    if (twin?.text !== text || importsOf(side, fileName) !== importsOf(other, twin.fileName)) {
      changed.add(fileName);
    }
    for (const imported of side.resolver.imports.get(fileName)?.values() ?? []) {
      const known = importers.get(imported) ?? [];
      known.push(fileName);
      importers.set(imported, known);
    }
  }
  for (const name of changed) {
    importers.get(name)?.forEach((importer) => changed.add(importer));
  }
  // Any file may name what an ambient one declares.
  const isAmbientChanged =
    side.ambient.length !== other.ambient.length || side.ambient.some((one) => changed.has(one));
  const names = side.program.getSourceFiles().map((file) => file.fileName);
  const isAffected = (name: string): boolean =>
    changed.has(name) || (isAmbientChanged && side.files.isOwn(name));
  return new Set(names.filter((name) => !isAffected(name)));
}

export class Digests {
  private readonly unchanged: Set<string>;
  /** An import of "node:fs" leads to no file, and needs none if a `declare module` has that name. */
  private readonly declaredModules: Set<string>;
  private readonly done = new Map<ts.Symbol, Digest>();
  private readonly ofNodes = new Map<ts.Node, Digest>();
  private readonly missingByFile = new Map<ts.SourceFile, string | undefined>();
  /** Tarjan's stack, with each symbol's depth in it. */
  private readonly stack: [ts.Symbol, Vertex][] = [];
  private readonly depths = new Map<ts.Symbol, number>();

  constructor(
    private readonly side: Side,
    other: Side,
  ) {
    this.unchanged = unchangedFiles(side, other);
    this.declaredModules = new Set(side.checker.getAmbientModules().map(({ name }) => name));
  }

  of(symbol: ts.Symbol): Digest {
    if (!this.done.has(symbol)) {
      this.visit(symbol);
    }
    return this.done.get(symbol) ?? { hash: "" };
  }

  /** For a part of a declaration, such as the type of one member. */
  ofNode(node: ts.Node): Digest {
    let digest = this.ofNodes.get(node);
    if (digest === undefined) {
      const vertex = this.vertexOf([node]);
      const parts = vertex.targets.map((target) => this.of(target));
      digest = {
        hash: hash(vertex.text + parts.map((part) => part.hash).join()),
        missing: vertex.missing ?? parts.find((part) => part.missing)?.missing,
      };
      this.ofNodes.set(node, digest);
    }
    return digest;
  }

  /** For what the type of a declaration, or of a function's result, comes from. */
  ofTypeOf(declaration: ts.Node): Digest {
    const parts = sourcesOfType(declaration).map((node) => this.ofNode(node));
    return {
      hash: parts.map((part) => part.hash).join(),
      missing: parts.find((part) => part.missing)?.missing,
    };
  }

  /** What a reference leads to, and the names after it that are members, as in `Schema.shape`. */
  targetOf(reference: Reference): Target {
    const { checker } = this.side;
    let symbol: ts.Symbol | undefined;
    let names = namesOf(reference).map((name) => name.text);
    if (ts.isImportTypeNode(reference)) {
      const { argument, qualifier } = reference;
      symbol = checker.getSymbolAtLocation(
        ts.isLiteralTypeNode(argument) ? argument.literal : argument,
      );
      names = qualifier ? namesOf(qualifier).map((name) => name.text) : [];
    } else if (ts.isCallExpression(reference)) {
      symbol =
        reference.arguments.length > 0
          ? checker.getSymbolAtLocation(reference.arguments[0])
          : undefined;
    } else {
      symbol = checker.resolveName(names[0], reference, this.meaningOf(reference), false);
      names = symbol ? names.slice(1) : names;
    }
    symbol &&= resolved(checker, symbol);
    while (symbol && names.length > 0 && symbol.flags & ts.SymbolFlags.Module) {
      const member = checker.tryGetMemberInModuleExports(names[0], symbol);
      if (member === undefined) {
        break;
      }
      symbol = resolved(checker, member);
      names = names.slice(1);
    }
    return [symbol?.declarations?.length ? symbol : undefined, names];
  }

  private meaningOf(reference: Reference): ts.SymbolFlags {
    const { parent } = reference;
    const isHeritage = ts.isExpressionWithTypeArguments(parent) && ts.isPartOfTypeNode(parent);
    if (ts.isTypeReferenceNode(parent) || isHeritage) {
      return ts.isIdentifier(reference) ? ts.SymbolFlags.Type : ts.SymbolFlags.Namespace;
    }
    const isAlias =
      ts.isExportSpecifier(parent) ||
      ts.isExportAssignment(parent) ||
      ts.isImportEqualsDeclaration(parent);
    return isAlias ? ANY_MEANING : ts.SymbolFlags.Value | ts.SymbolFlags.ExportValue;
  }

  private vertexOf(nodes: ts.Node[]): Vertex {
    const vertex: Vertex = { text: "", targets: [] };
    for (const node of nodes) {
      const { text, references, literals } = outline(node);
      vertex.text += text;
      vertex.targets.push(...literals.flatMap((one) => symbolOf(one) ?? []));
      // Emitted declarations name `z.ZodString` thousands of times. Only a namespace within the
      // declaration could give such a name a second meaning there.
      const hasOneScope = node.getSourceFile().isDeclarationFile && !ts.isModuleDeclaration(node);
      const qualified = new Map<string, Target>();
      for (const reference of references) {
        const isShared =
          hasOneScope && ts.isQualifiedName(reference) && ts.isTypeReferenceNode(reference.parent);
        const name = isShared
          ? namesOf(reference)
              .map((one) => one.text)
              .join(".")
          : "";
        const [target, members] = qualified.get(name) ?? this.targetOf(reference);
        if (isShared) {
          qualified.set(name, [target, members]);
        }
        const declaration = target?.declarations?.[0];
        if (target === undefined || declaration === undefined) {
          vertex.text += `?${moduleOf(reference) ?? ""}${reference.getText()}`;
        } else if (ts.isTypeParameterDeclaration(declaration)) {
          const siblings = (declaration.parent as ts.SignatureDeclaration).typeParameters;
          vertex.text += `<${target.name}${String(siblings?.indexOf(declaration))}`;
        } else if (declaration !== node && ts.findAncestor(declaration, (one) => one === node)) {
          vertex.text += `=${target.name}`;
        } else {
          vertex.text += ">";
          vertex.targets.push(target);
        }
        vertex.text += `${members.join(".")},`;
      }
    }
    return vertex;
  }

  private vertexOfSymbol(symbol: ts.Symbol): Vertex {
    const { checker, resolver } = this.side;
    const declarations = symbol.declarations ?? [];
    const missing = missingModuleOf(symbol);
    if (missing !== undefined) {
      return { text: missingName(symbol) ?? missing, targets: [], missing };
    }
    const files = declarations.map((one) => one.getSourceFile());
    const isNamed = !(symbol.flags & ts.SymbolFlags.TypeLiteral);
    if (isNamed && files.every((file) => this.unchanged.has(file.fileName))) {
      const places = declarations.map(
        (one, at) => resolver.keyOf(files[at].fileName) + String(one.pos),
      );
      return {
        text: symbol.name + places.join(),
        targets: [],
        missing: this.missingFrom(files.at(0)),
      };
    }
    const file = declarations.find(ts.isSourceFile);
    if (file?.fileName.endsWith(".json")) {
      return { text: file.text, targets: [] };
    }
    if (file) {
      const type = checker.getTypeOfSymbol(symbol);
      const exports = checker
        .getExportsOfModule(symbol)
        .sort((a, b) => a.name.localeCompare(b.name));
      const names = exports.map(
        ({ name }) => name + (checker.getPropertyOfType(type, name) ? "" : "?"),
      );
      const assigned = symbol.exports?.get(ts.InternalSymbolName.ExportEquals);
      const targets = [...exports, ...(assigned ? [assigned] : [])];
      return { text: names.join(), targets: targets.map((one) => resolved(checker, one)) };
    }
    const vertex = this.vertexOf(this.syntaxOf(symbol));
    // Two enums with one text are two types. A bundler tells two of one name apart as `Tone$1`.
    const isNominal = declarations.some(declaresNominal);
    return isNominal
      ? { ...vertex, text: symbol.name.replace(/\$\d+$/, "") + vertex.text }
      : vertex;
  }

  /** The syntax from which a symbol gets its type. */
  private syntaxOf(symbol: ts.Symbol): ts.Node[] {
    const nodes = (symbol.declarations ?? []).flatMap((one): ts.Node[] => [one, ...contextOf(one)]);
    // `open.sync = ...` is a member of the function that `open` names or holds.
    const value = symbol.valueDeclaration;
    const held = value && ts.isVariableDeclaration(value) ? value.initializer : undefined;
    const owner = held && ts.isFunctionLike(held) ? symbolOf(held) : symbol;
    const assignments = [...(owner?.exports?.values() ?? [])].flatMap((member) =>
      (member.declarations ?? []).flatMap(
        (one) => ts.findAncestor(one, ts.isExpressionStatement) ?? [],
      ),
    );
    return [...nodes, ...assignments];
  }

  private missingFrom(file: ts.SourceFile | undefined): string | undefined {
    if (file && !this.missingByFile.has(file)) {
      const modules = this.side.closure(file).flatMap((one) => missingModule(one) ?? []);
      this.missingByFile.set(
        file,
        modules.find((name) => !this.declaredModules.has(`"${name}"`)),
      );
    }
    return file && this.missingByFile.get(file);
  }

  /** Returns the least depth in the stack that the symbol leads back to. */
  private visit(symbol: ts.Symbol): number {
    const vertex = this.vertexOfSymbol(symbol);
    const depth = this.stack.length;
    this.stack.push([symbol, vertex]);
    this.depths.set(symbol, depth);
    let least = depth;
    for (const target of vertex.targets) {
      if (!this.done.has(target)) {
        least = Math.min(least, this.depths.get(target) ?? this.visit(target));
      }
    }
    if (least === depth) {
      this.digestCircle(new Map(this.stack.splice(depth)));
    }
    return least;
  }

  private digestCircle(circle: Map<ts.Symbol, Vertex>): void {
    let labels = new Map<ts.Symbol, string>();
    let missing: string | undefined;
    for (let distinct = 0; ; ) {
      const next = new Map<ts.Symbol, string>();
      for (const [symbol, { text, targets, missing: own }] of circle) {
        const parts = targets.map((one) => this.done.get(one)?.hash ?? labels.get(one));
        next.set(symbol, hash((labels.get(symbol) ?? text) + parts.join()));
        missing ??= own ?? targets.map((one) => this.done.get(one)?.missing).find(Boolean);
      }
      labels = next;
      const count = new Set(labels.values()).size;
      if (circle.size === 1 || count === distinct) {
        break;
      }
      distinct = count;
    }
    const whole = circle.size === 1 ? "" : hash([...labels.values()].sort().join());
    for (const [symbol, label] of labels) {
      this.done.set(symbol, { hash: label + whole, missing });
      this.depths.delete(symbol);
    }
  }
}
