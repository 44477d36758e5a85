// What a doc comment says of whom a declaration is for.

import ts from "typescript";

/** Whether a declaration's documentation has one of these tags. */
export function isTagged(node: ts.Node | undefined, tags: string[]): boolean {
  if (node === undefined || ts.isSourceFile(node)) {
    return false;
  }
  const documented = ts.isVariableDeclaration(node) ? node.parent.parent : node;
  const comments = documented.getSourceFile().text.slice(documented.pos, documented.getStart());
  if (!comments.includes("@")) {
    return false;
  }
  const last = comments.slice(Math.max(0, comments.lastIndexOf("/**")));
  return [...last.matchAll(/(?<=^|[\s*])@([\w/-]+)/g)].some(([, tag]) => tags.includes(tag));
}

/** Whether its documentation says that a declaration is not for consumers. */
export function isInternal(node: ts.Node | undefined): boolean {
  return isTagged(node, ["internal", "alpha", "experimental", "private"]);
}

/** The declarations that are for consumers, if some of a name's overloads or merged parts are not. */
export function publicAmong(declarations: ts.Declaration[]): ts.Declaration[] {
  const isImplementation = (one: ts.Node): boolean =>
    ts.isSetAccessor(one) || (ts.isFunctionLike(one) && "body" in one && !!one.body);
  const isMixed = declarations.length > 1 && declarations.some(isInternal);
  const shown = isMixed
    ? declarations.filter((one) => !isInternal(one) && !isImplementation(one))
    : [];
  return shown.length > 0 ? shown : declarations;
}
