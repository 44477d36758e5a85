// Every use of what the compiler does not declare in public. Its version is pinned, and the tests
// confirm witnesses again through the public interface alone.

import ts from "typescript";

interface Compiler {
  bindSourceFile(file: ts.SourceFile, options: ts.CompilerOptions): void;
  getNodeId(node: ts.Node): number;
}

interface Checker {
  getDiagnostics(file: ts.SourceFile): ts.Diagnostic[];
  resolveExternalModuleSymbol(symbol: ts.Symbol): ts.Symbol;
  createSymbol(
    flags: ts.SymbolFlags,
    name: string,
    checkFlags?: number,
  ): ts.Symbol & { links: object };
  getParameterType(signature: ts.Signature, index: number): ts.Type;
}

interface File {
  path: string;
  resolvedPath: string;
  parseDiagnostics: ts.DiagnosticWithLocation[];
  symbol?: ts.Symbol;
  locals?: ts.SymbolTable;
}

interface Links {
  links?: { checkFlags: number; mappedType?: MappedType; syntheticOrigin?: ts.Symbol };
}

export interface MappedType extends ts.ObjectType {
  declaration: ts.MappedTypeNode;
  typeParameter?: ts.TypeParameter;
  /** Set by `asMapped`: what the type parameter ranges over. */
  keys?: ts.Type;
  nameType?: ts.Type;
}

const INSTANTIATED_CHECK_FLAG = 1;
const READONLY_CHECK_FLAG = 8;

const inner = (checker: ts.TypeChecker): Checker => checker as unknown as Checker;
const innerFile = (file: ts.SourceFile): File => file as unknown as File;

/**
 * Makes a file that is in no program fit to be checked in the place of `twin`, whose imports it may
 * use. A new program for each witness would work out every type again.
 */
export function impersonate(
  file: ts.SourceFile,
  twin: ts.SourceFile,
  options: ts.CompilerOptions,
): void {
  innerFile(file).path = innerFile(twin).path;
  innerFile(file).resolvedPath = innerFile(twin).resolvedPath;
  (ts as unknown as Compiler).bindSourceFile(file, options);
}

/** The symbol that the binder gave a declaration, also one without a name. */
export function symbolOf(node: ts.Node): ts.Symbol | undefined {
  return (node as { symbol?: ts.Symbol }).symbol;
}

/** The enum, namespace or module that holds a symbol. */
export function parentOf(symbol: ts.Symbol): ts.Symbol | undefined {
  return (symbol as { parent?: ts.Symbol }).parent;
}

/** Gives a type literal the type of another in its file. Checkers keep what they know by `id`. */
export function shareType(first: ts.Node, copy: ts.Node): void {
  const compiler = ts as unknown as Compiler;
  // Binding would give the copy a symbol of its own later. No option bears on that of a `.d.ts`.
  compiler.bindSourceFile(first.getSourceFile(), {});
  Object.assign(copy, { id: compiler.getNodeId(first), symbol: symbolOf(first) });
}

export function syntaxErrors(file: ts.SourceFile): ts.DiagnosticWithLocation[] {
  return innerFile(file).parseDiagnostics;
}

export function typeErrors(checker: ts.TypeChecker, file: ts.SourceFile): ts.Diagnostic[] {
  return inner(checker).getDiagnostics(file);
}

/** What `export =` names, or else the module itself. */
export function moduleValue(checker: ts.TypeChecker, module: ts.Symbol): ts.Symbol {
  return inner(checker).resolveExternalModuleSymbol(module);
}

/** The type of an argument, also where a rest parameter takes it. */
export function argumentType(
  checker: ts.TypeChecker,
  signature: ts.Signature,
  index: number,
): ts.Type {
  return inner(checker).getParameterType(signature, index);
}

export function minimumArguments(signature: ts.Signature): number {
  return (signature as unknown as { minArgumentCount: number }).minArgumentCount;
}

/** The names that a script declares globally. */
export function localsOf(file: ts.SourceFile): ts.Symbol[] {
  return [...(innerFile(file).locals?.values() ?? [])];
}

export function typeId(type: ts.Type): number {
  return (type as unknown as { id: number }).id;
}

/** Whether this is the `any` that stands for something that the compiler could not find. */
export function isErrorType(type: ts.Type): boolean {
  const name = (type as unknown as { intrinsicName?: string }).intrinsicName;
  return name === "error" || name === "unresolved";
}

/** For a member that the checker made, as from a mapped type, whether it is read-only. */
export function isMadeReadonly(symbol: ts.Symbol): boolean | undefined {
  const links = (symbol as Links).links;
  return links?.checkFlags ? (links.checkFlags & READONLY_CHECK_FLAG) !== 0 : undefined;
}

/** For a member of `{ [K in keyof T]: ... }`, that syntax and the member of `T` that it is made from. */
export function mappingOf(
  symbol: ts.Symbol,
): { declaration: ts.MappedTypeNode; origin: ts.Symbol } | undefined {
  const { mappedType, syntheticOrigin: origin } = (symbol as Links).links ?? {};
  // With `as`, several members may be merged into one.
  const isRenamed = mappedType?.declaration.nameType && origin?.escapedName !== symbol.escapedName;
  return mappedType && origin && !isRenamed
    ? { declaration: mappedType.declaration, origin }
    : undefined;
}

/**
 * A part of a generic's syntax, with the type arguments of one instance put in. The checker offers
 * that only for the type of a member, so one is made up.
 */
function partOf(checker: ts.TypeChecker, instance: ts.Type, part: ts.TypeNode): ts.Type {
  const { Property } = ts.SymbolFlags;
  const target = inner(checker).createSymbol(Property, "");
  const member = inner(checker).createSymbol(Property, "", INSTANTIATED_CHECK_FLAG);
  Object.assign(target.links, { type: checker.getTypeFromTypeNode(part) });
  Object.assign(member.links, { target, mapper: (instance as { mapper?: unknown }).mapper });
  return checker.getTypeOfSymbol(member);
}

export function branchesOf(checker: ts.TypeChecker, type: ts.ConditionalType): ts.Type[] {
  type.resolvedTrueType ??= partOf(checker, type, type.root.node.trueType);
  type.resolvedFalseType ??= partOf(checker, type, type.root.node.falseType);
  return [type.resolvedTrueType, type.resolvedFalseType];
}

/** The type with its keys worked out, if it is a mapped type. Its members would cost far more. */
export function asMapped(checker: ts.TypeChecker, type: ts.Type): MappedType | undefined {
  const isMapped =
    type.flags & ts.TypeFlags.Object && (type as ts.ObjectType).objectFlags & ts.ObjectFlags.Mapped;
  if (!isMapped) {
    return undefined;
  }
  const mapped = type as MappedType;
  const { typeParameter, nameType } = mapped.declaration;
  mapped.typeParameter ??= checker.getTypeAtLocation(typeParameter);
  mapped.keys ??= typeParameter.constraint && partOf(checker, type, typeParameter.constraint);
  mapped.nameType ??= nameType && partOf(checker, type, nameType);
  return mapped;
}

/** The type of the members of a generic mapped type. */
export function templateOf(checker: ts.TypeChecker, type: MappedType): ts.Type {
  const { type: written, questionToken } = type.declaration;
  const template = written ? partOf(checker, type, written) : checker.getAnyType();
  const isOptional = questionToken && questionToken.kind !== ts.SyntaxKind.MinusToken;
  return isOptional ? checker.getNullableType(template, ts.TypeFlags.Undefined) : template;
}
