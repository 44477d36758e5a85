// Questions about one type, signature or member that need only its own side.

import ts from "typescript";
import { asMapped, isMadeReadonly, minimumArguments } from "../internals";
import { LIBRARY_FOLDER } from "../load/files";
import { missingModuleOf } from "../load/stand_ins";

const { TypeFlags } = ts;

export const NULLISH = TypeFlags.Null | TypeFlags.Undefined | TypeFlags.Void;

export const PRIMITIVE =
  NULLISH |
  TypeFlags.StringLike |
  TypeFlags.NumberLike |
  TypeFlags.BigIntLike |
  TypeFlags.BooleanLike |
  TypeFlags.ESSymbolLike;

export function has(type: ts.Type, flags: ts.TypeFlags): boolean {
  return (type.flags & flags) !== 0;
}

export function objectFlagsOf(type: ts.Type): ts.ObjectFlags {
  return has(type, TypeFlags.Object) ? (type as ts.ObjectType).objectFlags : ts.ObjectFlags.None;
}

export function variantsOf(type: ts.Type): readonly ts.Type[] {
  if (has(type, TypeFlags.Never)) {
    return [];
  }
  return type.isUnion() ? type.types : [type];
}

export function partsOf(type: ts.Type): readonly ts.Type[] {
  return type.isIntersection() ? type.types : [type];
}

export function isLiteral(type: ts.Type): boolean {
  return has(type, TypeFlags.Literal) && !type.isUnion();
}

export function isObject(type: ts.Type): boolean {
  return partsOf(type).every((part) => has(part, TypeFlags.Object | TypeFlags.NonPrimitive));
}

/** Whether the type cannot be worked out before type arguments are given, as `keyof T`. */
export function isDeferred(checker: ts.TypeChecker, type: ts.Type): boolean {
  if (has(type, TypeFlags.InstantiableNonPrimitive | TypeFlags.Index)) {
    return true;
  }
  if (has(type, TypeFlags.TemplateLiteral)) {
    return (type as ts.TemplateLiteralType).types.some((one) => isDeferred(checker, one));
  }
  if (has(type, TypeFlags.StringMapping)) {
    return isDeferred(checker, (type as ts.StringMappingType).type);
  }
  const keys = asMapped(checker, type)?.keys;
  return (
    !!keys &&
    variantsOf(keys)
      .flatMap(partsOf)
      .some((one) => isDeferred(checker, one))
  );
}

export function isStandIn(type: ts.Type): boolean {
  return missingModuleOf(type.getSymbol()) !== undefined;
}

export function isFromLibrary(symbol: ts.Symbol | undefined): boolean {
  const declaration = symbol?.declarations?.at(0);
  return declaration?.getSourceFile().fileName.startsWith(LIBRARY_FOLDER) === true;
}

/** The declared class or interface of which a type is an instance, if it is one. */
export function declaredSymbolOf(type: ts.Type): ts.Symbol | undefined {
  const named = ts.ObjectFlags.ClassOrInterface | ts.ObjectFlags.Reference;
  return objectFlagsOf(type) & named ? type.getSymbol() : undefined;
}

/** The classes and interfaces that a type is, or extends. */
export function lineageOf(checker: ts.TypeChecker, type: ts.Type): ts.Symbol[] {
  return partsOf(type).flatMap((part) => {
    const symbol = declaredSymbolOf(part);
    const bases = symbol && checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes();
    return symbol ? [symbol, ...(bases ?? []).flatMap((base) => lineageOf(checker, base))] : [];
  });
}

/** Whether consumers get its instances from `new`, and do not write them out. */
export function isConstructed(checker: ts.TypeChecker, symbol: ts.Symbol | undefined): boolean {
  if (symbol === undefined || symbol.flags & ts.SymbolFlags.Class) {
    return symbol !== undefined;
  }
  // An interface that extends a class describes instances of that class.
  const isInterface = symbol.flags & ts.SymbolFlags.Interface && !isFromLibrary(symbol);
  const bases = isInterface ? checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes() : [];
  if (bases?.some((base) => (base.getSymbol()?.flags ?? 0) & ts.SymbolFlags.Class)) {
    return true;
  }
  const hasValue =
    symbol.flags & ts.SymbolFlags.Interface && symbol.flags & ts.SymbolFlags.Variable;
  return hasValue !== 0 && checker.getTypeOfSymbol(symbol).getConstructSignatures().length > 0;
}

