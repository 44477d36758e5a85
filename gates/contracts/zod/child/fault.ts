import vm from "node:vm";

import type { Fault } from "./protocol";

/** An error that already knows its place, its cause and its remedy. */
export class KnownFault extends Error {
  constructor(readonly fault: Fault) {
    super(fault.cause);
  }
}

export function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | null | undefined)?.code);
}

/** The first line of what was thrown, which need not be an Error. */
export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.trim().split("\n")[0].slice(0, 300);
}

const TIMEOUT = "ERR_SCRIPT_EXECUTION_TIMEOUT";

export function isTimeout(error: unknown): boolean {
  return codeOf(error) === TIMEOUT;
}

const caller = new vm.Script("work()");
const callerContext = vm.createContext({});

/** Only `vm` can interrupt an endless loop. It runs no `finally` on the way out. */
export function within<T>(seconds: number, work: () => T): T {
  callerContext.work = work;
  return caller.runInContext(callerContext, {
    timeout: Math.ceil(seconds * 1000),
    displayErrors: false,
  }) as T;
}

/** The same for work that may return a promise, which may never be settled. */
export async function awaitWithin<T>(seconds: number, work: () => T | Promise<T>): Promise<T> {
  const started = within(seconds, work);
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(reject, seconds * 1000, Object.assign(new Error("late"), { code: TIMEOUT }));
  });
  return Promise.race([started, late]).finally(() => {
    clearTimeout(timer);
  });
}
