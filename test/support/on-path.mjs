import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of the named programs that is on PATH. */
export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
