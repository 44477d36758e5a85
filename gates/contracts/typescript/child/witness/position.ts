// The code with which a consumer gets to the end of a suspect's path.
//
// A position is a program with a hole. Each step of the path moves the hole inwards: from the value
// `api.open` to its first argument, `api.open(_)`, and on to that one's member, `api.open({ mode: _ })`.

import ts from "typescript";
import { argumentType } from "../internals";
import { isIdentifier } from "../load/api";
import { spelledName } from "../walk/objects";
import type { Call, Container, Polarity, Step } from "../walk/suspect";
import { has, isObject, needsSubclass, NULLISH, variantsOf } from "../walk/types";
import { traitsOf } from "../walk/unions";
import { ANYTHING, keyOf, type Spelling } from "./spelling";
import { plainArguments } from "./type_arguments";

export interface Read {
  kind: "read";
  value: string;
  /** The program round statements that use the value. */
  around: (statements: string) => string;
  /** The object of which the value is a member. */
  owner?: string;
  isGeneric?: boolean;
}

export interface Supply {
  kind: "supply";
  /** The program that provides this value. */
  give: (value: string) => string;
}

/** A type's name, before it is said whether a value of it is read or supplied. */
export interface TypeName {
  kind: "type";
  name: string;
}

export type Position = Read | Supply | TypeName;

export const block = (statements: string): string => `{\n${statements.replace(/^/gm, "  ")}\n}`;

export function reading(value: string): Read {
  return { kind: "read", value, around: (statements) => statements };
}

export function using({ name }: TypeName, polarity: Polarity): Read | Supply {
  return polarity === "read"
    ? {
        kind: "read",
        value: "given",
        around: (statements) => `declare const given: ${name};\n${statements}`,
      }
    : { kind: "supply", give: (value) => `const mine: ${name} = ${value};` };
}

/** Follows steps. Each variable that it makes up gets a name of its own. */
export class Route {
  private readonly names = new Map<string, number>();

  constructor(private readonly spelling: Spelling) {}

  /** Undefined if no code leads there. */
  follow(start: Position, steps: Step[]): Position | undefined {
    let position: Position | undefined = start;
    for (const step of steps) {
      if (position?.kind === "read") {
        position = this.read(position, step);
      } else if (position?.kind === "supply") {
        position = this.supply(position, step);
      } else if (position) {
        position = this.named(position, step);
      }
    }
    return position;
  }

  /** A statement that calls the value. */
  call({ value }: Read, { signature, isNew }: Call, given: string): string {
    if (isNew && needsSubclass(signature)) {
      return `abstract class Mine extends ${value} ${block(`constructor() ${block(`super(${given});`)}`)}`;
    }
    return `${this.callee(value, isNew)}(${given});`;
  }

  fresh(wanted: string): string {
    const base =
      isIdentifier(wanted) && !/^(_|api$|this$|given$|mine$)/.test(wanted) ? wanted : "value";
    const count = (this.names.get(base) ?? 0) + 1;
    this.names.set(base, count);
    return count === 1 ? base : base + String(count);
  }

  /** The names of a callback's first parameters. */
  parameters({ signature }: Call, count: number): string[] {
    return Array.from({ length: count }, (_, index) =>
      this.fresh(signature.parameters.at(index)?.name ?? "value"),
    );
  }

  keyFor(key: ts.Type): string {
    return has(key, ts.TypeFlags.String) ? '"key"' : this.spelling.sample(key);
  }

