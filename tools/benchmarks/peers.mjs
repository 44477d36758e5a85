// Runs the peers that are JavaScript libraries.
//
//   node peers.mjs NODE_MODULES jsoncompat PAIRS           prints an answer, or null, for each pair
//   node peers.mjs NODE_MODULES api-smart-diff OLD NEW     exits with 1 if it finds a break

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { performance } from "node:perf_hooks";
import process from "node:process";

/** @typedef {Record<string, unknown>} Schema */
/** @typedef {{seconds: number, narrows: boolean, widens: boolean}} Answer */

const [modules, peer, ...files] = process.argv.slice(2);

/** @param {string} path @returns {any} */
const read = (path) => JSON.parse(readFileSync(path, "utf8"));

/** @param {Schema} schema @returns {string} */
const bare = (schema) => JSON.stringify({ ...schema, $id: undefined, $schema: undefined });

/** @param {Schema[]} pair @param {number} index @returns {Promise<Answer | null>} */
async function compare(pair, index) {
  // A panic spoils the module's instance, so each pair gets its own.
  const library = await import(`${modules}/jsoncompat/jsoncompat_wasm.js?${index}`);
  library.initSync({ module: readFileSync(`${modules}/jsoncompat/jsoncompat_wasm_bg.wasm`) });
  const [before, after] = pair.map(bare);
  try {
    // The first call is a warm-up.
    library.check_compat(before, after, "serializer");
    const start = performance.now();
    const widens = !library.check_compat(before, after, "serializer");
    const narrows = !library.check_compat(after, before, "serializer");
    return { seconds: (performance.now() - start) / 1000, narrows, widens };
  } catch {
    return null;
  }
}

if (peer === "jsoncompat") {
  /** @type {(Answer | null)[]} */
  const answers = [];
  for (const pair of read(files[0])) {
    answers.push(await compare(pair, answers.length));
  }
  process.stdout.write(JSON.stringify(answers));
} else {
  const { apiCompare } = createRequire(`${modules}/`)("api-smart-diff");
  /** @type {{type: string}[]} */
  const changes = apiCompare(read(files[0]), read(files[1])).diffs;
  process.exitCode = changes.some((change) => change.type === "breaking") ? 1 : 0;
}
