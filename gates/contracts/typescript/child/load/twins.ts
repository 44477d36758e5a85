// A bundler writes a package's types twice, as index.d.mts for `import` and index.d.ts for
// `require`, with other names for the files that they import. Comparing one copy is enough.

import path from "node:path";
import type { Package } from "../protocol";
import type { Files } from "./files";

/** The quoted path of a relative import, as in `from "./chunk-A1.mjs"`. */
const RELATIVE_MODULE = /\b(?:from |import[ (])['"](\.\.?\/[^'"\n]*)['"]/;

/** Syntax that means something else to `require` than it does to `import`. */
const FORMAT_BOUND = /^(export\s*=|\/\/\/\s*<reference path)/m;

/** From "./chunk.mjs" to the chunk.d.mts beside the importer. */
function declarationsOf(importer: string, module: string): string {
  return path.join(path.dirname(importer), module.replace(/\.([cm]?)js$/, ".d.$1ts"));
}

class Twins {
  private readonly known = new Map<string, string[][] | undefined>();

  constructor(private readonly files: Files) {}

  /** Whether the two files, and those that they import pair by pair, differ only in those paths. */
  are(first: string, second: string): boolean {
    const pairs = new Map([[`${first}\n${second}`, [first, second]]]);
    for (const [key, [a, b]] of pairs) {
      if (!this.known.has(key)) {
        this.known.set(key, this.importsOf(a, b));
      }
      const imported = this.known.get(key);
      if (imported === undefined) {
        return false;
      }
      imported.forEach((pair) => pairs.set(pair.join("\n"), pair));
    }
    return true;
  }

  /** Undefined if the files differ in more than what they import. */
  private importsOf(a: string, b: string): string[][] | undefined {
    if (a === b) {
      return [];
    }
    const [one, other] = [a, b].map((name) => this.files.readFile(name));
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
      at % 2 === 1 ? [[declarationsOf(a, part), declarationsOf(b, right[at])]] : [],
    );
  }
}

/** The package without the entry points for `require` that are copies on both sides. */
export function withoutTwins(files: Files[], sides: Package[]): Package[] {
  const twins = files.map((one) => new Twins(one));
  const isCopy = (specifier: string): boolean =>
    sides.every(({ entries }, side) => {
      const [imported, required] = [false, true].map((isRequired) =>
        entries.find((one) => one.specifier === specifier && one.required === isRequired),
      );
      return (
        !required ||
        (!!imported?.file &&
          !!required.file &&
          twins[side].are(files[side].absolute(imported.file), files[side].absolute(required.file)))
      );
    });
  return sides.map((one) => ({
    ...one,
    entries: one.entries.filter((entry) => !entry.required || !isCopy(entry.specifier)),
  }));
}