  private callee(value: string, isNew: boolean): string {
    if (!isNew) {
      return value;
    }
    return /[(!]/.test(value.replace(/<.*>$/, "")) ? `new (${value})` : `new ${value}`;
  }

  private inside(outer: Read, value: string, around: (statements: string) => string): Read {
    return { kind: "read", value, around: (statements) => outer.around(around(statements)) };
  }

  private stored(outer: Read, expression: string, wanted: string): Read {
    const name = this.fresh(wanted);
    return this.inside(
      outer,
      name,
      (statements) => `const ${name} = ${expression};\n${statements}`,
    );
  }

  private named(position: TypeName, step: Step): Position | undefined {
    if (step.kind === "use") {
      return using(position, step.polarity);
    }
    if (step.kind === "generic") {
      const given = plainArguments(this.spelling, step.parameters);
      return {
        kind: "type",
        name: given.length > 0 ? `${position.name}<${given.join(", ")}>` : position.name,
      };
    }
    return step.kind === "constraint"
      ? this.constrained(step, (given) => `type Mine = ${position.name}${given};`)
      : undefined;
  }

  private constrained(
    { parameters, index }: Step & { kind: "constraint" },
    use: (typeArguments: string) => string,
  ): Supply {
    const given = parameters.map((_, at) => (at === index ? "typeof sample" : "any"));
    const count = Math.max(index + 1, parameters.filter((one) => !one.getDefault()).length);
    const written = `<${given.slice(0, count).join(", ")}>`;
    return { kind: "supply", give: (value) => `const sample = ${value};\n${use(written)}` };
  }

  private read(at: Read, step: Step): Position | undefined {
    const { spelling } = this;
    const { value, around } = at;
    switch (step.kind) {
      case "member": {
        const name = spelledName(spelling.api, step.member);
        return name === undefined
          ? undefined
          : { kind: "read", value: value + name, around, owner: value };
      }
      case "write": {
        const name = spelledName(spelling.api, step.member);
        return name === undefined
          ? undefined
          : { kind: "supply", give: (given) => around(`${value}${name} = ${given};`) };
      }
      case "index":
        return { kind: "read", value: `${value}[${this.keyFor(step.key)}]`, around };
      case "element":
        return { kind: "read", value: `${value}[${String(step.index)}]`, around };
      case "content":
        return this.readContent(at, step.container);
      case "variant":
        return this.narrowed(at, step.union, step.variant);
      case "parameter": {
        const { call, index } = step;
        return {
          kind: "supply",
          give: (given) =>
            around(this.call(at, call, spelling.arguments(call.signature, index + 1, given))),
        };
      }
      case "result": {
        const result = `${this.callee(value, step.call.isNew)}(${spelling.arguments(step.call.signature, 0)})`;
        // The type that a result is assigned to would steer the inference of type arguments.
        return at.isGeneric
          ? this.stored(at, result, "result")
          : { kind: "read", value: result, around };
      }
      case "predicate":
        return this.guarded(at, step.call);
      case "schema": {
        const type = `(typeof schema)${step.accessor.replace(/\.(\w+)/g, '["$1"]')}`
          .replace(/^(.*)!(.*?)$/, "NonNullable<$1>$2")
          .replace("!", "");
        return step.isInput
          ? {
              kind: "supply",
              give: (given) => around(`const schema = ${value};\nconst input: ${type} = ${given};`),
            }
          : { kind: "read", value: value + step.accessor, around };
      }
      case "generic":
        return { ...at, isGeneric: true };
      case "constraint":
        return this.readConstraint(at, step);
      default:
        return undefined;
    }
  }

  private readConstraint(at: Read, step: Step & { kind: "constraint" }): Supply | undefined {
    const { call, parameters, index } = step;
    const { spelling } = this;
    if (!call) {
      return undefined;
    }
    const { signature } = call;
    const taker = signature.parameters.findIndex(
      (_, place) => argumentType(spelling.checker, signature, place) === parameters[index],
    );
    if (taker >= 0) {
      return {
        kind: "supply",
        give: (given) =>
          at.around(this.call(at, call, spelling.arguments(signature, taker + 1, given))),
      };
    }
    const { give } = this.constrained(step, (given) =>
      this.call({ ...at, value: at.value + given }, call, spelling.arguments(signature, 0)),
    );
    return { kind: "supply", give: (given) => at.around(give(given)) };
  }

  private readContent(at: Read, container: Container): Read {
    if (container === "map") {
      return { kind: "read", value: `${at.value}.get(${ANYTHING})!`, around: at.around };
    }
    const name = this.fresh(container === "promise" ? "result" : "item");
    return this.inside(at, name, (statements) => {
      if (container === "promise") {
        return `${at.value}.then((${name}) => ${block(statements)});`;
      }
      const loop = `(const ${name} of ${at.value}) ${block(statements)}`;
      return container === "stream" ? `async () => ${block(`for await ${loop}`)};` : `for ${loop}`;
    });
  }

  private guarded(at: Read, { signature }: Call): Read | undefined {
    const { spelling } = this;
    const predicate = spelling.checker.getTypePredicateOfSignature(signature);
    const index = predicate?.parameterIndex;
    const name = index === undefined ? at.owner : this.fresh("subject");
    if (!predicate || name === undefined) {
      return undefined;
    }
    const test = `${at.value}(${spelling.arguments(signature, (index ?? -1) + 1, name)})`;
    const declared =
      index === undefined ? undefined : argumentType(spelling.checker, signature, index);
    const isOpen = declared && has(declared, ts.TypeFlags.Any | ts.TypeFlags.Unknown);
    const type = predicate.type
      ? declared && (isOpen ? "unknown" : spelling.name(declared))
      : "string | undefined";
    const declaration = type === undefined ? "" : `const ${name} = ${ANYTHING} as ${type};\n`;
    const asserts = predicate.kind >= ts.TypePredicateKind.AssertsThis;
    return this.inside(
      at,
      name,
      (statements) =>
        declaration + (asserts ? `${test};\n${statements}` : `if (${test}) ${block(statements)}`),
    );
  }

  private narrowed(at: Read, union: ts.Type, variant: ts.Type): Read {
    const { checker } = this.spelling;
    const others = variantsOf(union).filter((one) => one !== variant && !has(one, NULLISH));
    const isNullable = variantsOf(union).some((one) => has(one, NULLISH));
    if (others.length === 0) {
      return isNullable ? { ...at, value: `${at.value}!` } : at;
    }
    const held = isIdentifier(at.value) ? at : this.stored(at, at.value, "value");
    const name = held.value;
    const traits = traitsOf(checker, variant);
    const sorts = others.map((one) => traitsOf(checker, one).sort);
    const tests = isNullable ? [name] : [];
    if (traits.sort === "list") {
      tests.push(`Array.isArray(${name})`);
    } else if (
      !others.every(isObject) ||
      traits.sort === "function" ||
      sorts.includes("function")
    ) {
      tests.push(`typeof ${name} === "${traits.sort === "function" ? "function" : "object"}"`);
    }
    const rivals = others
      .map((one) => traitsOf(checker, one))
      .filter((one) => one.sort === "object" || one.sort === "list");
    if (traits.sort === "object" && rivals.length > 0) {
      const score = ([key, text]: [string, string]): number =>
        rivals.filter((one) => one.tags.get(key) !== text).length;
      const tag = [...traits.tags].sort((a, b) => score(b) - score(a)).at(0);
      const key =
        tag?.[0] ??
        [...traits.members].find((member) => rivals.every((one) => !one.members.has(member)));
      if (key !== undefined && !rivals.every((one) => one.members.has(key))) {
        tests.push(`${JSON.stringify(key)} in ${name}`);
      }
      if (tag) {
        tests.push(
          `${name}${isIdentifier(tag[0]) ? `.${tag[0]}` : `[${JSON.stringify(tag[0])}]`} === ${tag[1]}`,
        );
      } else if (key === undefined && sorts.includes("list")) {
        tests.push(`!Array.isArray(${name})`);
      }
    }
    return tests.length === 0
      ? held
      : this.inside(held, name, (statements) => `if (${tests.join(" && ")}) ${block(statements)}`);
  }

  private supply({ give }: Supply, step: Step): Position | undefined {
    const { spelling } = this;
    const giving = (wrap: (value: string) => string): Supply => ({
      kind: "supply",
      give: (value) => give(wrap(value)),
    });
    switch (step.kind) {
      case "member": {
        const name = spelledName(spelling.api, step.member);
        return name === undefined
          ? undefined
          : giving((value) => spelling.object(step.owner, keyOf(name), value));
      }
      case "index":
        return giving((value) =>
          spelling.object(
            step.owner,
            `[${this.keyFor(step.key)}]`.replace('["key"]', "key"),
            value,
          ),
        );
      case "element":
        return giving((value) => spelling.list(step.owner, step.index, value));
      case "content":
        return giving((value) => CONTAINED[step.container](value));
      case "variant":
        return { kind: "supply", give };
      case "parameter": {
        const names = this.parameters(step.call, step.index + 1);
        const result = step.call.signature.getReturnType();
        const ending = variantsOf(result).some((one) =>
          has(one, ts.TypeFlags.Void | ts.TypeFlags.Any),
        )
          ? ""
          : `\nreturn ${ANYTHING};`;
        const around = (statements: string): string =>
          give(`(${names.join(", ")}) => ${block(statements + ending)}`);
        return step.call.isNew ? undefined : { kind: "read", value: names[step.index], around };
      }
      case "result":
        return step.call.isNew
          ? undefined
          : giving((value) => `() => ${value.startsWith("{") ? `(${value})` : value}`);
      default:
        return undefined;
    }
  }
}

const CONTAINED: Record<Container, (value: string) => string> = {
  promise: (value) => `Promise.resolve(${value})`,
  set: (value) => `new Set([${value}])`,
  map: (value) => `new Map([[${ANYTHING}, ${value}]])`,
  iterable: (value) => `(function* () { yield ${value}; })()`,
  stream: (value) => `(async function* () { yield ${value}; })()`,
};