export function typeArgumentsOf(checker: ts.TypeChecker, type: ts.Type): readonly ts.Type[] {
  if (!(objectFlagsOf(type) & ts.ObjectFlags.Reference)) {
    return [];
  }
  // The last argument may be the type of `this`.
  const { target } = type as ts.TypeReference;
  return checker
    .getTypeArguments(type as ts.TypeReference)
    .slice(0, target.typeParameters?.length ?? 0);
}

export function typeParametersOf(checker: ts.TypeChecker, symbol: ts.Symbol): ts.TypeParameter[] {
  const lists = (symbol.declarations ?? [])
    .filter((one) => !ts.isFunctionLike(one))
    .map((one) => (one as ts.InterfaceDeclaration).typeParameters);
  return (lists.find(Boolean) ?? []).map((node) => checker.getTypeAtLocation(node));
}

/** What a type parameter extends, as written. The checker's own answer skips `U` in `T extends U`. */
export function constraintOf(checker: ts.TypeChecker, parameter: ts.Type): ts.Type | undefined {
  if (checker.getBaseConstraintOfType(parameter) === undefined) {
    return undefined;
  }
  const { constraint } = parameter as { constraint?: ts.Type };
  return constraint ?? checker.getBaseConstraintOfType(parameter);
}

export function modifiersOf(symbol: ts.Symbol): ts.ModifierFlags {
  const declaration = symbol.valueDeclaration;
  return declaration ? ts.getCombinedModifierFlags(declaration) : ts.ModifierFlags.None;
}

export function isPrivate(member: ts.Symbol): boolean {
  const isHashed = (member.escapedName as string).startsWith("__#");
  return isHashed || (modifiersOf(member) & ts.ModifierFlags.Private) !== 0;
}

export function isProtected(member: ts.Symbol): boolean {
  return (modifiersOf(member) & ts.ModifierFlags.Protected) !== 0;
}

export function isOptional(member: ts.Symbol): boolean {
  return (member.flags & ts.SymbolFlags.Optional) !== 0;
}

export function isReadonly(member: ts.Symbol): boolean {
  const { GetAccessor, Accessor } = ts.SymbolFlags;
  const isDeclaredSo =
    (member.flags & Accessor) === (GetAccessor as number) ||
    (modifiersOf(member) & ts.ModifierFlags.Readonly) !== 0;
  const made = isMadeReadonly(member);
  return made === true || (isDeclaredSo && !isMapped(member));
}

function isMapped(member: ts.Symbol): boolean {
  return (member as { links?: { mappedType?: ts.Type } }).links?.mappedType !== undefined;
}

/** What may be assigned to a member, which a setter can make more than what is read from it. */
export function writeType(checker: ts.TypeChecker, member: ts.Symbol): ts.Type {
  const written = member.declarations?.find(ts.isSetAccessor)?.parameters.at(0)?.type;
  return written ? checker.getTypeFromTypeNode(written) : checker.getTypeOfSymbol(member);
}

export interface Arity {
  least: number;
  /** Without a rest parameter. */
  count: number;
  /** The type of a rest parameter that takes any number of arguments. */
  rest?: ts.Type;
}

export function arityOf(checker: ts.TypeChecker, signature: ts.Signature): Arity {
  const least = minimumArguments(signature);
  const count = signature.parameters.length;
  const last = signature.parameters.at(-1);
  const declaration = last?.valueDeclaration;
  if (!last || !declaration || !ts.isParameter(declaration) || !declaration.dotDotDotToken) {
    return { least, count };
  }
  const rest = checker.getTypeOfSymbol(last);
  if (!checker.isTupleType(rest)) {
    return { least, count: count - 1, rest };
  }
  const { minLength, fixedLength, combinedFlags } = (rest as ts.TupleTypeReference).target;
  return {
    least: minLength > 0 ? count - 1 + minLength : least,
    count: count - 1 + fixedLength,
    rest: combinedFlags & ts.ElementFlags.Variable ? rest : undefined,
  };
}

/** The modifiers that decide who may call a constructor. */
export function accessOf({ declaration }: ts.Signature): ts.ModifierFlags {
  const isConstructor = declaration && ts.isConstructorDeclaration(declaration);
  return isConstructor ? ts.getCombinedModifierFlags(declaration) : ts.ModifierFlags.None;
}

/** Whether only a subclass may call a constructor. */
export function needsSubclass(signature: ts.Signature): boolean {
  const ABSTRACT = 4;
  const isAbstract = ((signature as unknown as { flags: number }).flags & ABSTRACT) !== 0;
  return isAbstract || (accessOf(signature) & ts.ModifierFlags.Protected) !== 0;
}
