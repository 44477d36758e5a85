// Type arguments to try on something generic. With them it becomes a plain type on each side, and the
// two can be walked like any others.

import ts from "typescript";
import { constraintOf, has, variantsOf } from "../walk/types";
import type { Spelling } from "./spelling";

/** Unlike each other, so that two type parameters that changed places are noticed. */
const MARKERS = ["string", "number", "boolean", "bigint", "symbol"];
const USUAL = [
  "{ a: string; b?: number }",
  "string | number",
  "string[]",
  "undefined",
  "any",
  "never",
  "unknown",
];
const MAX_TESTED = 4;

function choicesFor(spelling: Spelling, parameter: ts.TypeParameter, index: number): string[] {
  const bound = constraintOf(spelling.checker, parameter);
  if (!bound || has(bound, ts.TypeFlags.Any | ts.TypeFlags.Unknown)) {
    return [MARKERS[index % MARKERS.length]];
  }
  const name = spelling.name(bound);
  const isWritable = name.startsWith("api.") || !/\b(unknown|Function)\b|\{\}/.test(name);
  const variants = variantsOf(bound).length > 1 ? variantsOf(bound).slice(0, MAX_TESTED) : [];
  return [isWritable ? name : "any", ...variants.map((one) => spelling.name(one))];
}

/** Arguments for the parameters that have no default. */
export function plainArguments(
  spelling: Spelling,
  parameters: readonly ts.TypeParameter[],
): string[] {
  return parameters
    .filter((one) => !one.getDefault())
    .map((one) => (constraintOf(spelling.checker, one) ? "any" : "string"));
}

/** The types that the conditional types round a type parameter test for, as `Date` in `T extends Date`. */
function testedTypes(spelling: Spelling, parameter: ts.TypeParameter): string[] {
  const found = new Set<string>();
  const seen = new Set<ts.Node>();
  const visit = (node: ts.Node, depth: number): void => {
    if (ts.isConditionalTypeNode(node)) {
      const type = spelling.checker.getTypeFromTypeNode(node.extendsType);
      const isLiteral = !/\b[A-Z]/.test(node.extendsType.getText().replace(/infer \w+/g, ""));
      found.add(
        isLiteral
          ? node.extendsType.getText().replace(/infer \w+/g, "string")
          : spelling.name(type).replace(/\bany\b/g, "string"),
      );
    } else if (ts.isTypeReferenceNode(node) && depth > 0) {
      const alias = spelling.api.digests
        .targetOf(node.typeName)[0]
        ?.declarations?.find(ts.isTypeAliasDeclaration);
      if (alias && !seen.has(alias) && spelling.api.side.isOwn(alias)) {
        seen.add(alias);
        visit(alias, depth - 1);
      }
    }
    ts.forEachChild(node, (child) => {
      visit(child, depth);
    });
  };
  const owner = parameter.symbol.declarations?.at(0)?.parent;
  if (owner) {
    visit(owner, 2);
  }
  return [...found].slice(0, 2 * MAX_TESTED);
}

/** Lists of type arguments, the likeliest to show a difference first. Some may break a constraint. */
export function argumentLists(
  spelling: Spelling,
  parameters: readonly ts.TypeParameter[],
): string[][] {
  const choices = parameters.map((one, index) => choicesFor(spelling, one, index));
  const first = choices.map((one) => one[0]);
  const required = parameters.filter((one) => !one.getDefault()).length;
  const isFree = (index: number): boolean => !constraintOf(spelling.checker, parameters[index]);
  const varied = (type: string): string[][] => [
    first.map((one, index) => (isFree(index) ? type : one)),
    [type, ...first.slice(1)],
  ];
  const lists = [
    first,
    first.slice(0, required),
    first.map((one, index) => (isFree(index) ? one : "any")),
    ...choices.flatMap((options, index) =>
      options.slice(1).map((one) => first.map((usual, at) => (at === index ? one : usual))),
    ),
    ...testedTypes(spelling, parameters[0]).flatMap(varied),
    ...USUAL.flatMap(varied),
    first.map(() => "any"),
  ];
  return [...new Map(lists.map((list) => [list.join(), list])).values()];
}
