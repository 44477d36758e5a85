// Where the walk starts: an export as a value and as a type, with what only classes and enums have.

import ts from "typescript";
import { accessor, type Api, type Export, isShared, publicAmong } from "../load/api";
import { missingModuleOf } from "../load/stand_ins";
import type { Leniency, Loss } from "../protocol";
import { block, type Position, reading } from "../witness/position";
import { ANYTHING, keyOf } from "../witness/spelling";
import { compareByName } from "./names";
import { compareLost, compareMember, membersOf } from "./objects";
import { compareCalls, compareTypeParameters } from "./signatures";
import { type Polarity, type Site, stepsOf, type Suspect, suspect } from "./suspect";
import { familyOf } from "./primitives";
import {
  accessOf,
  isLiteral,
  isPrivate,
  isProtected,
  modifiersOf,
  typeParametersOf,
} from "./types";
import type { Walk } from "./walk";

const { SymbolFlags } = ts;

/** Suspects, with the code at which their paths start. */
export interface Lot {
  start: Position;
  suspects: Suspect[];
}

function shownBy(loss: Loss, statements: string[], leniency?: Leniency): Suspect {
  return suspect({ kind: "statements", loss, statements }, loss, leniency);
}

/** The same suspect, for a program in which no sibling declares the name too. */
function alone(found: Suspect): Suspect {
  const { lead } = found;
  return lead.kind === "statements"
    ? { ...found, lead: { kind: "alone", loss: lead.loss, statement: lead.statements[0] } }
    : found;
}

/** Whether the export is a module, as in `export * as icons from "icons"`. */
function isWhole({ symbol }: Export): boolean {
  return symbol.declarations?.some(ts.isSourceFile) === true;
}

/** One export, on both sides. */
export class Declarations {
  constructor(
    private readonly walk: Walk,
    private readonly from: Export,
    private readonly to: Export | undefined,
  ) {}

  /** The meanings that the name loses: a class that becomes an interface is no value any more. */
  meanings(): Lot {
    const { from, to } = this;
    const isOpaque = [from, to].some((one) => missingModuleOf(one?.symbol));
    const found: Suspect[] = [];
    if (from.isValue && !to?.isValue && !(to && isOpaque)) {
      const member =
        from.symbol.flags & SymbolFlags.ConstEnum
          ? [...(from.symbol.exports?.values() ?? [])].at(0)
          : undefined;
      found.push(shownBy("export", [`${from.code}${member ? accessor(member.name) : ""};`]));
    } else if (from.isType && !to?.isType && !(to && isOpaque)) {
      found.push(shownBy("export", [`type Mine = ${this.typeName()};`]));
    } else if (!to) {
      found.push(shownBy("export", [`import Mine = ${from.code};`]));
    } else if (!isOpaque) {
      found.push(...this.forms(to));
    } else if (missingModuleOf(from.symbol) !== missingModuleOf(to.symbol) && isWhole(from)) {
      found.push(suspect({ kind: "missing", module: missingModuleOf(from.symbol) ?? "" }));
    }
    const site = this.site(from.isValue ? SymbolFlags.Value : SymbolFlags.Type, true);
    const suspects = this.walk.within(found, undefined, "", site);
    return {
      start: reading(from.code),
      suspects: isShared(from) ? [...suspects, ...this.withdrawnMembers()].map(alone) : suspects,
    };
  }

