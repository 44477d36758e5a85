// Usage: node manifest.mjs [CPU]
// Prints the package.json of the launcher's package, or of the package for Linux on a CPU, from the
// project's own.

import fs from "node:fs";
import process from "node:process";
import { URL } from "node:url";

const CPUS = ["x64", "arm64"];

/** @type {Record<string, unknown> & {version: string, license: string}} */
const project = JSON.parse(fs.readFileSync(new URL("../../../package.json", import.meta.url), "utf8"));

/** @returns {object} */
function launcherManifest() {
  const platforms = CPUS.map((cpu) => [`@semproof/linux-${cpu}`, project.version]);
  return { ...project, scripts: undefined, optionalDependencies: Object.fromEntries(platforms) };
}

/**
 * @param {string} cpu
 * @returns {object}
 */
function platformManifest(cpu) {
  return {
    name: `@semproof/linux-${cpu}`,
    version: project.version,
    description: `The semproof program for Linux on ${cpu}`,
    license: project.license,
    os: ["linux"],
    cpu: [cpu],
    libc: ["glibc"],
    // Yarn would otherwise keep the program in a zip file, where it cannot be started.
    preferUnplugged: true,
  };
}

const cpu = process.argv.at(2);
const manifest = cpu === undefined ? launcherManifest() : platformManifest(cpu);
process.stdout.write(`${JSON.stringify(manifest, null, 2)}\n`);
