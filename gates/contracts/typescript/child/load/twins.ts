// A bundler writes a package's types twice, as index.d.mts for `import` and index.d.ts for
// `require`, with other names for the files that they import. Comparing one copy is enough.

import path from "node:path";
import type { Package } from "../protocol";
import type { Files } from "./files";

/** The quoted path of a relative import, as in `from "./chunk-A1.mjs"`. */
const RELATIVE_MODULE = /\b(?:from |import[ (])['"](\.\.?\/[^'"\n]*)['"]/;

/** Syntax that means something else to `require` than it does to `import`. */
const FORMAT_BOUND = /^(export\s*=|\/\/\/\s*<reference path)/m;

const SOURCE_MAP = /^\/\/# sourceMappingURL=.*/m;

class Twins {
  private readonly known = new Map<string, string[][] | undefined>();

  constructor(private readonly files: Files) {}

  /**
   * The second file and those that it imports, if they differ from the first and its imports, pair
   * by pair, only in those paths.
   */
  copies(first: string, second: string): string[] | undefined {
    const pairs = new Map([[`${first}\n${second}`, [first, second]]]);
    for (const [key, [a, b]] of pairs) {
      if (!this.known.has(key)) {
        this.known.set(key, this.importsOf(a, b));
      }
      const imported = this.known.get(key);
      if (imported === undefined) {
        return undefined;
      }
      imported.forEach((pair) => pairs.set(pair.join("\n"), pair));
    }
    return [...pairs.values()].map(([, copy]) => this.files.relative(copy));
  }

  /** From "./chunk.mjs" to the chunk.d.mts beside the importer. */
  private declarationsOf(importer: string, module: string): string {
    const named = path.join(path.dirname(importer), module.replace(/\.([cm]?)js$/, ".d.$1ts"));
    return [named, `${named}.d.ts`, `${named}/index.d.ts`].find(this.files.fileExists) ?? named;
  }

  /** Undefined if the files differ in more than what they import. */
  private importsOf(a: string, b: string): string[][] | undefined {
    if (a === b) {
      return [];
    }
    const [one, other] = [a, b].map((name) => this.files.readFile(name)?.replace(SOURCE_MAP, ""));
    if (one === undefined || other === undefined || FORMAT_BOUND.test(one)) {
      return undefined;
    }
    // Text and imported paths take turns in what `split` gives.
    const [left, right] = [one.split(RELATIVE_MODULE), other.split(RELATIVE_MODULE)];
    if (
      left.length !== right.length ||
      left.some((part, at) => at % 2 === 0 && part !== right[at])
    ) {
      return undefined;
    }
    return left.flatMap((part, at) =>
      at % 2 === 1 ? [[this.declarationsOf(a, part), this.declarationsOf(b, right[at])]] : [],
    );
  }
}

export interface Originals {
  /** The package without the entry points for `require` that are copies on both sides. */
  sides: Package[];
  /** The files of those entry points, from the root. They are judged with what they copy. */
  copies: string[];
}

export function withoutTwins(files: Files[], sides: Package[]): Originals {
  const twins = files.map((one) => new Twins(one));
  const copiesOn = (side: number, specifier: string): string[] | undefined => {
    const [imported, required] = [false, true].map((isRequired) =>
      sides[side].entries.find((one) => one.specifier === specifier && one.required === isRequired),
    );
    if (!required) {
      return [];
    }
    return imported?.file && required.file
      ? twins[side].copies(files[side].absolute(imported.file), files[side].absolute(required.file))
      : undefined;
  };
  const copied = new Map<string, string[]>();
  const entries = sides.flatMap((one) => one.entries);
  for (const specifier of new Set(entries.map((entry) => entry.specifier))) {
    const [before, after] = [copiesOn(0, specifier), copiesOn(1, specifier)];
    if (before && after) {
      copied.set(specifier, [...before, ...after]);
    }
  }
  return {
    sides: sides.map((one) => ({
      ...one,
      entries: one.entries.filter((entry) => !entry.required || !copied.has(entry.specifier)),
    })),
    copies: [...copied.values()].flat(),
  };
}
