// The part of a declaration's syntax on which its type depends. Comments, layout and the order of
// members are left out, and so is the body of a function whose result type is written:
//
//     export function open(path: Path): File { ... }    gives    "function (path: #): #", [Path, File]
//
// Where a type is inferred, all that it is inferred from stays in.

import ts from "typescript";
import { firstOf, standsAlone } from "./repeats";

/** A name that stands for a declaration: `Path`, `fs.Stats`, `import("./a").B`, `import("./a")`. */
export type Reference =
  | ts.Identifier
  | ts.QualifiedName
  | ts.PropertyAccessExpression
  | ts.ImportTypeNode
  | ts.CallExpression;

export interface Outline {
  /** With a `#` for each reference, and `{}` for each of `literals`. */
  text: string;
  references: Reference[];
  /** The type literals that stand alone, which have outlines of their own. */
  literals: ts.TypeLiteralNode[];
  hasJsx: boolean;
}

const outlines = new WeakMap<ts.Node, Outline>();

export function hasModifier(node: ts.Node, kind: ts.SyntaxKind): boolean {
  return ts.canHaveModifiers(node) && node.modifiers?.some((one) => one.kind === kind) === true;
}

export function isPrivate(member: ts.ClassElement): boolean {
  return (
    !ts.isConstructorDeclaration(member) &&
    (hasModifier(member, ts.SyntaxKind.PrivateKeyword) ||
      (member.name !== undefined && ts.isPrivateIdentifier(member.name)))
  );
}

function returnsValue(node: ts.Node): boolean {
  if (ts.isReturnStatement(node)) {
    return node.expression !== undefined;
  }
  return !ts.isFunctionLike(node) && ts.forEachChild(node, returnsValue) === true;
}

/** Whether the type of a function's result comes from its body. */
function infersResult(node: ts.FunctionLikeDeclaration): boolean {
  if (node.type || !node.body || ts.isConstructorDeclaration(node) || ts.isSetAccessor(node)) {
    return false;
  }
  // An arrow that only throws returns `never`, where a declared function returns `void`.
  const isDeclared = ts.isFunctionDeclaration(node) || ts.isClassLike(node.parent);
  return !isDeclared || node.asteriskToken !== undefined || returnsValue(node.body);
}

function hasBody(node: ts.Node): node is ts.FunctionLikeDeclaration {
  return ts.isFunctionLike(node) && "body" in node && node.body !== undefined;
}

function isInferred(member: ts.ClassElement): boolean {
  if (ts.isPropertyDeclaration(member)) {
    return !member.type;
  }
  const takesDefault = (one: ts.ParameterDeclaration): boolean => !one.type && !!one.initializer;
  return hasBody(member) && (infersResult(member) || member.parameters.some(takesDefault));
}

function isDotted(node: ts.Node): boolean {
  return (
    ts.isIdentifier(node) ||
    ts.isQualifiedName(node) ||
    (ts.isPropertyAccessExpression(node) && isDotted(node.expression))
  );
}

/** The `a` of `a.b.c`, and the names after it. */
export function namesOf(node: ts.Node): ts.Identifier[] {
  if (ts.isQualifiedName(node)) {
    return [...namesOf(node.left), node.right];
  }
  if (ts.isPropertyAccessExpression(node)) {
    return [...namesOf(node.expression), node.name as ts.Identifier];
  }
  return ts.isIdentifier(node) ? [node] : [];
}

class Writer {
  readonly parts: string[] = [];
  readonly references: Reference[] = [];
  readonly literals: ts.TypeLiteralNode[] = [];
  hasJsx = false;
  private bodies = 0;

  constructor(private readonly top: ts.Node) {}

