// The files of one side, as the compiler sees them. The repository's own come from the request, and
// only what lies in a node_modules is looked for on disk.

import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import type { Storage } from "../protocol";
import { parseSharingRepeats } from "./repeats";

export const LIBRARY_FOLDER = path.dirname(require.resolve("typescript"));

/** See `Answer.consulted`. */
export const consulted = new Set<string>();

const PARSING = {
  languageVersion: ts.ScriptTarget.ESNext,
  jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
};

const parsed = new Map<string, ts.SourceFile[]>();

export const isDeclarationFile = (name: string): boolean => /\.d\.[cm]?ts$/.test(name);

function decode(bytes: Buffer): string {
  if (bytes[0] === 0xfe && bytes[1] === 0xff) {
    return bytes
      .subarray(2, bytes.length & ~1)
      .swap16()
      .toString("utf16le");
  }
  if (bytes[0] === 0xff && bytes[1] === 0xfe) {
    return bytes.toString("utf16le", 2);
  }
  const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return bytes.toString("utf8", hasMark ? 3 : 0);
}

/** Parses a text once, so that both sides share the files that did not change. */
export function parse(name: string, text: string): ts.SourceFile {
  const versions = parsed.get(name) ?? [];
  let file = versions.find((version) => version.text === text);
  if (file === undefined) {
    const plainly = (given: string): ts.SourceFile =>
      ts.createSourceFile(name, given, PARSING, true);
    const mayRepeat = isDeclarationFile(name) && !name.startsWith(LIBRARY_FOLDER);
    file = mayRepeat ? parseSharingRepeats(text, plainly) : plainly(text);
    parsed.set(name, [...versions, file]);
  }
  return file;
}

export class Files implements ts.ModuleResolutionHost {
  /** The repository's files, from its root. */
  readonly listed: string[];
  private readonly own = new Map<string, Storage>();
  private readonly folders = new Set<string>();
  private readonly sources = new Map<string, ts.SourceFile | undefined>();
  private readonly relatives = new Map<string, string>();
  private readonly made = new Map<string, string>();
  private readonly onDisk = new Map<string, fs.Stats | undefined>();

  constructor(
    readonly root: string,
    private readonly pack: number,
    stored: Record<string, Storage>,
    private readonly isOnDisk: boolean,
  ) {
    this.listed = Object.keys(stored);
    for (const [file, storage] of Object.entries(stored)) {
      const name = this.absolute(file);
      this.own.set(name, storage);
      for (let up = path.dirname(name); !this.folders.has(up); up = path.dirname(up)) {
        this.folders.add(up);
      }
    }
  }

  absolute(file: string): string {
    return path.resolve(this.root, file);
  }

  relative(name: string): string {
    const file = this.relatives.get(name) ?? path.relative(this.root, name);
    this.relatives.set(name, file);
    return file;
  }

  isOwn(name: string): boolean {
    return (
      this.own.has(name) ||
      (this.isOnDisk && !this.isInstalled(name) && !this.made.has(name) && this.fileExists(name))
    );
  }

  /** Adds or replaces a file that exists only for the compiler. */
  make(name: string, text: string): void {
    this.made.set(name, text);
    this.sources.delete(name);
  }

  readonly fileExists = (name: string): boolean =>
    this.own.has(name) || this.made.has(name) || this.stat(name)?.isFile() === true;

  readonly directoryExists = (name: string): boolean =>
    this.folders.has(name.replace(/(.)\/$/, "$1")) || this.stat(name)?.isDirectory() === true;

  readonly realpath = (name: string): string =>
    this.own.has(name) || !this.stat(name) ? name : fs.realpathSync(name);

  readonly readFile = (name: string): string | undefined => {
    const storage = this.own.get(name);
    if (storage === undefined) {
      return (
        this.made.get(name) ?? (this.fileExists(name) ? decode(fs.readFileSync(name)) : undefined)
      );
    }
    if (typeof storage === "string") {
      return decode(fs.readFileSync(storage));
    }
    const bytes = Buffer.allocUnsafe(storage[1]);
    fs.readSync(this.pack, bytes, 0, bytes.length, storage[0]);
    return decode(bytes);
  };

  source(name: string): ts.SourceFile | undefined {
    const library = name.startsWith(LIBRARY_FOLDER) ? parsed.get(name)?.[0] : undefined;
    if (library) {
      return library;
    }
    if (!this.sources.has(name)) {
      const text = this.readFile(name);
      this.sources.set(name, text === undefined ? undefined : parse(name, text));
    }
    return this.sources.get(name);
  }

  private isInstalled(name: string): boolean {
    const below = name.startsWith(`${this.root}/`) ? name.slice(this.root.length) : name;
    return below.includes("/node_modules") || name.startsWith(LIBRARY_FOLDER);
  }

  private stat(name: string): fs.Stats | undefined {
    if (!this.isOnDisk && !this.isInstalled(name)) {
      return undefined;
    }
    if (!this.onDisk.has(name)) {
      this.onDisk.set(name, fs.existsSync(name) ? fs.statSync(name) : undefined);
      if (!name.startsWith(LIBRARY_FOLDER)) {
        consulted.add(name);
      }
    }
    return this.onDisk.get(name);
  }
}