  value(): Lot[] {
    const { walk, from, to } = this;
    if (!from.isValue || !to?.isValue) {
      return [];
    }
    const [was, now] = [
      walk.from.checker.getTypeOfSymbol(from.symbol),
      walk.to.checker.getTypeOfSymbol(to.symbol),
    ];
    const start = reading(from.code);
    const isSo = (flags: ts.SymbolFlags): boolean =>
      (from.symbol.flags & flags) !== 0 && (to.symbol.flags & flags) !== 0;
    if (isSo(SymbolFlags.Enum)) {
      return [this.lot(start, this.enumMembers(to), SymbolFlags.Value)];
    }
    let found: Suspect[];
    if (isSo(SymbolFlags.ValueModule) && !(from.symbol.flags & SymbolFlags.Class)) {
      // What a namespace holds is compared export by export.
      found = compareCalls(walk, was, now, "read");
    } else if (was.getSymbol() === from.symbol || now.getSymbol() === to.symbol) {
      found = walk.compareAny(was, now, "read") ?? walk.compareShapes(was, now, "read");
    } else {
      found = walk.compare(was, now, "read");
    }
    return [
      this.lot(start, found, SymbolFlags.Value),
      ...(isSo(SymbolFlags.Class) ? this.subclasses(to) : []),
    ];
  }

  /** What a type asks of its type arguments. Comes before `type`, since it pairs them. */
  typeParameters(): Lot[] {
    const { walk, from, to } = this;
    if (!from.isType || !to?.isType || [from, to].some((one) => missingModuleOf(one.symbol))) {
      return [];
    }
    const found = compareTypeParameters(
      walk,
      this.parameters(),
      typeParametersOf(walk.to.checker, to.symbol),
    );
    return [this.lot({ kind: "type", name: from.code }, found, SymbolFlags.Type)];
  }

  type(polarity: Polarity): Lot[] {
    const { walk, from, to } = this;
    if (!from.isType || !to?.isType) {
      return [];
    }
    const was = walk.from.checker.getDeclaredTypeOfSymbol(from.symbol);
    const now = walk.to.checker.getDeclaredTypeOfSymbol(to.symbol);
    const isEnum = from.symbol.flags & to.symbol.flags & SymbolFlags.Enum;
    const isOwn =
      [was.aliasSymbol, was.getSymbol()].includes(from.symbol) ||
      [now.aliasSymbol, now.getSymbol()].includes(to.symbol);
    // `type AnyNode = Node<any>` is used as `Node` is, and is compared with it.
    const isAlias =
      was.getSymbol() !== from.symbol && walk.from.namesOf(was.getSymbol()).length > 0;
    let found = isAlias ? compareByName(walk, was, now, polarity, false) : undefined;
    if (!found && (!isEnum || polarity === "read")) {
      found = isOwn
        ? (walk.compareAny(was, now, polarity) ?? walk.compareShapes(was, now, polarity))
        : walk.compare(was, now, polarity);
    }
    found ??= [];
    const hasPrivate = (type: ts.Type): boolean =>
      type.getProperties().some((one) => isPrivate(one) || isProtected(one));
    if (
      polarity === "supply" &&
      to.symbol.flags & SymbolFlags.Class &&
      hasPrivate(now) &&
      !hasPrivate(was)
    ) {
      found = [...found, suspect({ kind: "required", owner: was })];
    }
    const parameters = this.parameters();
    found = walk.within(found, { kind: "use", polarity }, "");
    found = parameters.length > 0 ? walk.within(found, { kind: "generic", parameters }, "") : found;
    return [this.lot({ kind: "type", name: from.code }, found, SymbolFlags.Type)];
  }

  /** The declarations that give the export this meaning. */
  site(meaning: ts.SymbolFlags, isOffer = false): Site {
    const nodeOf = (
      one: Export | undefined,
      { side, description: { folder } }: Api,
    ): ts.Node | undefined => {
      const all = [one?.symbol, one?.alias]
        .flatMap((symbol) => publicAmong(symbol?.declarations ?? []))
        .filter((node) => side.isOwn(node));
      // What a package hands on from a sibling is its own doing where it is exported.
      const isHandedOn =
        isOffer &&
        one &&
        !all
          .at(0)
          ?.getSourceFile()
          .fileName.startsWith(`${side.files.absolute(folder)}/`);
      if (isHandedOn && one.alias !== one.symbol) {
        return all.at(-1) ?? one.module.file;
      }
      const isValue = (node: ts.Node): boolean => node === one?.symbol.valueDeclaration;
      return (
        all.find((node) => isValue(node) === (meaning === SymbolFlags.Value)) ??
        all.at(0) ??
        one?.module.file
      );
    };
    return { from: nodeOf(this.from, this.walk.from), to: nodeOf(this.to, this.walk.to) };
  }

