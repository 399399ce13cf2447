// Where WikiToolkit keeps its store.
import { resolve } from "node:path";
import { WikiplaneError } from "../model/errors.js";
import { parseConfig, readConfigText } from "./config.js";
import { isInside, realPathOf } from "./files.js";

export const WIKITOOLKIT_CONFIG = ".parrot/wiki.json";
export const DATABASE_FILE = "wiki.db";
export const PAGES_FOLDER = "pages";

/** The project's files may name it only inside the project. */
export function wikiToolkitStore(root: string): string {
  const environment = (process.env.WIKI_ENV || process.env.ENV || "local").replace(/[^\w-]/g, "");
  const settings = [WIKITOOLKIT_CONFIG, `.parrot/wiki.${environment}.json`].map((path) =>
    parseConfig(path, readConfigText(root, path) ?? ""),
  );
  const named = settings.map(({ storage_dir }) => storage_dir).findLast((folder) => typeof folder === "string");
  const folder = realPathOf(resolve(root, named ?? ".parrot/wiki"));
  if (isInside(root, folder)) return folder;
  throw new WikiplaneError(
    "outside-root",
    `WikiToolkit's store is outside the project, in ${folder}.`,
    "If it is yours, name it: `wikiplane import --wikitoolkit <folder>`.",
  );
}
