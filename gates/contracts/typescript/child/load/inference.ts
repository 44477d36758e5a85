// The syntax that the compiler infers a type from. It is asked for where a type came out as `any`, to
// tell whether the change can have touched it: of a long function, only what is returned matters.

import ts from "typescript";

/** The nodes below `node` that pass the test. Functions are entered only if `entersFunctions`. */
function below(
  node: ts.Node,
  test: (one: ts.Node) => boolean,
  entersFunctions: boolean,
): ts.Node[] {
  const found: ts.Node[] = [];
  const visit = (one: ts.Node): void => {
    if (test(one)) {
      found.push(one);
    }
    if (entersFunctions || !ts.isFunctionLike(one)) {
      ts.forEachChild(one, visit);
    }
  };
  ts.forEachChild(node, visit);
  return found;
}

/** The written type if there is one; for a function, what it returns and yields. */
export function sourcesOfType(declaration: ts.Node): ts.Node[] {
  const { type, body } = declaration as { type?: ts.Node; body?: ts.Node };
  if (type || !body || !ts.isFunctionLike(declaration)) {
    return [type ?? declaration];
  }
  const gives = (one: ts.Node): boolean => ts.isReturnStatement(one) || ts.isYieldExpression(one);
  return ts.isBlock(body) ? below(body, gives, false) : [body];
}

/** `let found;` and `const all = [];` take their types from what is later put in them. */
function fillersOf(variable: ts.VariableDeclaration): ts.Node[] {
  const { initializer, name } = variable;
  const isEmpty = !initializer || /^(\[\s*\]|null|undefined)$/.test(initializer.getText());
  const owner = ts.findAncestor(variable, ts.isFunctionLike);
  const fills = (one: ts.Node): boolean =>
    (ts.isBinaryExpression(one) || ts.isCallExpression(one)) &&
    new RegExp(
      `^${name.getText().replaceAll("$", "\\$&")}\\s*(\\[.*\\])?\\s*(\\.push|\\.unshift|(\\?\\?|\\|\\|)?=[^=])`,
    ).test(one.getText());
  return isEmpty && owner && ts.isIdentifier(name) ? below(owner, fills, true) : [];
}

/** What gives a declaration its type, and lies outside it. */
export function contextOf(declaration: ts.Node): ts.Node[] {
  if (ts.isBindingElement(declaration)) {
    const whole = ts.walkUpBindingElementsAndPatterns(declaration);
    return [whole, ...contextOf(whole)];
  }
  // The member that `open.sync = ...` declares.
  if (
    (ts.isPropertyAccessExpression(declaration) || ts.isElementAccessExpression(declaration)) &&
    ts.isBinaryExpression(declaration.parent)
  ) {
    return [declaration.parent.right];
  }
  if (ts.isParameter(declaration) && !declaration.type) {
    const { parent } = declaration.parent;
    return ts.isCallExpression(parent) ? [parent] : [];
  }
  if (
    !ts.isVariableDeclaration(declaration) ||
    declaration.type ||
    !ts.isVariableDeclarationList(declaration.parent)
  ) {
    return [];
  }
  const statement = declaration.parent.parent;
  return ts.isForOfStatement(statement) ? [statement.expression] : fillersOf(declaration);
}
