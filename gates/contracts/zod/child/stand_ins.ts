// JSON has no dates, maps or functions. Zod describes each as "anything", which in a union would
// hide every change to the other alternatives. Here each gets one JSON value to stand for it, such
// as {"$js": "date"}, which is turned into the real thing before a schema parses it.

const MAKERS: Partial<Record<string, () => unknown>> = {
  bigint: () => 1n,
  custom: () => Symbol("custom"),
  date: () => new Date(Date.UTC(2020, 0, 1)),
  file: () => new File(["a"], "a.txt"),
  function: () => () => undefined,
  map: () => new Map(),
  nan: () => NaN,
  promise: () => Promise.resolve(),
  set: () => new Set(),
  symbol: () => Symbol(),
  undefined: () => undefined,
  void: () => undefined,
};

/** Nothing for a type of Zod's that JSON has. */
export function standInFor(type: string): { $js: string } | undefined {
  return Object.hasOwn(MAKERS, type) ? { $js: type === "void" ? "undefined" : type } : undefined;
}

/** A copy of a document, with real values in the place of their stand-ins. */
export function revive(document: unknown): unknown {
  if (Array.isArray(document)) {
    return document.map(revive);
  }
  if (typeof document !== "object" || document === null) {
    return document;
  }
  const entries = Object.entries(document);
  if (entries.length === 1 && entries[0][0] === "$js" && standInFor(String(entries[0][1]))) {
    return MAKERS[String(entries[0][1])]?.();
  }
  return Object.fromEntries(entries.map(([key, value]) => [key, revive(value)]));
}
