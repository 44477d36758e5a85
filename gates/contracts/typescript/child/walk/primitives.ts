// The leaves of the walk. A primitive of the giving side is made again in the receiving side's
// checker, which then says whether it fits.

import ts from "typescript";
import { parentOf } from "../internals";
import type { Polarity } from "./suspect";
import { has, isObject } from "./types";
import type { Walk } from "./walk";

const { TypeFlags } = ts;

/** The widest type in `checker` that the given one is sure to be part of. */
function remade(checker: ts.TypeChecker, type: ts.Type): ts.Type | undefined {
  if (type.isStringLiteral() && !has(type, TypeFlags.EnumLiteral)) {
    return checker.getStringLiteralType(type.value);
  }
  if (type.isNumberLiteral()) {
    return checker.getNumberLiteralType(type.value);
  }
  if (has(type, TypeFlags.BigIntLiteral)) {
    return checker.getBigIntLiteralType((type as ts.BigIntLiteralType).value);
  }
  if (has(type, TypeFlags.BooleanLiteral)) {
    return literalText(type) === "true" ? checker.getTrueType() : checker.getFalseType();
  }
  const plain: [ts.TypeFlags, ts.Type][] = [
    [TypeFlags.StringLike, checker.getStringType()],
    [TypeFlags.NumberLike, checker.getNumberType()],
    [TypeFlags.BigIntLike, checker.getBigIntType()],
    [TypeFlags.ESSymbolLike, checker.getESSymbolType()],
    [TypeFlags.Null, checker.getNullType()],
    [TypeFlags.Undefined, checker.getUndefinedType()],
    [TypeFlags.Void, checker.getVoidType()],
  ];
  return plain.find(([flags]) => has(type, flags))?.[1];
}

/** A literal type's value, as code. */
export function literalText(type: ts.Type): string | undefined {
  if (type.isStringLiteral() || type.isNumberLiteral()) {
    return JSON.stringify(type.value);
  }
  if (has(type, TypeFlags.BigIntLiteral)) {
    const { negative, base10Value } = (type as ts.BigIntLiteralType).value;
    return `${negative ? "-" : ""}${base10Value}n`;
  }
  return has(type, TypeFlags.BooleanLiteral)
    ? (type as unknown as { intrinsicName: string }).intrinsicName
    : undefined;
}

/** Which of string, number, bigint and boolean a type is of; 0 for any other. */
export function familyOf(type: ts.Type): number {
  const { StringLike, NumberLike, BigIntLike, BooleanLike } = TypeFlags;
  return [StringLike, NumberLike, BigIntLike, BooleanLike].find((flags) => has(type, flags)) ?? 0;
}

/** One string that a template type holds, with `hole` wherever any text may stand. */
export function fill(type: ts.TemplateLiteralType, hole: string): string {
  const holes = type.types.map((one) =>
    has(one, TypeFlags.NumberLike | TypeFlags.BigIntLike) ? "1" : hole,
  );
  return type.texts.map((text, index) => text + (holes.at(index) ?? "")).join("");
}

export function accepts(walk: Walk, from: ts.Type, to: ts.Type, polarity: Polarity): boolean {
  const [giver, receiver] = polarity === "read" ? [to, from] : [from, to];
  const { checker } = polarity === "read" ? walk.from : walk.to;
  if (has(receiver, TypeFlags.NonPrimitive)) {
    return isObject(giver);
  }
  if (has(from, TypeFlags.EnumLike) && has(to, TypeFlags.EnumLike)) {
    // The values of an enum's members are compared with the enum.
    const isExported = walk.from.namesOf(parentOf(from.symbol)).length > 0;
    return (
      from.symbol.name === to.symbol.name && (isExported || literalText(from) === literalText(to))
    );
  }
  if (has(from, TypeFlags.UniqueESSymbol) && has(to, TypeFlags.UniqueESSymbol)) {
    return true;
  }
  const isPattern = (type: ts.Type): boolean =>
    has(type, TypeFlags.TemplateLiteral | TypeFlags.StringMapping);
  if (isPattern(giver) && isPattern(receiver)) {
    if (walk.from.checker.typeToString(from) === walk.to.checker.typeToString(to)) {
      return true;
    }
    // A character that no pattern spells out fits only where any text does.
    const fits = (hole: string): boolean =>
      checker.isTypeAssignableTo(
        checker.getStringLiteralType(fill(giver as ts.TemplateLiteralType, hole)),
        receiver,
      );
    return has(giver, TypeFlags.TemplateLiteral) && fits("\u{1}aA") && fits("");
  }
  const given = remade(checker, giver);
  return given !== undefined && checker.isTypeAssignableTo(given, receiver);
}