  private lot(start: Position, found: Suspect[], meaning: ts.SymbolFlags): Lot {
    const suspects = this.walk.within(found, undefined, "", this.site(meaning));
    return {
      start,
      suspects: suspects.map((one) =>
        this.isConstant(one) ? { ...one, leniency: one.leniency ?? "constant" } : one,
      ),
    };
  }

  /** Whether a literal became another in a constant, as in `const VERSION = "1.0.1"`. */
  private isConstant({ lead, path, site }: Suspect): boolean {
    if (
      lead.kind !== "type" ||
      !isLiteral(lead.from) ||
      !isLiteral(lead.to) ||
      familyOf(lead.from) !== familyOf(lead.to)
    ) {
      return false;
    }
    const isInitialised = !!site?.from && ts.isPropertyDeclaration(site.from) && !site.from.type;
    const isData = stepsOf(path).every(({ kind }) => kind === "member" || kind === "element");
    return isInitialised || (isData && (this.from.symbol.flags & SymbolFlags.Variable) !== 0);
  }

  private parameters(): ts.TypeParameter[] {
    return typeParametersOf(this.walk.from.checker, this.from.symbol);
  }

  private typeName(): string {
    const given = this.parameters()
      .filter((one) => !one.getDefault())
      .map(() => "any");
    return given.length > 0 ? `${this.from.code}<${given.join(", ")}>` : this.from.code;
  }

  /** What the package no longer adds to an interface that others declare too, such as `Window`. */
  private withdrawnMembers(): Suspect[] {
    const { walk, from, to } = this;
    const addedBy = (api: Api, one: Export | undefined): Map<string, ts.Node> =>
      new Map(
        (one ? api.partsOf(one) : [])
          .filter(ts.isInterfaceDeclaration)
          .flatMap(({ members }) => members)
          .flatMap((node) => (node.name && "text" in node.name ? [[node.name.text, node]] : [])),
      );
    if (walk.from.partsOf(from).length === from.symbol.declarations?.length) {
      return [];
    }
    const kept = addedBy(walk.to, to);
    // The walk finds one that is gone from the merged interface.
    const isUnseen = (name: string): boolean =>
      !kept.has(name) && (!to || !!to.symbol.members?.has(ts.escapeLeadingUnderscores(name)));
    return [...addedBy(walk.from, from)]
      .filter(([name]) => isUnseen(name))
      .flatMap(([name, node]) => {
        const use = shownBy("member", [`type Mine = ${this.typeName()}[${JSON.stringify(name)}];`]);
        return walk.within([use], undefined, accessor(name), { from: node, to: undefined });
      });
  }

  /** Changes in the way that a name is declared, which leave its type as it is. */
  private forms(to: Export): Suspect[] {
    const { from } = this;
    const { specifier } = from.module.entry;
    const module = JSON.stringify(specifier);
    if (from.code !== `api.${from.name}` || from.name.includes(".") || from.name === "default") {
      return [];
    }
    const imported = `import { ${from.name} } from ${module};`;
    if (from.isType !== from.isValue && to.isType && to.isValue) {
      const local = from.isType ? `const ${from.name} = 1;` : `type ${from.name} = 1;`;
      return [shownBy("export", [`${imported}\n${local}`], "name-clash")];
    }
    const isAlias = (one: Export): boolean => (one.symbol.flags & SymbolFlags.TypeAlias) !== 0;
    if (isAlias(from) && to.symbol.flags & SymbolFlags.Interface) {
      return [
        shownBy(
          "read",
          [
            `declare const given: ${this.typeName()};\nconst used: Record<string, unknown> = given;`,
          ],
          "declaration-form",
        ),
      ];
    }
    if (isAlias(to) && from.symbol.flags & SymbolFlags.Interface) {
      // An empty interface is there to be merged with.
      const isEmpty =
        this.walk.from.checker.getDeclaredTypeOfSymbol(from.symbol).getProperties().length === 0;
      const merging = `declare module ${module} ${block(`interface ${from.name} { mine?: 1 }`)}`;
      return [
        suspect(
          { kind: "alone", loss: "export", statement: merging },
          "",
          isEmpty ? undefined : "declaration-form",
        ),
      ];
    }
    return [];
  }

