import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { WikiplaneError } from "../model/errors.js";

const PROJECT_MARKS = [".wikiplane/config.json", ".parrot/wiki.json", ".agentwiki/pages", ".git"];
const ROOT_HINT = "Run it inside a project, or pass --root <dir>.";

/** The project's real path: the folder given, or else the nearest project at or above `start`. */
export function findRoot(given: string | undefined, start = process.cwd()): string {
  if (given !== undefined) return realFolder(given);
  const here = realFolder(start);
  const home = homeFolder();
  const isTooWide = (folder: string): boolean => folder === home || folder === dirname(folder);
  if (isTooWide(here)) {
    const what = here === home ? "your home folder" : "the top of the file system";
    throw new WikiplaneError("bad-root", `${here} is ${what}, which is not indexed unasked.`, ROOT_HINT);
  }
  const above = foldersUp(here);
  const candidates = above.slice(0, above.findIndex(isTooWide));
  return (
    candidates.find((folder) => PROJECT_MARKS.some((mark) => existsSync(join(folder, mark)))) ??
    candidates.find((folder) => existsSync(join(folder, ".wikiplane"))) ??
    here
  );
}

/** A folder and each one above it. */
export function foldersUp(folder: string): string[] {
  return folder === dirname(folder) ? [folder] : [folder, ...foldersUp(dirname(folder))];
}

export function homeFolder(): string | undefined {
  const home = (process.platform === "win32" ? process.env.USERPROFILE : undefined) ?? process.env.HOME;
  return home && existsSync(home) ? realpathSync.native(home) : undefined;
}

function realFolder(path: string): string {
  const folder = resolve(path);
  const stats = existsSync(folder) ? statSync(folder) : undefined;
  if (path !== "" && stats?.isDirectory()) return realpathSync.native(folder);
  if (/\$\{.*\}/.test(path)) {
    throw new WikiplaneError(
      "bad-root",
      `The root "${path}" holds a variable that was not expanded.`,
      "Pass the folder's real path to --root.",
    );
  }
  const fault = path === "" ? "is empty" : stats ? `${folder} is not a folder` : `${folder} does not exist`;
  throw new WikiplaneError("bad-root", `The root ${fault}.`, "Pass the project's folder to --root.");
}
