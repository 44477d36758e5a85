// What semproof and this child say to each other. The child reports facts, and never a level.
// Paths are relative to the root of a side, unless they are said to be on disk.

/** Where a file's bytes are: a path on disk, or an offset and a length in the request's pack. */
export type Storage = string | [number, number];

export interface Entry {
  /** What a consumer imports: "lib/extra". */
  specifier: string;
  /** Empty if the entry point exists and its source was not found. */
  file: string;
  /** Whether these are the separate types that `require` gets. */
  required: boolean;
}

export interface Package {
  name: string;
  folder: string;
  entries: Entry[];
  /** The siblings that the consumer installs. A change to one of them is none of this package's. */
  peers: string[];
}

export interface SideRequest {
  /** The folder on disk at which the files are taken to lie, and from which node_modules is sought. */
  root: string;
  /** Whether its files are not listed, and are read from the disk as imports lead to them. */
  isOnDisk: boolean;
  /** Every package of the workspace, so that an import of a sibling leads to its source. */
  packages: Package[];
}

export interface Request {
  pack: string;
  /** The files that are the same on both sides. */
  common: Record<string, Storage>;
  before: SideRequest & { files: Record<string, Storage> };
  after: SideRequest & { files: Record<string, Storage> };
  /** The names of the packages to compare. */
  compare: string[];
  /** Who writes the exported types, if the user says so. */
  role?: "input" | "output" | "both";
}

/** What a consumer of one side can do, and a consumer of the other cannot. */
export type Loss =
  | "entry"
  | "export"
  | "member"
  | "omission"
  | "write"
  | "read"
  | "supply"
  | "call"
  | "type-arguments"
  | "subclass"
  | "enum-value";

/** Why only unusual consumers notice a loss. */
export type Leniency =
  | "internal"
  | "constant"
  | "exhaustive"
  | "any"
  | "output-built"
  | "input-read"
  | "output-written"
  | "class-faked"
  | "name-clash"
  | "component"
  | "declaration-form";

export interface Place {
  file: string;
  line: number;
  column: number;
  /** The text of the line. */
  source: string;
}

export interface Subject {
  specifier: string;
  /** Whether it is in the separate types that `require` gets. */
  required: boolean;
  export: string;
  /** From the export to what changed: "Options.retry", "open(path)". */
  path: string;
  /** The name of the declaration that holds the change. */
  declaration: string;
  place: Place;
  /** A break is lost from before to after; a widening the other way round. */
  direction: "break" | "widening";
  before: string;
  after: string;
}

/** A difference, with a program that one side compiles and the other refuses. */
export interface Fact extends Subject {
  loss: Loss;
  leniency?: Leniency;
  program: string;
  diagnostic: string;
}

/** A difference that is neither proven nor ruled out. */
export interface Doubt extends Subject {
  cause: "no-witness" | "budget" | "dependency" | "syntax" | "crash" | "stripped" | "alias";
  /** The missing modules, or the compiler's message. */
  detail: string;
}

export interface PackageAnswer {
  name: string;
  /** Whether a declaration that the API reaches is written differently. */
  touched: boolean;
  facts: Fact[];
  doubts: Doubt[];
  /** The changed declaration files that no entry point leads to. */
  unreached: string[];
}

export interface Answer {
  packages: PackageAnswer[];
  /** The paths on disk, present or absent, on which the answer depends beside the request. */
  consulted: string[];
}
