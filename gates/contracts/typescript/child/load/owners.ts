// Which package of a workspace a file belongs to.

import type { Package } from "../protocol";

export const holds = (folder: string, file: string): boolean =>
  folder === "" || file.startsWith(`${folder}/`);

/** The innermost one that holds the file. */
export function ownerOf(packages: Package[], file: string): Package | undefined {
  return packages
    .filter((one) => holds(one.folder, file))
    .sort((a, b) => b.folder.length - a.folder.length)
    .at(0);
}
