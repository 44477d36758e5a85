// The compiler writes an inferred type out in full wherever it is used, so most of the declarations
// of a package of schemas are copies:
//
//     declare const Order: z.ZodObject<{ buyer: z.ZodObject<{ name: z.ZodString }> }>;
//     declare const Quote: z.ZodObject<{ buyer: z.ZodObject<{ name: z.ZodString }> }>;
//
// Such a copy is not parsed. It becomes an empty node at its own place, with the type of the first.

import ts from "typescript";
import { shareType, symbolOf } from "../internals";

/** A shorter type literal costs too little to be worth it. */
const MIN_LENGTH = 80;

/** A comment, a string, a brace, or the first word of a statement at the margin. */
const TOKEN =
  /\/\*[^]*?\*\/|\/\/.*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|[{}]|^(?:(?:export )?declare const\b|\w)/gm;

interface Span {
  start: number;
  end: number;
}

interface Repeat {
  first: Span;
  copy: Span;
}

/** By the first of some equal literals, the others. */
const copies = new WeakMap<ts.Node, ts.Node[]>();

/** Whether a text may use a name that `outer` binds for what is within it. */
function mayUseNamesOf(outer: ts.Node, text: string): boolean {
  if (!ts.isFunctionLike(outer)) {
    return ts.isMappedTypeNode(outer) || ts.isConditionalTypeNode(outer);
  }
  const isUsed = ({ name }: ts.TypeParameterDeclaration): boolean =>
    name.text.includes("$") || new RegExp(`(?<!\\w)${name.text}(?!\\w)`).test(text);
  // A parameter is used as `typeof key` or as `[key]: string`.
  const namesValue = outer.parameters.length > 0 && /\btypeof\b|\[[\w$. ]+\]\??:/.test(text);
  return namesValue || outer.typeParameters?.some(isUsed) === true;
}

/** Whether a node is a type literal in a declared constant, and would mean the same in any other. */
export function standsAlone(node: ts.Node): node is ts.TypeLiteralNode {
  if (!ts.isTypeLiteralNode(node)) {
    return false;
  }
  const file = node.getSourceFile();
  const text = file.text.slice(node.pos, node.end);
  const outer = ts.findAncestor(node, (one) => one.parent === file || mayUseNamesOf(one, text));
  return file.isDeclarationFile && !!outer && ts.isVariableStatement(outer);
}

/** The outermost pairs of braces in constants that hold what an earlier pair does, indentation aside. */
function findRepeats(text: string): Repeat[] {
  const repeats: Repeat[] = [];
  const firsts = new Map<string, Span>();
  /** In `content`, a number stands for each pair that is closed, so no text is read twice. */
  const open: { start: number; content: string }[] = [];
  let [isInConstant, taken] = [false, 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.startsWith("`") && token.includes("\n")) {
      return []; // Its indentation is part of the type.
    }
    if (open.length === 0 && /^\w/.test(token)) {
      isInConstant = token.endsWith("const");
    }
    if (token !== "{" && token !== "}") {
      continue;
    }
    const inner = token === "{" ? open.at(-1) : open.pop();
    if (inner && isInConstant) {
      inner.content += text.slice(taken, index).replace(/\n[ \t]+/g, "\n");
    }
    taken = index + 1;
    if (token === "{") {
      open.push({ start: index, content: "" });
    } else if (inner && isInConstant) {
      const span = { start: inner.start, end: taken };
      // Each `unique symbol` is a type of its own.
      const first = /\bunique\s/.test(inner.content) ? span : (firsts.get(inner.content) ?? span);
      firsts.set(inner.content, first);
      if (first !== span && span.end - span.start >= MIN_LENGTH) {
        repeats.length = repeats.findLastIndex(({ copy }) => copy.start < span.start) + 1;
        repeats.push({ first, copy: span });
      }
      const outer = open.at(-1);
      if (outer) {
        outer.content += `{${String(first.start)}}`;
      }
    }
  }
  return repeats;
}

function withCopiesEmptied(text: string, repeats: Repeat[]): string {
  let [emptied, taken] = ["", 0];
  for (const { copy } of repeats) {
    emptied += text.slice(taken, copy.start + 1) + " ".repeat(copy.end - copy.start - 2);
    taken = copy.end - 1;
  }
  return emptied + text.slice(taken);
}

