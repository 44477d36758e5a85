// A pattern in JSON Schema has no flags, and Zod simply leaves them out: `/^a$/i` becomes `^a$`,
// which refuses the "A" that the schema accepts. `i` and `s` can mostly be spelt out instead.

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz".split("");
/** An escape, a class, or a character that one of the two flags can affect. */
const TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]|[A-Za-z.]/g;
/** Letters that stand for something else, back references, and all beyond ASCII. */
const HARD_TO_FOLD = /\\(?![bBdDfnrsStvwW])[A-Za-z0-9]|\(\?(?![:=!]|<[=!])|[^ -~]/;

/** `[a-c]` gives `[ABCa-c]`, and `[^a]` gives `[^Aa]`. */
function foldClass(token: string): string {
  const [exact, loose] = [new RegExp(token), new RegExp(token, "i")];
  const missing = LETTERS.filter((letter) => exact.test(letter) !== loose.test(letter)).join("");
  // A leading hyphen must not become part of a range.
  return token.replace(/^(\[\^?)(-?)/, (_, start: string, hyphen: string) =>
    [start, missing, hyphen && "\\-"].join(""),
  );
}

function foldCase(token: string): string {
  if (token.startsWith("[")) {
    return foldClass(token);
  }
  return LETTERS.includes(token) ? `[${token.toUpperCase()}${token.toLowerCase()}]` : token;
}

/** A pattern that matches the same texts with no flag, if one can be written. */
export function withoutFlags({ source, flags, ignoreCase, dotAll }: RegExp): string | undefined {
  if (/[mvy]/.test(flags) || (ignoreCase && (flags.includes("u") || HARD_TO_FOLD.test(source)))) {
    return undefined;
  }
  return source.replace(TOKEN, (token) => {
    if (token === ".") {
      return dotAll ? "[\\s\\S]" : token;
    }
    return ignoreCase ? foldCase(token) : token;
  });
}
