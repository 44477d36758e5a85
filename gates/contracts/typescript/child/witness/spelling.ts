// Writes types and sample values as a consumer of one entry point would.

import ts from "typescript";
import { argumentType, parentOf, typeId } from "../internals";
import type { Api, Export, Module } from "../load/api";
import { missingModuleIn, spellsMark } from "../load/stand_ins";
import { membersOf } from "../walk/objects";
import { fill, literalText } from "../walk/primitives";
import {
  arityOf,
  declaredSymbolOf,
  has,
  isConstructed,
  isFromLibrary,
  isObject,
  isOptional,
  isProtected,
  NULLISH,
  partsOf,
  PRIMITIVE,
  typeArgumentsOf,
  variantsOf,
} from "../walk/types";

const { TypeFlags } = ts;

/** A value that fits everywhere, for what a witness has to give and is not about. */
export const ANYTHING = "anything";

const MAX_SHOWN_MEMBERS = 8;

const PLAIN: [ts.TypeFlags, string, string][] = [
  [TypeFlags.StringLike, "string", '"text"'],
  [TypeFlags.NumberLike, "number", "42"],
  [TypeFlags.BigIntLike, "bigint", "42n"],
  [TypeFlags.BooleanLike, "boolean", "true"],
  [TypeFlags.ESSymbolLike, "symbol", "Symbol()"],
  [TypeFlags.Null, "null", "null"],
  [TypeFlags.Undefined, "undefined", "undefined"],
  [TypeFlags.Void, "void", "undefined"],
  [TypeFlags.NonPrimitive, "object", "{}"],
  [TypeFlags.Any, "any", ANYTHING],
  [TypeFlags.Never, "never", ANYTHING],
];

/** From `.size` to `size`, from `["a-b"]` to `"a-b"`. */
export function keyOf(label: string): string {
  return label.startsWith('["') ? label.slice(1, -1) : label.replace(/^\./, "");
}

export class Spelling {
  readonly checker: ts.TypeChecker;
  private readonly shapes = new Map<string, string>();

  constructor(
    readonly api: Api,
    private readonly module: Module,
    /** Whether to give `anything` where a real sample might be refused for a change of its own. */
    private readonly isBare: boolean,
  ) {
    this.checker = api.checker;
  }

  /** A type that holds the given one and names nothing of the package, so it is the same on both sides. */
  shape(type: ts.Type, depth: number): string {
    const key = `${String(typeId(type))} ${String(depth)}`;
    const shape = this.shapes.get(key) ?? this.writeShape(type, depth);
    this.shapes.set(key, shape);
    return shape;
  }

  private writeShape(type: ts.Type, depth: number): string {
    const { checker } = this;
    if (type.isUnion() && !has(type, TypeFlags.Boolean)) {
      const shapes = new Set(type.types.map((one) => this.shape(one, depth)));
      return [...shapes].join(" | ").replace("false | true", "boolean");
    }
    const primitive = partsOf(type).find((one) => has(one, PRIMITIVE));
    if (primitive ?? !isObject(type)) {
      return this.plain(primitive ?? type);
    }
    const elements = typeArgumentsOf(checker, type).map((one) =>
      depth > 0 ? this.shape(one, depth - 1) : "any",
    );
    if (checker.isArrayType(type) || checker.isTupleType(type)) {
      const isPlain =
        checker.isTupleType(type) &&
        !((type as ts.TupleTypeReference).target.combinedFlags & ~ts.ElementFlags.Required);
      return isPlain
        ? `readonly [${elements.join(", ")}]`
        : `ReadonlyArray<${elements.join(" | ")}>`;
    }
    if (isFromLibrary(declaredSymbolOf(type))) {
      return type.symbol.name + (elements.length > 0 ? `<${elements.join(", ")}>` : "");
    }
    if (type.getCallSignatures().length > 0) {
      return "Function";
    }
    const members =
      depth === 0
        ? []
        : this.requiredOf(type)
            .filter(([key]) => !spellsMark(key))
            .slice(0, MAX_SHOWN_MEMBERS);
    const written = members.map(([key, member]) => `${key}: ${this.shape(member, depth - 1)}`);
    return written.length > 0 ? `{ ${written.join("; ")} }` : "{}";
  }

  /** The type by its name if it has one that a consumer can write, and else its shape. */
  name(type: ts.Type, depth = 2): string {
    const { checker } = this;
    const candidates = [
      [type.aliasSymbol, type.aliasTypeArguments ?? []],
      [
        has(type, TypeFlags.EnumLike) ? type.getSymbol() : declaredSymbolOf(type),
        typeArgumentsOf(checker, type),
      ],
    ] as const;
    for (const [symbol, given] of candidates) {
      const code = isFromLibrary(symbol) ? symbol?.name : this.exported(symbol)?.code;
      if (code !== undefined) {
        const written = given.map((one) => (depth > 0 ? this.name(one, depth - 1) : "any"));
        return written.length > 0 ? `${code}<${written.join(", ")}>` : code;
      }
    }
    if (type.isUnion() && !has(type, TypeFlags.Boolean) && depth > 0) {
      return type.types.map((one) => this.name(one, depth - 1)).join(" | ");
    }
    return has(type, TypeFlags.InstantiableNonPrimitive) ? "any" : this.shape(type, depth);
  }

