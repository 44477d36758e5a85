// What semproof asks of this child, and what it answers. ../side.cpp is the other end.

/** Whether a schema is read for what it accepts, or for what parsing gives. */
export type View = "input" | "output";

export interface Package {
  name: string;
  folder: string;
  /** Keys of `exports` with their targets, which may be build output that is not there. */
  entries: { key: string; target: string }[];
}

/** A source file, or the target of an entry point of the package in `folder`. */
export interface Entry {
  name: string;
  file: string;
  folder?: string;
}

export interface Trial {
  entry: string;
  name: string;
  view: View;
  document: unknown;
  /** Whether parts that the schema refuses may be replaced, to get a document that it allows. */
  mend: boolean;
}

export interface Request {
  /** A copy of one side. All other paths are relative to it. */
  root: string;
  /** The folder that stands for `root` when node_modules is looked for. */
  installed: string;
  cache: string;
  /** The answer goes to this file, since the repository's code may print. */
  answer: string;
  /** For loading one entry, and for each piece of work on one schema. */
  seconds: number;
  packages: Package[];
  entries: Entry[];
  views: View[];
  /** By entry and name, the other side's digests. Schemas that have another here are described. */
  known: Partial<Record<string, Partial<Record<string, string>>>>;
  /** Whether to answer for every schema, or only for those in `known`. */
  scope: "all" | "known";
  trials: Trial[];
}

export interface Fault {
  file?: string;
  line?: number;
  cause: string;
  remedy: string;
}

/** Something that a schema does and JSON Schema cannot say. */
export interface Code {
  what: string;
  digest: string;
  /** Whether all it can do is refuse values. */
  onlyRefuses: boolean;
}

/** One alternative of a schema, without the unions and wrappers around it. */
export interface Branch {
  digest: string;
  type: string;
  /** The object's first property with a fixed value, as `kind="circle"`; or empty. */
  tag: string;
  code: Code[];
  /** Indices into `Answer.outlines`, by steps such as `.name` and `[]`. */
  parts: Record<string, number>;
}

export interface Description {
  jsonSchema: unknown;
  outline: number;
}

export interface SchemaAnswer {
  name: string;
  /** The module that defines it, and what it is called there. */
  file: string;
  declared: string;
  digest: string;
  /** One for each of the request's views, if the digest is not the known one. */
  descriptions: Description[];
  fault?: Fault;
}

export interface EntryAnswer {
  name: string;
  file?: string;
  schemas: SchemaAnswer[];
  fault?: Fault;
}

export interface TrialAnswer {
  /** Null if parsing threw, or did not end. */
  allowed: boolean | null;
  document: unknown;
}

export interface Answer {
  entries: EntryAnswer[];
  outlines: Branch[][];
  trials: TrialAnswer[];
  /** The repository's files, and the installed packages, that were loaded. */
  files: string[];
  dependencies: string[];
  /** Those of the packages that the schemas are partly made of. */
  ingredients: string[];
}
