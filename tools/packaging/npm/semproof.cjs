#!/usr/bin/env node
// Starts the native program of this platform's package. It is CommonJS because Node starts that
// several milliseconds sooner than a module, and hooks run it often.

"use strict";

const fs = require("node:fs");
const path = require("node:path");
const process = require("node:process");

const NOT_MEASURED = 3;
const dist = path.resolve(module.path, "../../../dist");

/**
 * @param {string} cause
 * @param {string} remedy
 * @returns {never}
 */
function giveUp(cause, remedy) {
  process.stderr.write(`semproof: ${cause}, so nothing was measured\n  ${remedy}\n`);
  process.exit(NOT_MEASURED);
}

/**
 * A package that was installed from git has built its own program.
 * @returns {string}
 */
function findProgram() {
  const own = path.join(dist, "bin/semproof");
  if (fs.existsSync(own)) {
    return onDisk(dist, "dist") + "/bin/semproof";
  }
  const platform = `${process.platform}-${process.arch}`;
  const name = `@semproof/${platform}`;
  /** @type {{version: string, optionalDependencies?: Record<string, string>}} */
  const manifest = JSON.parse(fs.readFileSync(path.join(dist, "../package.json"), "utf8"));
  if (manifest.optionalDependencies?.[name] === undefined) {
    giveUp(`there is no package for ${platform}`, "build it from source, as docs/install.md says");
  }
  let found;
  try {
    found = require.resolve(`${name}/package.json`);
  } catch {
    giveUp(`${name} is not installed`, "install it too, and do not omit optional dependencies");
  }
  /** @type {string} */
  const version = JSON.parse(fs.readFileSync(found, "utf8")).version;
  if (version !== manifest.version) {
    giveUp(`${name} is ${version}, and semproof is ${manifest.version}`, "install one version of both");
  }
  return path.join(path.dirname(found), "bin/semproof");
}

/**
 * @param {string} from
 * @param {string} to
 * @returns {void}
 */
function copyFolder(from, to) {
  fs.mkdirSync(to, { recursive: true });
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [path.join(from, entry.name), path.join(to, entry.name)];
    if (entry.isDirectory()) {
      copyFolder(source, target);
    } else {
      fs.writeFileSync(target, fs.readFileSync(source), { mode: fs.statSync(source).mode });
    }
  }
}

/**
 * Under Yarn's Plug'n'Play, packages lie in zip files and find one another through a script of the
 * repository's, which the children do not load. They get a plain copy in the cache instead, made
 * once for each archive.
 * @param {string} folder
 * @param {string} name
 * @returns {string}
 */
function onDisk(folder, name) {
  if (process.versions.pnp === undefined) {
    return folder;
  }
  const home = require("node:os").homedir();
  const cache =
    process.env.SEMPROOF_CACHE || path.join(process.env.XDG_CACHE_HOME || `${home}/.cache`, "semproof");
  const key = require("node:crypto").createHash("sha256").update(folder).digest("hex");
  const copy = path.join(cache, "yarn-1", `${name}-${key.slice(0, 16)}`);
  if (!fs.existsSync(copy)) {
    const draft = `${copy}.${process.pid}`;
    copyFolder(folder, draft);
    if (name === "children") {
      const compiler = path.dirname(require.resolve("typescript/package.json"));
      copyFolder(compiler, path.join(draft, "node_modules/typescript"));
    }
    try {
      fs.renameSync(draft, copy);
    } catch {
      fs.rmSync(draft, { recursive: true }); // Another run was quicker.
    }
  }
  return copy;
}

/**
 * The standard streams, and the pipes that a shell made for arguments like `<(git show ...)`.
 * @param {string[]} words
 * @returns {("inherit" | "ignore" | number)[]}
 */
function streamsFor(words) {
  const pipes = words.map((word) => Number(/(?:^|=)\/(?:dev|proc\/self)\/fd\/(\d{1,3})$/.exec(word)?.[1] ?? 0));
  return Array.from({ length: Math.max(2, ...pipes) + 1 }, (_, descriptor) => {
    if (descriptor <= 2) {
      return "inherit";
    }
    return pipes.includes(descriptor) ? descriptor : "ignore";
  });
}

const words = process.argv.slice(2);
const program = findProgram();
process.env.SEMPROOF_NODE_HOME = onDisk(path.join(dist, "share/semproof/node"), "children");
const child = require("node:child_process").spawn(program, words, { stdio: streamsFor(words) });

// The program stops its servers and restores files when it is told to end, so it has to be told.
/** @type {NodeJS.Signals[]} */
const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
for (const signal of signals) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", (error) => {
  giveUp(`${program} did not start (${error.message})`, "it needs Linux with glibc 2.35 or later");
});
child.on("exit", (status, signal) => {
  process.exit(status ?? 128 + require("node:os").constants.signals[signal ?? "SIGKILL"]);
});