  /** A value for a place that the witness is not about. */
  filler(type: ts.Type): string {
    const variants = variantsOf(type).filter((one) => !has(one, NULLISH));
    const isTag = variants.length === 1 && literalText(variants[0]) !== undefined;
    const primitive = variants.find((one) => has(one, PRIMITIVE));
    return primitive && (isTag || !this.isBare) ? this.sample(primitive) : ANYTHING;
  }

  /** A value of the type, and of as few others as may be. */
  sample(type: ts.Type): string {
    const { checker } = this;
    if (type.isUnion()) {
      return this.sample(type.types.find((one) => !has(one, NULLISH)) ?? type.types[0]);
    }
    if (has(type, TypeFlags.EnumLike | TypeFlags.UniqueESSymbol)) {
      const code = this.valueName(type);
      return code ?? literalText(type) ?? ANYTHING;
    }
    if (has(type, TypeFlags.TemplateLiteral)) {
      return JSON.stringify(fill(type as ts.TemplateLiteralType, "text"));
    }
    if (has(type, TypeFlags.InstantiableNonPrimitive)) {
      const bound = checker.getBaseConstraintOfType(type);
      return bound && bound !== type ? this.sample(bound) : '"text"';
    }
    if (!has(type, TypeFlags.Object) && !(type.isIntersection() && isObject(type))) {
      return (
        literalText(type) ??
        PLAIN.find(([flags]) => has(type, flags))?.[2] ??
        `${ANYTHING} as ${this.name(type)}`
      );
    }
    if (checker.isArrayType(type) || checker.isTupleType(type)) {
      return this.list(type, checker.isArrayType(type) ? 0 : -1);
    }
    const declared = declaredSymbolOf(type);
    if (isFromLibrary(declared) || isConstructed(checker, declared) || missingModuleIn(type)) {
      return `${ANYTHING} as ${this.name(type)}`;
    }
    return type.getCallSignatures().length > 0 ? `() => ${ANYTHING}` : this.object(type);
  }

  /** Values of the type to try, the plainest first. */
  samples(type: ts.Type): string[] {
    if (
      has(type, TypeFlags.Any | TypeFlags.Unknown) ||
      (has(type, TypeFlags.TypeParameter) && !type.getConstraint())
    ) {
      return ["42", '"text"', "null", "Symbol()"];
    }
    const isReadonlyList = this.checker.isArrayLikeType(type) && !has(type, PRIMITIVE);
    const plain = variantsOf(type)
      .slice(0, MAX_SHOWN_MEMBERS)
      .map((one) => this.sample(one));
    return [
      ...new Set([
        ...plain,
        ...(isReadonlyList ? ["[]", `${plain[0]} as const`] : []),
        `${ANYTHING} as ${this.name(type)}`,
        // A value of an interface, which has no index signature.
        ...(isObject(type) && type.getProperties().length === 0 ? ["new Date()"] : []),
      ]),
    ];
  }

  /** An object literal with the required members, and `value` under `key` if one is given. */
  object(type: ts.Type, key?: string, value?: string): string {
    const others = this.requiredOf(type).filter(([other]) => other !== key);
    const written = others.map(([other, member]) => `${other}: ${this.filler(member)}`);
    if (key !== undefined) {
      written.push(`${key}: ${value ?? ANYTHING}`);
    }
    return written.length > 0 ? `{ ${written.join(", ")} }` : "{}";
  }

  /** An array literal with the required elements, and enough of them to hold `value` at `index`. */
  list(type: ts.Type, index: number, value?: string): string {
    const elements = typeArgumentsOf(this.checker, type);
    const least = this.checker.isTupleType(type)
      ? (type as ts.TupleTypeReference).target.minLength
      : 0;
    const written = Array.from({ length: Math.max(least, index + 1) }, (_, at) =>
      at === index && value !== undefined
        ? value
        : this.filler(elements[Math.min(at, elements.length - 1)]),
    );
    return `[${written.join(", ")}]`;
  }

  /** At least `count` arguments, with `value` as the last of those. */
  arguments(signature: ts.Signature, count: number, value?: string): string {
    const length = Math.max(count, arityOf(this.checker, signature).least);
    const written = Array.from({ length }, (_, at) =>
      at === count - 1 && value !== undefined
        ? value
        : this.filler(argumentType(this.checker, signature, at)),
    );
    return written.join(", ");
  }

  exported(symbol: ts.Symbol | undefined): Export | undefined {
    return this.api.namesOf(symbol).find((one) => one.module === this.module);
  }

  private valueName(type: ts.Type): string | undefined {
    const owner = this.exported(parentOf(type.symbol));
    const isMember = owner && type.symbol.flags & ts.SymbolFlags.EnumMember;
    return isMember ? `${owner.code}.${type.symbol.name}` : this.exported(type.symbol)?.code;
  }

  private plain(type: ts.Type): string {
    if (
      has(type, TypeFlags.TemplateLiteral) &&
      !this.checker.getBaseConstraintOfType(type)?.isUnion()
    ) {
      return this.checker.typeToString(this.checker.getBaseConstraintOfType(type) ?? type);
    }
    return literalText(type) ?? PLAIN.find(([flags]) => has(type, flags))?.[1] ?? "unknown";
  }

  private requiredOf(type: ts.Type): [string, ts.Type][] {
    return [...membersOf(this.api, type)]
      .filter(
        ([label, member]) =>
          !isOptional(member) && !isProtected(member) && !label.startsWith("[brand"),
      )
      .map(([label, member]) => [keyOf(label), this.checker.getTypeOfSymbol(member)]);
  }
}
