import { existsSync } from "node:fs";
import { win32 } from "node:path";
import { systemCodeOf } from "../model/errors.js";

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCodeOf(error) === "EPERM";
  }
}

/**
 * What to give `spawn` for a program on the PATH. Windows would look in the working folder first, where a cloned
 * repository may have put its own `git.exe`. For a missing program it is a path that `spawn` reports as missing.
 */
export function programPath(name: string): string {
  if (process.platform !== "win32" || /[\\/]/.test(name)) return name;
  const found = findOnWindowsPath(
    name,
    process.env.PATH ?? "",
    ["", ".com", ".exe"].slice(/\.\w+$/.test(name) ? 0 : 1),
  );
  return found ?? win32.join(win32.dirname(process.execPath), name);
}

export function findOnWindowsPath(
  name: string,
  path: string,
  suffixes: string[],
  exists: (file: string) => boolean = existsSync,
): string | undefined {
  return path
    .split(win32.delimiter)
    .map((folder) => folder.replaceAll('"', ""))
    .filter((folder) => win32.isAbsolute(folder))
    .flatMap((folder) => suffixes.map((suffix) => win32.join(folder, name + suffix)))
    .find((file) => exists(file));
}
