// An enum, a unique symbol and a class with private members each fit only themselves, however like
// another type they look.

import ts from "typescript";
import type { Api } from "../load/api";
import type { Polarity } from "./suspect";
import { declaredSymbolOf, has, isPrivate, isProtected, partsOf } from "./types";
import type { Walk } from "./walk";

/** For an enum's member, the enum. */
function enumOrSymbolOf(type: ts.Type): ts.Symbol | undefined {
  if (!has(type, ts.TypeFlags.EnumLike | ts.TypeFlags.UniqueESSymbol)) {
    return undefined;
  }
  const { symbol } = type;
  return symbol.flags & ts.SymbolFlags.EnumMember
    ? (symbol as { parent?: ts.Symbol }).parent
    : symbol;
}

/** The classes and interfaces that a type is, or extends. */
function lineageOf(api: Api, type: ts.Type): ts.Symbol[] {
  return partsOf(type).flatMap((part) => {
    const symbol = declaredSymbolOf(part);
    const bases = symbol && api.checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes();
    return symbol ? [symbol, ...(bases ?? []).flatMap((base) => lineageOf(api, base))] : [];
  });
}

function classWithPrivates(type: ts.Type): ts.Symbol | undefined {
  const symbol = declaredSymbolOf(type);
  const members = [...(symbol?.members?.values() ?? [])];
  return members.some((one) => isPrivate(one) || isProtected(one)) ? symbol : undefined;
}

/** Whether the receiving side wants such a type that consumers can name, and is given another. */
export function isOtherNominal(
  walk: Walk,
  from: ts.Type,
  to: ts.Type,
  polarity: Polarity,
): boolean {
  const [giving, giver, receiving, receiver] =
    polarity === "read" ? [walk.to, to, walk.from, from] : [walk.from, from, walk.to, to];
  const wanted = enumOrSymbolOf(receiver) ?? classWithPrivates(receiver);
  const names = receiving.namesOf(wanted);
  const isComparable = enumOrSymbolOf(receiver)
    ? enumOrSymbolOf(giver)
    : partsOf(giver).every((part) => has(part, ts.TypeFlags.Object));
  if (names.length === 0 || !isComparable) {
    return false;
  }
  const given = [enumOrSymbolOf(giver) ?? [], lineageOf(giving, giver)].flat();
  return !given.some(
    (one) =>
      one.name === wanted?.name || names.some(({ id }) => giving.exports.get(id)?.symbol === one),
  );
}
