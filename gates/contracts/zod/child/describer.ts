// Answers for one exported schema: its digest and, if the other side has another, its JSON Schema
// and its outline.

import { Anatomist, Digester } from "./digest";
import { isTimeout, KnownFault, messageOf, within } from "./fault";
import { jsonSchemaOf } from "./json_schema";
import type { Libraries } from "./libraries";
import { packageNameOf } from "./locate";
import { Outliner } from "./outline";
import type { Branch, Description, Fault, Request, SchemaAnswer, View } from "./protocol";
import {
  isStandard,
  ownFunctions,
  standardJsonSchemaOf,
  standardOutline,
  type StandardSchema,
} from "./standard";
import { isZod, isZod3, type ZodCore } from "./zod";

/** Why a schema of this library can never be described, if it cannot. */
function unsupported(schema: object): Fault | undefined {
  if (isZod(schema) || (isStandard(schema) && schema["~standard"].jsonSchema !== undefined)) {
    return undefined;
  }
  if (isZod3(schema)) {
    return {
      cause: "the schemas are written in Zod 3, which is too old to describe them as JSON Schema",
      remedy: 'upgrade to Zod 4; from zod 3.25 on, import it from "zod/v4"',
    };
  }
  const { vendor } = (schema as StandardSchema)["~standard"];
  return {
    cause: `the schemas of ${vendor} do not offer Standard JSON Schema`,
    remedy: "upgrade the library, or export them through its adapter for Standard JSON Schema",
  };
}

export class Describer {
  readonly outlines: Branch[][] = [];
  private readonly anatomist: Anatomist;
  private readonly whole: Digester;
  private readonly behaviour: Digester;
  private readonly outliners = new Map<View, Outliner>();
  private readonly described = new Map<object, Description[]>();
  private readonly cores = new Map<string, ZodCore>();
  private readonly vendors = new Set(["zod"]);
  private core: ZodCore | undefined;

  constructor(
    private readonly request: Request,
    private readonly libraries: Libraries,
  ) {
    this.anatomist = new Anatomist(request.root, libraries.names, (schema) =>
      schema.meta ? schema.meta() : this.core?.globalRegistry.get(schema),
    );
    this.whole = new Digester(this.anatomist, "behaviour and wording");
    this.behaviour = new Digester(this.anatomist, "behaviour");
  }

  /** `file` defines the schema, and `known` is the other side's digest of it. */
  answer(
    schema: object,
    file: string,
    known: string | undefined,
  ): Pick<SchemaAnswer, "digest" | "descriptions" | "fault"> {
    const fault = unsupported(schema);
    if (fault !== undefined) {
      throw new KnownFault({ file, ...fault });
    }
    this.vendors.add((schema as StandardSchema)["~standard"].vendor);
    let digest = "";
    try {
      return within(this.request.seconds, () => {
        this.core = isZod(schema) ? this.coreFor(file) : this.core;
        digest = this.whole.digest(schema);
        const isChanged = known !== undefined && known !== digest;
        return { digest, descriptions: isChanged ? this.describe(schema) : [] };
      });
    } catch (error) {
      if (isTimeout(error)) {
        throw new KnownFault({
          file,
          cause: `a schema was still being read after ${String(this.request.seconds)} seconds`,
          remedy: "look for an endless loop in a lazy schema, or raise `zod.seconds`",
        });
      }
      // An outline may have been left half made.
      this.outliners.clear();
      const cause = `cannot be turned into JSON Schema: ${messageOf(error)}`;
      const remedy = "review its change by hand, or keep that part in a schema of its own";
      return { digest, descriptions: [], fault: { cause, remedy } };
    }
  }

  /** The packages, besides the schema libraries, that gave the schemas a part or a function. */
  get ingredients(): string[] {
    const names = new Set([...this.anatomist.libraries].map(packageNameOf));
    return [...names].filter((name) => this.libraries.loaded.has(name) && !this.vendors.has(name));
  }

  /** The text of the repository's functions in a schema. */
  codeIn(schema: object): string {
    const functions = within(this.request.seconds, () => ownFunctions(schema, this.anatomist));
    return functions.map((fn) => Function.prototype.toString.call(fn)).join("\n");
  }

  /** A schema must be described by the Zod that made it, which is the one that its file sees. */
  private coreFor(file: string): ZodCore {
    const core = this.cores.get(file) ?? (this.libraries.require("zod/v4/core", file) as ZodCore);
    this.cores.set(file, core);
    return core;
  }

  private describe(schema: object): Description[] {
    const descriptions =
      this.described.get(schema) ?? this.request.views.map((view) => this.inView(schema, view));
    this.described.set(schema, descriptions);
    return descriptions;
  }

  private inView(schema: object, view: View): Description {
    if (isZod(schema) && this.core !== undefined) {
      const outliner =
        this.outliners.get(view) ?? new Outliner(view, this.behaviour, this.outlines);
      this.outliners.set(view, outliner);
      return {
        jsonSchema: jsonSchemaOf(this.core, schema, view),
        outline: outliner.outline(schema),
      };
    }
    const standard = schema as StandardSchema;
    const jsonSchema: unknown = JSON.parse(JSON.stringify(standardJsonSchemaOf(standard, view)));
    const outline = standardOutline(standard, this.anatomist, this.behaviour);
    return { jsonSchema, outline: this.outlines.push(outline) - 1 };
  }
}
