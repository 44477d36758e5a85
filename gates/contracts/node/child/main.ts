// Usage: node main.js CHILD CODE-CACHE
//
// Starts a child with the pinned compiler already loaded, so that its `import ts from "typescript"`
// costs nothing more. The compiler is 9 MB of JavaScript, and V8 needs longer to compile that than
// most children need for their work. So V8's code is kept in the file CODE-CACHE between runs.

import fs from "node:fs";
import Module from "node:module";
import path from "node:path";
import v8 from "node:v8";
import vm from "node:vm";

/** A run that ends sooner has compiled too little of the compiler to be worth keeping. */
const MIN_CPU_MICROSECONDS = 500_000;

function keep(file: string, script: vm.Script): void {
  try {
    const draft = `${file}.${String(process.pid)}`;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(draft, script.createCachedData());
    fs.renameSync(draft, file);
  } catch {
    // A cache that cannot be written only costs time.
  }
}

function loadCompiler(codeCache: string): void {
  const filename = require.resolve("typescript");
  const cachedData = fs.existsSync(codeCache) ? fs.readFileSync(codeCache) : undefined;
  const script = new vm.Script(Module.wrap(fs.readFileSync(filename, "utf8")), {
    filename,
    cachedData,
  });
  const compiler = new Module(filename);
  const initialise = script.runInThisContext() as (...parameters: unknown[]) => void;
  initialise(compiler.exports, require, compiler, filename, path.dirname(filename));
  compiler.loaded = true;
  require.cache[filename] = compiler;

  if (cachedData === undefined || script.cachedDataRejected === true) {
    process.on("exit", (status) => {
      if (status === 0 && process.cpuUsage().user > MIN_CPU_MICROSECONDS) {
        keep(codeCache, script);
      }
    });
  }
}

// Up to Node 20, V8 optimises a function so early that a run of seconds never gets the cost back.
if (Number.parseInt(process.versions.node) <= 20) {
  v8.setFlagsFromString("--interrupt-budget=400000");
}

const [child, codeCache] = process.argv.slice(2);
loadCompiler(`${codeCache}-${process.version}`);
module.require(path.join(__dirname, "..", child, "main.js"));
