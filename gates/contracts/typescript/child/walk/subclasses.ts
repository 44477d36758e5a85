// What a subclass of an exported class may use, and what it has to provide.

import ts from "typescript";
import type { Export } from "../load/api";
import { block } from "../witness/position";
import { ANYTHING, keyOf } from "../witness/spelling";
import { type Lot, shownBy, typeNameOf } from "./lots";
import { compareLost, compareMember, membersOf } from "./objects";
import { compareTypeParameters } from "./signatures";
import { accessOf, isProtected, modifiersOf, typeParametersOf } from "./types";
import type { Walk } from "./walk";

export function compareAsBases(walk: Walk, from: Export, to: Export): Lot[] {
  const [was, now] = [
    walk.from.checker.getDeclaredTypeOfSymbol(from.symbol),
    walk.to.checker.getDeclaredTypeOfSymbol(to.symbol),
  ];
  const constructors = walk.from.checker.getTypeOfSymbol(from.symbol).getConstructSignatures();
  if (constructors.every((one) => accessOf(one) & ts.ModifierFlags.Private)) {
    return [];
  }
  compareTypeParameters(
    walk,
    typeParametersOf(walk.from.checker, from.symbol),
    typeParametersOf(walk.to.checker, to.symbol),
  );
  const [before, after] = [membersOf(walk.from, was), membersOf(walk.to, now)];
  const inherited = [...before]
    .filter(([, member]) => isProtected(member))
    .flatMap(([label, member]) => {
      const other = after.get(label);
      return other
        ? compareMember(walk, was, member, other, "read", label)
        : compareLost(walk, was, now, member, "read", label);
    });
  const base = typeNameOf(walk.from, from);
  const around = (statements: string): string =>
    `abstract class Mine extends ${base} ${block(`someMethod() ${block(statements)}`)}`;

  const isAbstract = (member: ts.Symbol | undefined): boolean =>
    !!member && (modifiersOf(member) & ts.ModifierFlags.Abstract) !== 0;
  const owed = [...before].filter(([, member]) => isAbstract(member));
  const subclass = (label = "", member = ""): string => {
    const members = owed.map(([other]) =>
      other === label ? member : `${keyOf(other)} = ${ANYTHING};`,
    );
    return `class Mine extends ${base} ${members.length > 0 ? block(members.join("\n")) : "{}"}`;
  };
  const demanded = [...after]
    .filter(([label, member]) => isAbstract(member) && !isAbstract(before.get(label)))
    .flatMap(([label, member]) =>
      walk.within([shownBy("subclass", [subclass()])], undefined, label, {
        from: before.get(label)?.valueDeclaration,
        to: member.valueDeclaration,
      }),
    );
  // A subclass cannot override a property with a method.
  const overridden = [...before].flatMap(([label, member]) => {
    const other = after.get(label);
    if (!other || !(member.flags & ts.SymbolFlags.Method) || other.flags & ts.SymbolFlags.Method) {
      return [];
    }
    const statement = `abstract class Mine extends ${base} ${block(`${keyOf(label)}(): any {}`)}`;
    return walk.within([shownBy("supply", [statement], "class-faked")], undefined, label, {
      from: member.valueDeclaration,
      to: other.valueDeclaration,
    });
  });
  const implemented = owed
    .filter(([label]) => after.has(label))
    .map(([label, member]): Lot => {
      const found = walk.compare(
        walk.from.checker.getTypeOfSymbol(member),
        walk.to.checker.getTypeOfSymbol(after.get(label) ?? member),
        "supply",
      );
      const give = (value: string): string =>
        subclass(label, `${keyOf(label)}: ${base}[${JSON.stringify(member.name)}] = ${value};`);
      const site = { from: member.valueDeclaration, to: after.get(label)?.valueDeclaration };
      return {
        start: { kind: "supply", give },
        suspects: walk.within(found, undefined, label, site),
      };
    });
  return [
    {
      start: { kind: "read", value: "this", around },
      suspects: [...inherited, ...demanded, ...overridden],
    },
    ...implemented,
  ];
}
