// An input that took a class and now takes its base, as from `Buffer` to `Uint8Array`, takes every
// instance that it did: the compiler has already held the class's overrides to the base.

import ts from "typescript";
import { declaredSymbolOf, isConstructed, lineageOf } from "./types";

/** Whether `from` is made with `new`, and extends a type with the name of `to`. */
export function isInstanceOfBase(checker: ts.TypeChecker, from: ts.Type, to: ts.Type): boolean {
  const [heir, wanted] = [from, to].map(declaredSymbolOf);
  if (!heir || !wanted || heir.name === wanted.name || !isConstructed(checker, heir)) {
    return false;
  }
  return lineageOf(checker, from).some(({ name }) => name === wanted.name);
}

/** Whether a method is declared in another type than the base's method of that name. */
export function overrides(member: ts.Symbol, ofBase: ts.Symbol | undefined): boolean {
  const ownerOf = ({ valueDeclaration }: ts.Symbol): string | undefined =>
    (valueDeclaration?.parent as ts.ClassDeclaration | undefined)?.name?.text;
  return (
    !!ofBase &&
    (member.flags & ofBase.flags & ts.SymbolFlags.Method) !== 0 &&
    ownerOf(member) !== ownerOf(ofBase)
  );
}
