// Reads a bundle that nobody has vouched for. Whatever could lead out of it, or is past a limit, refuses all of it.
import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { readBytes } from "../../indexer/read-source.js";
import { WikiplaneError } from "../../model/errors.js";
import { compareText, joinPath, suffixOf } from "../../model/paths.js";
import { decodeText } from "../../text/decode.js";

const MAX_FILES = 5000;
const MAX_FILE_BYTES = 2_000_000;
export const MAX_BUNDLE_BYTES = 100_000_000;
const MAX_ENTRIES = 100_000;

export interface BundleFiles {
  /** The Markdown files by their paths, in order. Undefined stands for one that is not text. */
  texts: Map<string, string | undefined>;
  otherFiles: string[];
}

export function refusal(code: "limit" | "bad-source", fault: string, fix: string): WikiplaneError {
  return new WikiplaneError(code, `The bundle is refused: ${fault}.`, `Nothing was written. ${fix}`);
}

export function readBundle(given: string): BundleFiles {
  if (!existsSync(given) || !statSync(given).isDirectory()) {
    const fault = existsSync(given) ? "is not a folder" : "does not exist";
    throw new WikiplaneError("not-found", `${given} ${fault}.`, "Give the bundle's folder; unpack an archive first.");
  }
  const root = realpathSync.native(given);
  const { pages, otherFiles } = listBundle(root);
  const texts = new Map<string, string | undefined>();
  for (const path of pages.sort(compareText)) {
    const file = readBytes(root, path, MAX_FILE_BYTES);
    if (file.kind !== "read") throw refusal("bad-source", `${path} cannot be read`, "Check its permissions.");
    texts.set(path, decodeText(file.bytes));
  }
  return { texts, otherFiles: otherFiles.sort(compareText) };
}

/** Sizes are checked here, so that no file is read before the bundle is known to be within the limits. */
function listBundle(root: string): { pages: string[]; otherFiles: string[] } {
  const found = { pages: [] as string[], otherFiles: [] as string[] };
  const tooMuch = (what: string): WikiplaneError => refusal("limit", what, "Import it in parts.");
  let [entries, bytes] = [0, 0];
  const folders = [""];
  for (const folder of folders) {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      const path = joinPath(folder, entry.name);
      if (++entries > MAX_ENTRIES) throw tooMuch(`it has more than ${MAX_ENTRIES} files and folders`);
      if (entry.isSymbolicLink())
        throw refusal("bad-source", `${path} is a symbolic link`, "Replace it with what it stands for.");
      if (/(?:^|\\)\.\.(?:\\|$)/.test(entry.name))
        throw refusal("bad-source", `${path} has ".." in its path`, "Rename it.");
      if (entry.name.startsWith(".") || entry.name === "__MACOSX") continue;
      if (entry.isDirectory()) folders.push(path);
      else if (!entry.isFile() || suffixOf(path) !== ".md") found.otherFiles.push(path);
      else {
        const { size } = lstatSync(join(root, path));
        bytes += size;
        if (size > MAX_FILE_BYTES) throw tooMuch(`${path} is larger than the limit of ${MAX_FILE_BYTES} bytes`);
        if (bytes > MAX_BUNDLE_BYTES) throw tooMuch(`it is larger than the limit of ${MAX_BUNDLE_BYTES} bytes`);
        if (found.pages.push(path) > MAX_FILES)
          throw tooMuch(`it has more than the limit of ${MAX_FILES} Markdown files`);
      }
    }
  }
  return found;
}
