// Guesses at a value that passes a check which JSON Schema does not show. A wrong guess costs only
// time, since the real schemas judge every one.

const MAX_HINTS = 20;

const SAMPLES: unknown[] = [
  ...["a", "example", "https://example.com/", "a@example.com", "2020-01-01T00:00:00Z", "1.0.0"],
  ...["2020-01-01", "00000000-0000-4000-8000-000000000000", "::1", "{}", "/a", "UTC", "AAAA"],
  ...[1, 0, 2, true, false, {}, [], { $js: "date" }, { $js: "function" }],
];

/** What a schema's refinements mention. */
export interface Hints {
  /** "sk_" for `(key) => key.startsWith("sk_")`. */
  texts: string[];
  /** "email" and "phone" for `(user) => user.email || user.phone`. */
  keys: string[];
}

export function hintsIn(code: string): Hints {
  const all = (pattern: RegExp): string[] =>
    [...new Set(Array.from(code.matchAll(pattern), (match) => match[2]))].slice(0, MAX_HINTS);
  return { texts: all(/(["'])([^"'\\\n]{1,40})\1/g), keys: all(/(\.)([\w$]+)(?![\w$(])/g) };
}

/** Those of the same size come first, since the size is often what the witness is about. */
function* scalarsFor(value: unknown, hints: () => Hints): Generator {
  if (typeof value === "string") {
    for (const start of ["", "A", "1", "https://example.com/", "/"]) {
      yield start.padEnd(value.length, "a");
    }
    yield value + "a";
    for (const text of hints().texts) {
      yield* [text.padEnd(value.length, "a"), text.padStart(value.length, "a")];
    }
  } else if (typeof value === "number") {
    yield* [value + 1, value - 1];
  }
  yield* SAMPLES;
}

/** An object keeps all but one of its properties, as the witness may be about any of them. */
export function* replacementsFor(value: unknown, hints: () => Hints): Generator {
  let known: Hints | undefined;
  const once = (): Hints => (known ??= hints());
  if (typeof value === "object" && value !== null && !Array.isArray(value)) {
    const given = value as Record<string, unknown>;
    for (const key of once().keys) {
      for (const replacement of [...Object.values(given), ...scalarsFor(given[key], once)]) {
        yield { ...given, [key]: replacement };
      }
    }
  }
  yield* scalarsFor(value, once);
}
