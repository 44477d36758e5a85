// What a function is made of. Its text is not enough: `(text) => text.length <= LIMIT` changes when
// LIMIT does, wherever that is defined. V8's inspector shows the variables that a function closes
// over, and the compiler shows which of them it uses.

import { Session } from "node:inspector";
import ts from "typescript";

import { isObject } from "./libraries";
import { OWN_MARK } from "./loader";

export interface Closure {
  /** Whether it is the repository's code, rather than a library's. */
  isOwn: boolean;
  /** Its syntax, without layout, comments or the names of variables. */
  text: string;
  /** The values that it uses from outside, in the order of their first use. */
  captured: unknown[];
}

interface Scope {
  description: string;
  object: Record<string, unknown>;
}

interface Remote {
  objectId?: string;
  value?: unknown;
}

let session: Session | undefined;
/** The inspector speaks in ids. Values cross over through this object, which both sides reach. */
const hatch: { sent?: unknown; received?: unknown } = {};
Object.defineProperty(globalThis, "__semproofHatch", { value: hatch });

/** A session in the same thread answers before `post` returns. */
function post(method: string, parameters: object): unknown {
  if (session === undefined) {
    session = new Session();
    session.connect();
  }
  let answer: unknown;
  session.post(method, parameters, (error, result) => (answer = error ?? result));
  if (answer instanceof Error) {
    throw answer;
  }
  return answer;
}

/** The engine's own slots of a function, such as [[Scopes]] and [[BoundArgs]]. */
function slotsOf(fn: unknown): Map<string, unknown> {
  hatch.sent = fn;
  const { result } = post("Runtime.evaluate", { expression: "__semproofHatch.sent" }) as {
    result: Remote;
  };
  const { internalProperties = [] } = post("Runtime.getProperties", {
    objectId: result.objectId,
    ownProperties: true,
  }) as { internalProperties?: { name: string; value: Remote }[] };
  const slots = new Map<string, unknown>();
  for (const { name, value } of internalProperties) {
    if (/Scopes|Bound|Target/.test(name)) {
      hatch.received = value.value;
      if (value.objectId !== undefined) {
        post("Runtime.callFunctionOn", {
          objectId: value.objectId,
          functionDeclaration: "function () { __semproofHatch.received = this; }",
        });
      }
      slots.set(name, hatch.received);
    }
  }
  return slots;
}

const trees = new Map<string, ts.SourceFile>();