  private enumMembers(to: Export): Suspect[] {
    const { walk, from } = this;
    const found: Suspect[] = [];
    if (to.symbol.flags & SymbolFlags.ConstEnum && !(from.symbol.flags & SymbolFlags.ConstEnum)) {
      found.push(shownBy("export", [`Object.keys(${from.code});`]));
    }
    for (const member of from.symbol.exports?.values() ?? []) {
      const was = member.valueDeclaration;
      if (!was || !ts.isEnumMember(was)) {
        continue;
      }
      const now = to.symbol.exports?.get(member.escapedName)?.valueDeclaration;
      const code = from.code + accessor(member.name);
      const value = walk.from.checker.getConstantValue(was);
      const site = { from: was, to: now };
      if (!now || !ts.isEnumMember(now)) {
        found.push(
          ...walk.within([shownBy("member", [`${code};`])], undefined, accessor(member.name), site),
        );
      } else if (value !== undefined && value !== walk.to.checker.getConstantValue(now)) {
        const read = typeof value === "string" ? `\`\${${code}}\`` : code;
        const use = shownBy("enum-value", [`const stored: ${JSON.stringify(value)} = ${read};`]);
        found.push(...walk.within([use], undefined, accessor(member.name), site));
      }
    }
    return found;
  }

  /** What a subclass may use, and what it has to provide. */
  private subclasses(to: Export): Lot[] {
    const { walk, from } = this;
    const [was, now] = [
      walk.from.checker.getDeclaredTypeOfSymbol(from.symbol),
      walk.to.checker.getDeclaredTypeOfSymbol(to.symbol),
    ];
    const constructors = walk.from.checker.getTypeOfSymbol(from.symbol).getConstructSignatures();
    if (constructors.every((one) => accessOf(one) & ts.ModifierFlags.Private)) {
      return [];
    }
    compareTypeParameters(walk, this.parameters(), typeParametersOf(walk.to.checker, to.symbol));
    const [before, after] = [membersOf(walk.from, was), membersOf(walk.to, now)];
    const inherited = [...before]
      .filter(([, member]) => isProtected(member))
      .flatMap(([label, member]) => {
        const other = after.get(label);
        return other
          ? compareMember(walk, was, member, other, "read", label)
          : compareLost(walk, was, now, member, "read", label);
      });
    const base = this.typeName();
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
      if (!other || !(member.flags & SymbolFlags.Method) || other.flags & SymbolFlags.Method) {
        return [];
      }
      const statement = `abstract class Mine extends ${base} ${block(`${keyOf(label)}(): any {}`)}`;
      return walk.within([shownBy("supply", [statement], "class-faked")], undefined, label, {
        from: member.valueDeclaration,
        to: other.valueDeclaration,
      });
    });
    const implemented = owed
      .filter(([label, member]) => after.has(label) && !isProtected(member))
      .map(([label, member]) => {
        const found = walk.compare(
          walk.from.checker.getTypeOfSymbol(member),
          walk.to.checker.getTypeOfSymbol(after.get(label) ?? member),
          "supply",
        );
        const give = (value: string): string =>
          subclass(label, `${keyOf(label)}: ${base}[${JSON.stringify(member.name)}] = ${value};`);
        const site = { from: member.valueDeclaration, to: after.get(label)?.valueDeclaration };
        return this.lot(
          { kind: "supply", give },
          walk.within(found, undefined, label, site),
          SymbolFlags.Value,
        );
      });
    return [
      this.lot(
        { kind: "read", value: "this", around },
        [...inherited, ...demanded, ...overridden],
        SymbolFlags.Value,
      ),
      ...implemented,
    ];
  }
}
