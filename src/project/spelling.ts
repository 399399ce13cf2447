// On macOS and Windows a file answers to more names than the one that it has.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { foldedPath } from "../model/file-names.js";
import { attempt } from "./attempt.js";

/** A path from the root as its folders list it. One that leads to nothing stays as it is. */
export function spellingOnDisk(root: string, path: string): string {
  if (!existsSync(join(root, path))) return path;
  const spelt: string[] = [];
  for (const name of path.split("/")) {
    const names = attempt(() => readdirSync(join(root, ...spelt))) ?? [];
    spelt.push(names.includes(name) ? name : (names.find((one) => foldedPath(one) === foldedPath(name)) ?? name));
  }
  return spelt.join("/");
}

/**
 * Lists each file once. Git may track `Tide.md` and `tide.md` where only one can exist, and on macOS it composes the
 * accents of a name that the disk keeps apart.
 */
export function withoutAliases(root: string, paths: string[]): string[] {
  const firsts = new Map<string, string>();
  const respelt = new Map<string, string>();
  for (const path of paths) {
    const key = foldedPath(path);
    const first = firsts.get(key) ?? path;
    firsts.set(key, first);
    if (first !== path)
      for (const one of [first, path]) respelt.set(one, respelt.get(one) ?? spellingOnDisk(root, one));
  }
  return respelt.size === 0 ? paths : paths.map((path) => respelt.get(path) ?? path);
}
