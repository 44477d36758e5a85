// A stand-in has none of the real type's members, so whatever is computed from one comes out the same:
// `Omit<Props, "a">` and `Omit<Props, "a" | "b">` are equal while `Props` is not installed. The walk
// cannot see such a change, so these computations are compared as they are written.

import ts from "typescript";
import type { Api } from "../load/api";
import { missingModuleIn, missingModuleOf } from "../load/stand_ins";
import { variantsOf } from "./types";
import { COMPUTED, Variances } from "./variance";

/** The computations on missing types that one declaration's type is made of. */
class Computations {
  readonly texts: string[] = [];
  module: string | undefined;
  private readonly seen = new Set<ts.Node>();

  constructor(
    private readonly api: Api,
    private readonly variances: Variances,
  ) {}

  /** Members and parameters are left out, since the walk comes to each of those by itself. */
  addDeclaration(node: ts.Node): void {
    if (this.seen.has(node) || !this.api.side.isOwn(node)) {
      return;
    }
    this.seen.add(node);
    const { type, heritageClauses = [] } = node as {
      type?: ts.Node;
      heritageClauses?: ts.HeritageClause[];
    };
    const bases = heritageClauses
      .filter(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)
      .flatMap(({ types }) => types);
    for (const part of type ? [type] : bases) {
      this.addType(part);
    }
  }

  private addType(node: ts.Node): void {
    const hasOwnSites = ts.isTypeLiteralNode(node) || ts.isFunctionLike(node);
    if (hasOwnSites || this.api.digests.ofNode(node).missing === undefined) {
      return;
    }
    const target = this.targetOf(node);
    const isBaseClass = ts.isExpressionWithTypeArguments(node) && !ts.isPartOfTypeNode(node);
    if (isBaseClass || ts.isTypeQueryNode(node)) {
      // A missing value is `any`, and a class that extends one inherits nothing.
      this.add(missingModuleOf(target), this.api.digests.ofNode(node).hash);
    } else {
      this.addComputation(node, target);
    }
    if (!ts.isTypeQueryNode(node)) {
      target?.declarations?.forEach((one) => {
        this.addDeclaration(one);
      });
    }
    ts.forEachChild(node, (child) => {
      if (ts.isTypeNode(child)) {
        this.addType(child);
      }
    });
  }

  private addComputation(node: ts.Node, generic: ts.Symbol | undefined): void {
    const operands = this.operandsOf(node, generic);
    const modules = operands.map((one) => this.missingModuleAt(one));
    // The walk compares the missing operand itself, and the members that the package adds to it.
    const others = operands.map((one, at) =>
      modules[at] ? "" : this.api.digests.ofNode(one).hash,
    );
    this.add(modules.find(Boolean), [node.kind, generic?.name, ...others].join());
  }

  private add(module: string | undefined, text: string): void {
    if (module !== undefined) {
      this.module ??= module;
      this.texts.push(text);
    }
  }

  private targetOf(node: ts.Node): ts.Symbol | undefined {
    const { typeName, exprName, expression } = node as {
      typeName?: ts.EntityName;
      exprName?: ts.EntityName;
      expression?: ts.Expression;
    };
    const isNamed =
      expression && (ts.isIdentifier(expression) || ts.isPropertyAccessExpression(expression));
    const name = typeName ?? exprName ?? (isNamed ? expression : undefined);
    return name && this.api.digests.targetOf(name)[0];
  }

  /** None unless the node looks into them. */
  private operandsOf(node: ts.Node, generic: ts.Symbol | undefined): readonly ts.TypeNode[] {
    if (ts.isTypeOperatorNode(node) && node.operator === ts.SyntaxKind.KeyOfKeyword) {
      return [node.type];
    }
    if (ts.isIndexedAccessTypeNode(node)) {
      return [node.objectType, node.indexType];
    }
    if (ts.isConditionalTypeNode(node)) {
      return [node.checkType, node.extendsType, node.trueType, node.falseType];
    }
    const looksInto =
      !!generic &&
      (generic.flags & ts.SymbolFlags.TypeAlias) !== 0 &&
      (generic.name === "NonNullable" || this.variances.of(generic).some((way) => way & COMPUTED));
    return (looksInto ? (node as ts.NodeWithTypeArguments).typeArguments : undefined) ?? [];
  }

  private missingModuleAt(node: ts.TypeNode): string | undefined {
    const { checker, digests } = this.api;
    if (digests.ofNode(node).missing === undefined) {
      return undefined;
    }
    return ts.isTypeOperatorNode(node)
      ? this.missingModuleAt(node.type)
      : variantsOf(checker.getTypeFromTypeNode(node)).map(missingModuleIn).find(Boolean);
  }
}

/** The computations of one side's declarations. */
export class Opaque {
  private readonly known = new Map<ts.Node, Computations>();
  private readonly variances: Variances;

  constructor(private readonly api: Api) {
    this.variances = new Variances(api.digests);
  }

  /** The missing module on which `node` computes otherwise than `otherNode` does, if there is one. */
  difference(node: ts.Node, other: Opaque, otherNode: ts.Node): string | undefined {
    const [mine, theirs] = [this.of(node), other.of(otherNode)];
    const isSame = mine.texts.join() === theirs.texts.join();
    return isSame ? undefined : (mine.module ?? theirs.module);
  }

  private of(node: ts.Node): Computations {
    let found = this.known.get(node);
    if (found === undefined) {
      found = new Computations(this.api, this.variances);
      if (this.api.side.resolver.missing.size > 0) {
        found.addDeclaration(node);
      }
      found.texts.sort();
      this.known.set(node, found);
    }
    return found;
  }
}
