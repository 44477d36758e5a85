// Where the walk starts: an export as a value and as a type, with what only enums have.

import ts from "typescript";
import { accessor, type Api, type Export, isShared } from "../load/api";
import { missingModuleOf } from "../load/stand_ins";
import { publicAmong } from "../load/tags";
import { block, type Position, reading } from "../witness/position";
import { isComponent, isUnseenInJsx } from "./components";
import { alone, withdrawnMembers } from "./globals";
import { type Lot, shownBy, typeNameOf } from "./lots";
import { compareByName } from "./names";
import { familyOf } from "./primitives";
import { compareCalls, compareTypeParameters } from "./signatures";
import { compareAsBases } from "./subclasses";
import { lenient, type Polarity, type Site, stepsOf, type Suspect, suspect } from "./suspect";
import { isLiteral, isPrivate, isProtected, typeParametersOf } from "./types";
import type { Walk } from "./walk";

const { SymbolFlags } = ts;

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
      found.push(shownBy("export", [`type Mine = ${typeNameOf(this.walk.from, this.from)};`]));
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
      suspects: isShared(from)
        ? [...suspects, ...withdrawnMembers(this.walk, from, to)].map(alone)
        : suspects,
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
    // A name in lower case, such as `renderRow`, is called, and cannot be a tag.
    if (/^([A-Z]|default$)/.test(from.alias.name) && isComponent(was) && isComponent(now)) {
      found = found.flatMap((one) => (isUnseenInJsx(one) ? lenient([one], "component") : one));
    }
    return [
      this.lot(start, found, SymbolFlags.Value),
      ...(isSo(SymbolFlags.Class) ? compareAsBases(walk, from, to) : []).map((one) =>
        this.lot(one.start, one.suspects, SymbolFlags.Value),
      ),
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
            `declare const given: ${typeNameOf(this.walk.from, this.from)};\nconst used: Record<string, unknown> = given;`,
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
}
