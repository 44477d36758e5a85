// What one file shows to other files, worked out from its syntax alone. If no changed file shows
// anything new, no program is built. An import that only function bodies use is never loaded.

import ts from "typescript";
import { hasModifier, namesOf, outline, type Reference } from "./outline";
import { firstOf } from "./repeats";

export interface Surface {
  /** The declarations and statements that other files can see, or that those refer to. */
  nodes: Set<ts.Node>;
  /** The modules that they need. */
  modules: Set<string>;
}

/** The module that the compiler imports by itself, for the type of a JSX element. */
export const JSX_RUNTIME = "react/jsx-runtime";

const surfaces = new WeakMap<ts.SourceFile, Surface>();

/** The module that a piece of syntax names, if any. */
export function moduleOf(node: ts.Node): string | undefined {
  let name: ts.Node | undefined;
  if (ts.isImportTypeNode(node)) {
    name = ts.isLiteralTypeNode(node.argument) ? node.argument.literal : undefined;
  } else if (ts.isCallExpression(node)) {
    name = node.arguments.at(0);
  } else if (ts.isExportDeclaration(node) || ts.isImportDeclaration(node)) {
    name = node.moduleSpecifier;
  } else if (ts.isImportEqualsDeclaration(node)) {
    const target = node.moduleReference;
    name = ts.isExternalModuleReference(target) ? target.expression : undefined;
  } else if (ts.isImportClause(node) || ts.isNamespaceImport(node) || ts.isImportSpecifier(node)) {
    const declaration = ts.findAncestor(node, ts.isImportDeclaration);
    name = declaration?.moduleSpecifier;
  } else if (ts.isModuleDeclaration(node)) {
    name = node.name;
  }
  return name && ts.isStringLiteralLike(name) ? name.text : undefined;
}

function boundNames(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) {
    return [name.text];
  }
  return name.elements.flatMap((one) => (ts.isBindingElement(one) ? boundNames(one.name) : []));
}

/** The names that a statement declares, each with the node that does so. */
export function declaredBy(statement: ts.Statement): [string, ts.Node][] {
  if (ts.isVariableStatement(statement)) {
    return statement.declarationList.declarations.flatMap((one) =>
      boundNames(one.name).map((name): [string, ts.Node] => [name, one]),
    );
  }
  if (ts.isImportDeclaration(statement)) {
    const clause = statement.importClause;
    const bindings = clause?.namedBindings;
    const named = bindings && ts.isNamedImports(bindings) ? bindings.elements : [bindings];
    return [clause, ...named].flatMap((one): [string, ts.Node][] =>
      one?.name ? [[one.name.text, one]] : [],
    );
  }
  // `open.sync = ...` adds a member to the function `open`.
  if (ts.isExpressionStatement(statement) && ts.isBinaryExpression(statement.expression)) {
    const { left } = statement.expression;
    const isMember = ts.isPropertyAccessExpression(left) || ts.isElementAccessExpression(left);
    const owner = isMember ? left.expression : undefined;
    return owner && ts.isIdentifier(owner) ? [[owner.text, statement]] : [];
  }
  const { name } = statement as { name?: ts.Node };
  return name && ts.isIdentifier(name) ? [[name.text, statement]] : [];
}

function isShown(statement: ts.Statement, file: ts.SourceFile): boolean {
  return (
    file.isDeclarationFile ||
    !ts.isExternalModule(file) ||
    hasModifier(statement, ts.SyntaxKind.ExportKeyword) ||
    ts.isExportDeclaration(statement) ||
    ts.isExportAssignment(statement) ||
    (ts.isImportDeclaration(statement) && !statement.importClause) ||
    (ts.isModuleDeclaration(statement) && hasModifier(statement, ts.SyntaxKind.DeclareKeyword))
  );
}

function referencesOf(node: ts.Node): Reference[] {
  const isForeign = moduleOf(node) !== undefined && !ts.isModuleDeclaration(node);
  return isForeign ? [] : outline(node).references;
}

function findSurface(file: ts.SourceFile): Surface {
  const byName = new Map<string, ts.Node[]>();
  const nodes = new Set<ts.Node>();
  const shownNames: string[] = [];
  for (const statement of file.statements) {
    const declared = declaredBy(statement);
    for (const [name, node] of declared) {
      byName.set(name, [...(byName.get(name) ?? []), node]);
    }
    if (isShown(statement, file)) {
      shownNames.push(...declared.map(([name]) => name));
      if (declared.length === 0) {
        nodes.add(statement);
      }
    }
  }
  const reach = (name: string): void => byName.get(name)?.forEach((node) => nodes.add(node));
  shownNames.forEach(reach);

  const modules = new Set<string>();
  // A Set's loop also visits what is added while it runs.
  for (const node of nodes) {
    outline(node).literals.forEach((one) => nodes.add(firstOf(one)));
    if (outline(node).hasJsx) {
      modules.add(JSX_RUNTIME);
    }
    for (const part of [node, ...referencesOf(node)]) {
      const module = moduleOf(part);
      if (module !== undefined) {
        modules.add(module);
      } else if (part !== node) {
        reach(namesOf(part).at(0)?.text ?? "");
      }
    }
  }
  return { nodes, modules };
}

export function surfaceOf(file: ts.SourceFile): Surface {
  const found = surfaces.get(file) ?? findSurface(file);
  surfaces.set(file, found);
  return found;
}

/** Equal for two versions of a file only if no other file can tell them apart by their types. */
export function surfaceText(file: ts.SourceFile): string {
  const nodes = [...surfaceOf(file).nodes].sort((a, b) => a.pos - b.pos);
  const numbers = new Map(nodes.map((node, index) => [node, index]));
  const describe = (node: ts.Node): string => {
    const { text, references, literals } = outline(node);
    const statement = ts.findAncestor(node, (one) => one.parent === file) ?? node;
    const clause = ts.isImportDeclaration(statement) ? statement.importClause : undefined;
    const heading = [
      (node as ts.NamedDeclaration).name?.getText(),
      (node as ts.ImportSpecifier).propertyName?.text,
      moduleOf(node),
      clause?.phaseModifier,
      hasModifier(statement, ts.SyntaxKind.ExportKeyword),
      hasModifier(statement, ts.SyntaxKind.DefaultKeyword),
      (node as ts.ExportAssignment).isExportEquals,
    ];
    const held = literals.map((one) => numbers.get(firstOf(one)));
    return JSON.stringify([heading, text, references.map((one) => one.getText()), held]);
  };
  const directives = [...file.referencedFiles, ...file.typeReferenceDirectives];
  return [...directives.map((one) => one.fileName), ...nodes.map(describe)].join("\n");
}
