// The last lines of a witness: what a consumer does at the end of the path to run into the difference.

import ts from "typescript";
import type { Loss } from "../protocol";
import { spelledName } from "../walk/objects";
import { literalText } from "../walk/primitives";
import type { Lead } from "../walk/suspect";
import { has, isOptional, NULLISH, variantsOf } from "../walk/types";
import { block, type Position, type Read, type Route, type Supply } from "./position";
import { ANYTHING, keyOf, type Spelling } from "./spelling";

export interface Drafts {
  loss: Loss;
  /** To be tried in this order. */
  programs: string[];
  /** The same way to the place, without the last step. An error in it is not the suspected one. */
  control?: string;
  /** Whether the suspect is cleared if the other side compiles these too. */
  areDecisive?: boolean;
}

const anys = (count: number): string =>
  count > 0 ? `<${Array<string>(count).fill("any").join(", ")}>` : "";

/** A longer union is not written out just to show that it gained a case. */
const MAX_LISTED_CASES = 20;

function usesOf(
  spelling: Spelling,
  route: Route,
  value: string,
  { from, stray }: Lead & { kind: "type" },
): string[] {
  const gained = has(stray, ts.TypeFlags.EnumLike) ? undefined : literalText(stray);
  if (gained !== undefined && variantsOf(from).length > MAX_LISTED_CASES) {
    const name = route.fresh("found");
    return [`const ${name} = ${value};\nconst used: Exclude<typeof ${name}, ${gained}> = ${name};`];
  }
  if (has(from, ts.TypeFlags.Any)) {
    return [`${value}.someMember;`, `const used: symbol = ${value};`];
  }
  const types = new Set([spelling.shape(from, 1), spelling.shape(from, 2), spelling.name(from)]);
  if (types.has("{}")) {
    types.add("object");
  }
  return [...types].map((type) => `const used: ${type} = ${value};`);
}

function readDrafts(spelling: Spelling, route: Route, at: Read, lead: Lead): Drafts | undefined {
  const { value } = at;
  const drafts = (loss: Loss, statements: string[], areDecisive = false): Drafts => ({
    loss,
    programs: statements.map(at.around),
    control: at.around(`${value};`),
    areDecisive,
  });
  switch (lead.kind) {
    case "type":
      return drafts("read", usesOf(spelling, route, value, lead));
    case "member": {
      const name = spelledName(spelling.api, lead.member);
      return drafts(
        "member",
        [
          name === undefined
            ? `const used: ${spelling.name(lead.owner)} = ${value};`
            : `${value}${name};`,
        ],
        true,
      );
    }
    case "index":
      return drafts("member", [`${value}[${route.keyFor(lead.key)}];`]);
    case "element":
      return drafts("member", [`${value}[${String(lead.index)}];`]);
    case "readonly": {
      const name = lead.member ? spelledName(spelling.api, lead.member) : "[0]";
      return drafts(
        "write",
        [
          `${value}${name ?? ""} = ${ANYTHING};`,
          ...(lead.member ? [] : [`${value} = ${ANYTHING};`]),
        ],
        true,
      );
    }
    case "call":
      return drafts(
        "call",
        [route.call(at, lead.call, spelling.arguments(lead.call.signature, lead.count))],
        true,
      );
    case "this-result": {
      const call = `${value.slice(at.owner?.length)}(${spelling.arguments(lead.call.signature, 0)})`;
      return drafts("read", [`Object.assign(${at.owner ?? value}, { extra: 1 })${call}.extra;`]);
    }
    case "type-arguments":
      return (
        lead.call &&
        drafts(
          "type-arguments",
          [
            route.call(
              { ...at, value: value + anys(lead.count) },
              lead.call,
              spelling.arguments(lead.call.signature, 0),
            ),
          ],
          true,
        )
      );
    default:
      return undefined;
  }
}

function supplyDrafts(
  spelling: Spelling,
  route: Route,
  { give }: Supply,
  lead: Lead,
): Drafts | undefined {
  const drafts = (loss: Loss, values: string[], areDecisive = false): Drafts => ({
    loss,
    programs: values.map(give),
    control: give(ANYTHING),
    areDecisive,
  });
  switch (lead.kind) {
    case "type": {
      // An object with none but optional members shows what it is only by having one of them.
      const members =
        variantsOf(lead.stray).length === 1 && has(lead.stray, ts.TypeFlags.Object)
          ? lead.stray.getProperties().filter(isOptional)
          : [];
      const fuller = members
        .slice(0, 2)
        .map((one) =>
          spelling.object(lead.stray, keyOf(spelledName(spelling.api, one) ?? one.name)),
        );
      // Overloads that take each variant do not take a value that may be any of them.
      const whole = lead.from.isUnion() ? [`${ANYTHING} as ${spelling.name(lead.from)}`] : [];
      return drafts("supply", [...spelling.samples(lead.stray), ...fuller, ...whole]);
    }
    case "member": {
      const key = keyOf(spelledName(spelling.api, lead.member) ?? lead.member.name);
      const value = spelling.filler(spelling.checker.getTypeOfSymbol(lead.member));
      return drafts("member", [spelling.object(lead.owner, key, value)], true);
    }
    case "index":
      return drafts(
        "member",
        [spelling.object(lead.owner, `[${route.keyFor(lead.key)}]`.replace('["key"]', "someKey"))],
        true,
      );
    case "element":
      return drafts("member", [spelling.list(lead.owner, lead.index)]);
    case "required":
      return drafts(
        "omission",
        [...new Set([spelling.object(lead.owner), spelling.sample(lead.owner)])],
        true,
      );
    case "this-given":
      return drafts("supply", [`function () ${block(`this;\nreturn ${ANYTHING};`)}`]);
    case "call": {
      const result = lead.call.signature.getReturnType();
      const body = has(result, NULLISH) ? "{}" : spelling.filler(result);
      return drafts(
        "call",
        [`(${route.parameters(lead.call, lead.count).join(", ")}) => ${body}`],
        true,
      );
    }
    default:
      return undefined;
  }
}

/** Undefined if no code shows such a lead at such a position. */
export function draftsOf(
  spelling: Spelling,
  route: Route,
  at: Position,
  lead: Lead,
): Drafts | undefined {
  if (lead.kind === "statements") {
    return { loss: lead.loss, programs: lead.statements, areDecisive: true };
  }
  if (at.kind === "type") {
    const programs =
      lead.kind === "type-arguments" ? [`type Mine = ${at.name}${anys(lead.count)};`] : [];
    return { loss: "type-arguments", programs };
  }
  return at.kind === "read"
    ? readDrafts(spelling, route, at, lead)
    : supplyDrafts(spelling, route, at, lead);
}
