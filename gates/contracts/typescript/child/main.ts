// Compares the TypeScript APIs of the two sides of some packages. See protocol.ts for what it is
// asked and what it answers, and docs/typescript.md for the method.

import fs from "node:fs";
import { answer } from "./comparison";
import type { Request } from "./protocol";

process.stdout.write(JSON.stringify(answer(JSON.parse(fs.readFileSync(0, "utf8")) as Request)));
