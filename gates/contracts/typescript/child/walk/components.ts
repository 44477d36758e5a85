// A component is used as `<Badge label="new" />`, which depends on its props and on nothing else of
// its type. So `memo(Badge)` is as good as `Badge`, although a call of it gives another type.

import ts from "typescript";
import { parentOf } from "../internals";
import type { Suspect } from "./suspect";
import { has, isOptional, NULLISH, variantsOf } from "./types";

/** What `FC` declares as optional members, and what `memo` and `forwardRef` mark their results with. */
const OPTIONAL_STATICS = ["contextTypes", "defaultProps", "displayName", "propTypes"];
const MARKS = ["$$typeof", "type"];

function isElement(type: ts.Type): boolean {
  const symbol = type.getSymbol();
  const holder = symbol && parentOf(symbol);
  return symbol?.name === "ReactElement" || (symbol?.name === "Element" && holder?.name === "JSX");
}

/** Whether a type can be called, and always gives something that JSX can show. */
export function isComponent(type: ts.Type): boolean {
  const isShown = (result: ts.Type): boolean =>
    result.aliasSymbol?.name === "ReactNode" ||
    (variantsOf(result).some(isElement) &&
      variantsOf(result).every((one) => isElement(one) || has(one, NULLISH)));
  const calls = type.getCallSignatures();
  return calls.length > 0 && calls.every((call) => isShown(call.getReturnType()));
}

/** For a difference between two components. */
export function isUnseenInJsx({ lead, path }: Suspect): boolean {
  const step = (path?.step.kind === "generic" ? path.rest : path)?.step;
  const isStatic = (member: ts.Symbol): boolean =>
    (isOptional(member) ? OPTIONAL_STATICS : MARKS).includes(member.name);
  if (step === undefined) {
    return (
      (lead.kind === "call" && lead.count > 1) || (lead.kind === "member" && isStatic(lead.member))
    );
  }
  return step.kind === "result" || (step.kind === "member" && isStatic(step.member));
}