  write(node: ts.Node, parent?: ts.Node): void {
    if (ts.isIdentifier(node) && parent && this.isLabel(node, parent)) {
      this.parts.push(parent === this.top && !ts.isBindingElement(parent) ? "" : `${node.text} `);
    } else if (isDotted(node)) {
      this.parts.push("#");
      this.references.push(node as Reference);
    } else if (ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node)) {
      this.parts.push(`${String(node.kind)}:${String(node.text.length)}:${node.text}`);
    } else if (ts.isPrivateIdentifier(node)) {
      this.parts.push(`${node.text.slice(1)} `);
    } else if (parent && standsAlone(node)) {
      this.parts.push("{}");
      this.literals.push(node);
    } else if (
      ts.isJsxElement(node) ||
      ts.isJsxSelfClosingElement(node) ||
      ts.isJsxFragment(node)
    ) {
      this.parts.push("<>"); // Its type is `JSX.Element`, whatever it holds.
      this.hasJsx = true;
    } else if (ts.isParenthesizedTypeNode(node)) {
      this.write(node.type, node);
    } else if (!this.isSilent(node, parent)) {
      this.parts.push(`(${String(node.kind)}${this.tokensOf(node)} `);
      this.writeParts(node);
      this.parts.push(")");
    }
  }

  private isLabel(node: ts.Identifier, parent: ts.Node): boolean {
    const { name, propertyName, label } = parent as {
      name?: ts.Node;
      propertyName?: ts.Node;
      label?: ts.Node;
    };
    return name === node || propertyName === node || label === node;
  }

  private isSilent(node: ts.Node, parent?: ts.Node): boolean {
    const isExporting =
      node.kind === ts.SyntaxKind.ExportKeyword || node.kind === ts.SyntaxKind.DefaultKeyword;
    return (
      (isExporting && parent === this.top) ||
      node.kind === ts.SyntaxKind.DeclareKeyword ||
      ts.isDecorator(node)
    );
  }

  /** What a node says without a child: `keyof`, `const`, `-`, `implements`. */
  private tokensOf(node: ts.Node): string {
    const { operator, token, isTypeOf, isTypeOnly } = node as {
      operator?: number;
      token?: number;
      isTypeOf?: boolean;
      isTypeOnly?: boolean;
    };
    if (ts.isVariableDeclaration(node)) {
      return `/${String(ts.getCombinedNodeFlags(node) & ts.NodeFlags.BlockScoped)}`;
    }
    const said = operator ?? token ?? isTypeOf ?? isTypeOnly;
    return said === undefined ? "" : `/${String(said)}`;
  }

  private writeParts(node: ts.Node): void {
    if (ts.isImportTypeNode(node)) {
      this.parts.push("#");
      this.references.push(node);
      node.typeArguments?.forEach((argument) => {
        this.write(argument, node);
      });
    } else if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) {
      this.parts.push("#");
      this.references.push(node);
    } else if (ts.isShorthandPropertyAssignment(node)) {
      this.parts.push(`${node.name.text} `);
      this.write(node.name);
    } else if (ts.isExportSpecifier(node)) {
      this.parts.push(`${node.name.text} `);
      this.write(node.propertyName ?? node.name);
    } else if (ts.isClassLike(node)) {
      this.writeClass(node);
    } else if (ts.isInterfaceDeclaration(node) || ts.isTypeLiteralNode(node)) {
      this.writeChildren(node, (child) => !ts.isTypeElement(child));
      this.writeMembers(node.members, node);
    } else if (hasBody(node)) {
      this.writeChildren(node, (child) => child !== node.body);
      if (node.body && infersResult(node)) {
        this.writeBody(node.body, node);
      }
    } else if (
      this.bodies === 0 &&
      ts.hasOnlyExpressionInitializer(node) &&
      "type" in node &&
      node.type &&
      // After `const port: string | number = 80`, the constant is known to be a number.
      !(ts.isVariableDeclaration(node) && ts.isUnionTypeNode(node.type))
    ) {
      this.writeChildren(node, (child) => child !== node.initializer);
      this.parts.push(ts.isParameter(node) && node.initializer ? "?" : "");
    } else {
      this.writeChildren(node, () => true);
    }
  }

  private writeChildren(node: ts.Node, takes: (child: ts.Node) => boolean): void {
    // Without the marks, `<T extends A>` would read as `<T = A>`, and `x: A` as `x = A`.
    const { constraint } = node as { constraint?: ts.Node };
    ts.forEachChild(node, (child) => {
      if (takes(child)) {
        this.parts.push(child === constraint ? "<" : "");
        this.parts.push(child === (node as { type?: ts.Node }).type ? ":" : "");
        this.write(child, node);
      }
    });
  }

  private writeBody(body: ts.Node, parent: ts.Node): void {
    this.bodies++;
    this.write(body, parent);
    this.bodies--;
  }

  private writeClass(node: ts.ClassLikeDeclaration): void {
    this.writeChildren(node, (child) => !ts.isClassElement(child));
    const shown = node.members.filter(
      (member) => !isPrivate(member) && !ts.isClassStaticBlockDeclaration(member),
    );
    this.parts.push(node.members.some(isPrivate) ? "private" : "");
    // `get size() { return this.count; }` takes its type from a private member.
    this.writeMembers(shown.some(isInferred) ? node.members : shown, node);
    // `size;` takes its type from what the constructor assigns.
    if (shown.some((one) => ts.isPropertyDeclaration(one) && !one.type && !one.initializer)) {
      for (const member of node.members) {
        if (ts.isConstructorDeclaration(member) && member.body) {
          this.writeBody(member.body, member);
        }
      }
    }
  }

  /** In order of name. The sort is stable, so overloads keep their order. */
  private writeMembers(members: readonly ts.NamedDeclaration[], parent: ts.Node): void {
    const nameOf = ({ name }: ts.NamedDeclaration): string =>
      name && "text" in name ? name.text : "";
    const order = (a: ts.NamedDeclaration, b: ts.NamedDeclaration): number =>
      Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b));
    for (const member of [...members].sort(order)) {
      this.write(member, parent);
    }
  }
}

/** The node's own name is left out, since a bundler may change it. Needs the node's parents set. */
export function outline(given: ts.Node): Outline {
  const node = firstOf(given);
  let found = outlines.get(node);
  if (found === undefined) {
    const writer = new Writer(node);
    writer.write(node);
    found = {
      text: writer.parts.join(""),
      references: writer.references,
      literals: writer.literals,
      hasJsx: writer.hasJsx,
    };
    outlines.set(node, found);
  }
  return found;
}
