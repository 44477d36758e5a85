// Which way a declaration uses a name, going by its syntax: as it is used itself, or the other way
// round, as a parameter is. It serves for type parameters, and for the roles of exported types.

import ts from "typescript";
import type { Digests } from "../load/digests";
import { outline } from "../load/outline";
import { missingName } from "../load/stand_ins";
import { isFromLibrary } from "./types";

/** A set of bits. */
export const ALONG = 1;
export const AGAINST = 2;
/** Through `keyof`, a mapped or a conditional type, which may turn an addition into a demand. */
export const COMPUTED = 4;

export function turned(ways: number): number {
  return (ways & COMPUTED) | (ways & ALONG ? AGAINST : 0) | (ways & AGAINST ? ALONG : 0);
}

export function combined(outer: number, inner: number): number {
  return (outer & COMPUTED) | (outer & ALONG ? inner : 0) | (outer & AGAINST ? turned(inner) : 0);
}

/** A generic that is not installed may use its arguments either way, unless its name says how. */
function waysByName(name: string): number {
  if (/(FC|Component|ComponentType|ComponentClass)$/.test(name)) {
    return AGAINST;
  }
  const gives = /(Observable|Source|Promise|Readable|Accessor|Iterable|Result|Response|Element)$/;
  return gives.test(name) ? ALONG : ALONG | AGAINST;
}

export class Variances {
  private readonly known = new Map<ts.Symbol, number[]>();

  constructor(private readonly digests: Digests) {}

  /** For each type parameter of a generic type. */
  of(symbol: ts.Symbol): number[] {
    let ways = this.known.get(symbol);
    if (ways === undefined) {
      ways = [];
      this.known.set(symbol, ways);
      for (const declaration of symbol.declarations ?? []) {
        const parameters = (declaration as ts.InterfaceDeclaration).typeParameters ?? [];
        const names = parameters.map((one) => one.name.text);
        for (const reference of names.length > 0 ? outline(declaration).references : []) {
          const index = ts.isIdentifier(reference) ? names.indexOf(reference.text) : -1;
          if (index >= 0) {
            ways[index] |= this.wayTo(reference, declaration);
          }
        }
      }
      const missing = missingName(symbol);
      if (missing !== undefined) {
        ways.fill(waysByName(missing));
      }
      // Nobody takes the `push` of a returned array to mean that consumers supply its elements.
      if (isFromLibrary(symbol) && !(symbol.flags & ts.SymbolFlags.TypeAlias)) {
        ways.fill(ALONG);
      }
    }
    return ways;
  }

  wayTo(reference: ts.Node, declaration: ts.Node): number {
    let way = ALONG;
    for (let node: ts.Node = reference; node !== declaration; node = node.parent) {
      const { parent } = node;
      const isTest =
        ts.isConditionalTypeNode(parent) && node !== parent.trueType && node !== parent.falseType;
      if (ts.isParameter(parent) && !ts.isIndexSignatureDeclaration(parent.parent)) {
        way = ts.isParameterPropertyDeclaration(parent, parent.parent)
          ? way | turned(way)
          : turned(way);
      } else if (isTest || ts.isMappedTypeNode(parent) || ts.isIndexedAccessTypeNode(parent)) {
        way |= COMPUTED;
      } else if (ts.isTypeOperatorNode(parent) && parent.operator === ts.SyntaxKind.KeyOfKeyword) {
        way |= COMPUTED;
      } else if (ts.isTypeParameterDeclaration(parent) && ts.isFunctionLike(parent.parent)) {
        way = turned(way);
      } else if (ts.isTypeReferenceNode(parent) && node !== parent.typeName) {
        const [generic] = this.digests.targetOf(parent.typeName);
        const index = parent.typeArguments?.indexOf(node as ts.TypeNode) ?? 0;
        way = combined((generic && this.of(generic)[index]) ?? ALONG, way);
      }
    }
    return way;
  }
}
