// The declaration files that a project's tsconfig takes in although nothing imports them, such as
// src/globals.d.ts. The API may name what they declare.

import path from "node:path";
import type { Package } from "../protocol";
import type { Files } from "./files";
import { ownerOf } from "./owners";

/** Beside the tsconfig, or in one of these folders. */
const PLACE = /^((src|source|types|typings|@types)\/.*|[^/]*)\.d\.ts$/;

export function ambientFiles(files: Files, workspace: Package[], owner: Package): string[] {
  if (!files.isOwn(files.absolute(path.join(owner.folder, "tsconfig.json")))) {
    return [];
  }
  return files.listed
    .filter((file) => file.endsWith(".d.ts") && PLACE.test(path.relative(owner.folder, file)))
    .filter((file) => ownerOf(workspace, file)?.name === owner.name)
    .map((file) => files.absolute(file))
    .filter((name) => {
      const text = files.readFile(name) ?? "";
      return !/^(import|export)\b/m.test(text) || /^declare global\b/m.test(text);
    });
}