/** What `findRepeats` only guessed from the text: the literal that fills a span, if it stands alone. */
function literalFinder(file: ts.SourceFile): (span: Span) => ts.Node | undefined {
  const byEnd = new Map<number, ts.TypeLiteralNode>();
  const visit = (node: ts.Node): void => {
    if (ts.isTypeLiteralNode(node)) {
      byEnd.set(node.end, node);
    }
    ts.forEachChild(node, visit);
  };
  file.statements.filter(ts.isVariableStatement).forEach(visit);
  return ({ start, end }) => {
    const literal = byEnd.get(end);
    return literal?.members.pos === start + 1 && standsAlone(literal) ? literal : undefined;
  };
}

/** Parses a declaration file with `parse`, which is given the text with its copies emptied. */
export function parseSharingRepeats(
  text: string,
  parse: (text: string) => ts.SourceFile,
  repeats = findRepeats(text),
): ts.SourceFile {
  if (repeats.length === 0) {
    return parse(text);
  }
  const file = parse(withCopiesEmptied(text, repeats));
  file.text = text;
  const literalAt = literalFinder(file);
  const pairs = repeats.flatMap((repeat) => {
    const [first, copy] = [literalAt(repeat.first), literalAt(repeat.copy)];
    return first && copy ? [{ repeat, first, copy }] : [];
  });
  if (pairs.length < repeats.length) {
    const sound = pairs.map(({ repeat }) => repeat);
    return parseSharingRepeats(text, parse, sound);
  }
  for (const { first, copy } of pairs) {
    shareType(first, copy);
    const known = copies.get(first) ?? [];
    known.push(copy);
    copies.set(first, known);
  }
  return file;
}

/** The literal that a copy repeats. Any other node stands for itself. */
export function firstOf(node: ts.Node): ts.Node {
  return (ts.isTypeLiteralNode(node) ? symbolOf(node)?.declarations?.at(0) : undefined) ?? node;
}

/** Whether a node stands for several places in its file. */
export function isRepeated(node: ts.Node | undefined): boolean {
  return !!ts.findAncestor(node, (one) => copies.has(one));
}

/** Where a position in a literal lies in its copy. Their lines differ in indentation only. */
function translated(position: number, copy: ts.Node): number {
  const file = copy.getSourceFile();
  const lineOf = (at: number): number => file.getLineAndCharacterOfPosition(at).line;
  const [firstStart, copyStart] = [firstOf(copy).getStart(), copy.getStart()];
  const below = lineOf(position) - lineOf(firstStart);
  const textStart = (start: number): number => {
    const margin = file.getLineStarts()[lineOf(start) + below];
    return below === 0 ? start : margin + file.text.slice(margin).search(/[^ \t]/);
  };
  return position - textStart(firstStart) + textStart(copyStart);
}

/** The copies that lead from a declaration to a node, innermost first. Undefined if none do. */
function copiesBetween(declaration: ts.Node, node: ts.Node): ts.Node[] | undefined {
  // A Map's loop also visits what is added while it runs.
  const ways = new Map<ts.Node, ts.Node[]>([[node, []]]);
  for (const [reached, way] of ways) {
    if (reached === declaration) {
      return way;
    }
    if (!ts.isSourceFile(reached) && !ways.has(reached.parent)) {
      ways.set(reached.parent, way);
    }
    // A copy comes after what it repeats, so none that is past the declaration leads into it.
    for (const copy of copies.get(reached) ?? []) {
      if (copy.pos < declaration.end) {
        ways.set(copy, [...way, copy]);
      }
    }
  }
  return undefined;
}

/** Where a declaration has the `position` of `node`, itself or in a copy. Undefined if it has not. */
export function positionIn(
  declaration: ts.Node,
  node: ts.Node,
  position: number,
): number | undefined {
  const isInReach =
    declaration.end > node.pos && declaration.getSourceFile() === node.getSourceFile();
  return isInReach ? copiesBetween(declaration, node)?.reduce(translated, position) : undefined;
}
