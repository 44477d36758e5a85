// An enum, a unique symbol and a class with private members each fit only themselves, however like
// another type they look.

import ts from "typescript";
import { parentOf } from "../internals";
import type { Polarity } from "./suspect";
import { declaredSymbolOf, has, isPrivate, isProtected, lineageOf, partsOf } from "./types";
import type { Walk } from "./walk";

/** For an enum's member, the enum. */
function enumOrSymbolOf(type: ts.Type): ts.Symbol | undefined {
  if (!has(type, ts.TypeFlags.EnumLike | ts.TypeFlags.UniqueESSymbol)) {
    return undefined;
  }
  const { symbol } = type;
  return symbol.flags & ts.SymbolFlags.EnumMember ? parentOf(symbol) : symbol;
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
  const given = [enumOrSymbolOf(giver) ?? [], lineageOf(giving.checker, giver)].flat();
  return !given.some(
    (one) =>
      one.name === wanted?.name || names.some(({ id }) => giving.exports.get(id)?.symbol === one),
  );
}