function parse(text: string): ts.SourceFile {
  let tree = trees.get(text);
  if (tree === undefined) {
    // The text of a method or a getter is no expression by itself.
    const isMethod = !/^(async\s*)?(function\b|class\b|\(|[\w$]+\s*=>)/.test(text);
    const code = isMethod ? `({${text}})` : `(${text})`;
    tree = ts.createSourceFile("f.js", code, ts.ScriptTarget.Latest, true);
    trees.set(text, tree);
  }
  return tree;
}

function isVariable(node: ts.Identifier): boolean {
  const parent = node.parent as ts.Node & { name?: ts.Node; propertyName?: ts.Node };
  return parent.name === node
    ? isDeclaration(parent) || ts.isShorthandPropertyAssignment(parent)
    : parent.propertyName !== node;
}

function isDeclaration(node: ts.Node): boolean {
  return (
    ts.isParameter(node) ||
    ts.isVariableDeclaration(node) ||
    ts.isBindingElement(node) ||
    ts.isFunctionDeclaration(node) ||
    ts.isFunctionExpression(node)
  );
}

/** In `{ size }`, the name of the variable is also that of a property. */
function isAlsoKey(node: ts.Identifier): boolean {
  const { parent } = node;
  return (
    ts.isShorthandPropertyAssignment(parent) ||
    (ts.isBindingElement(parent) && parent.propertyName === undefined)
  );
}

/** The `message` of `context.addIssue({ message: "..." })`, which refuses the same either way. */
function isWording(node: ts.Node): boolean {
  if (!ts.isPropertyAssignment(node) || node.name.getText() !== "message") {
    return false;
  }
  const call = node.parent.parent;
  return ts.isCallExpression(call) && /\.(addIssue|issues\.push)$/.test(call.expression.getText());
}

/** Whether a parameter of a function around `node` has this name, and so hides the outer one. */
function isParameterAt(node: ts.Node, name: string): boolean {
  const hides = (around: ts.Node): boolean =>
    ts.isFunctionLike(around) &&
    around.parameters.some((each) => ts.isIdentifier(each.name) && each.name.text === name);
  return ts.findAncestor(node, hides) !== undefined;
}

class Reader {
  readonly tokens: string[] = [];
  readonly captured: unknown[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly declared = new Set<string>();

  constructor(
    private readonly scopes: Scope[],
    private readonly isOwn: boolean,
  ) {}

  read(tree: ts.SourceFile): this {
    const declare = (node: ts.Node): void => {
      if (ts.isIdentifier(node) && isDeclaration(node.parent)) {
        if ((node.parent as ts.NamedDeclaration).name === node) {
          this.declared.add(node.text);
        }
      }
      ts.forEachChild(node, declare);
    };
    declare(tree);
    this.visit(tree);
    return this;
  }

  private scopeOf(node: ts.Node): Scope | undefined {
    return ts.isIdentifier(node) && !isParameterAt(node, node.text)
      ? this.scopes.find((scope) => Object.hasOwn(scope.object, node.text))
      : undefined;
  }

  private mention(name: string, value?: () => unknown): void {
    if (!this.numbers.has(name)) {
      this.numbers.set(name, this.numbers.size);
      if (value !== undefined) {
        this.tokens.push("captured");
        this.captured.push(value());
      }
    }
    this.tokens.push(`$${String(this.numbers.get(name))}`);
  }

  /** An import becomes `limits_1.MAX`. It uses that one export, wherever the module lies. */
  private visitImport(node: ts.Node): boolean {
    if (!ts.isPropertyAccessExpression(node) || !ts.isIdentifier(node.expression)) {
      return false;
    }
    const holder = node.expression.text;
    const module = this.scopeOf(node.expression)?.object[holder];
    if (!isObject(module) || !Object.hasOwn(module, "__esModule") || this.declared.has(holder)) {
      return false;
    }
    this.mention(`${holder}.${node.name.text}`, () => module[node.name.text]);
    return true;
  }

  /** `await import("./rules")` becomes a `require` inside the function. It uses the whole module. */
  private visitLateImport(node: ts.Node): boolean {
    if (!ts.isCallExpression(node) || node.expression.getText() !== "require") {
      return false;
    }
    const specifier = node.arguments.at(0);
    const require = this.scopeOf(node.expression)?.object.require;
    if (
      !this.isOwn ||
      typeof require !== "function" ||
      !specifier ||
      !ts.isStringLiteral(specifier)
    ) {
      return false;
    }
    this.mention(`module ${specifier.text}`, () => {
      try {
        return Reflect.apply(require, undefined, [specifier.text]) as unknown;
      } catch {
        return specifier.text;
      }
    });
    return true;
  }

  private visitVariable(node: ts.Identifier): void {
    const scope = this.scopeOf(node);
    if (isAlsoKey(node) || (scope === undefined && !this.declared.has(node.text))) {
      this.tokens.push(node.text);
    }
    if (scope !== undefined) {
      this.mention(`outer ${node.text}`, () => scope.object[node.text]);
    }
    if (this.declared.has(node.text)) {
      this.mention(node.text);
    }
  }

  private visit(node: ts.Node): void {
    if (isWording(node) || this.visitImport(node) || this.visitLateImport(node)) {
      return;
    }
    if (ts.isIdentifier(node) && isVariable(node)) {
      this.visitVariable(node);
      return;
    }
    // The compiler calls an import as `(0, module_1.name)(...)`.
    if (ts.isBinaryExpression(node) && node.getText().startsWith("0, ")) {
      this.visit(node.right);
      return;
    }
    // Parentheses only shape the tree, except that they end an optional chain.
    if (ts.isParenthesizedExpression(node) && !ts.isOptionalChain(node.expression)) {
      this.visit(node.expression);
      return;
    }
    const { text, operator } = node as { text?: string; operator?: number };
    const detail = ts.isSourceFile(node) ? "" : JSON.stringify(text ?? operator ?? null);
    this.tokens.push(`(${String(node.kind)} ${detail}`);
    if (ts.isForStatement(node)) {
      this.tokens.push([node.initializer, node.condition, node.incrementor].map(Boolean).join());
    }
    ts.forEachChild(node, (child) => {
      this.visit(child);
    });
    this.tokens.push(")");
  }
}

export function closureOf(fn: unknown): Closure {
  const slots = slotsOf(fn);
  const text = Function.prototype.toString.call(fn);
  if (!slots.has("[[Scopes]]") || text.endsWith("{ [native code] }")) {
    slots.delete("[[Scopes]]");
    return { isOwn: false, text, captured: [...slots.values()] };
  }
  const scopes = Array.from(slots.get("[[Scopes]]") as ArrayLike<Scope>).filter(
    (scope) => !/^(Global|Script|Module)/.test(scope.description),
  );
  const isOwn = scopes.some((scope) => Object.hasOwn(scope.object, OWN_MARK));
  // A library's top level is the same on both sides. In CommonJS that is a nameless closure.
  if (!isOwn && scopes.at(-1)?.description === "Closure") {
    scopes.pop();
  }
  const reader = new Reader(scopes, isOwn).read(parse(text));
  return { isOwn, text: reader.tokens.join(" "), captured: reader.captured };
}
