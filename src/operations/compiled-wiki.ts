// What the disk says about a compiled wiki: its state, its queue and its last lint.
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { freshnessOf, readCompileState, readLintSummary } from "../formats/compile-state.js";
import { cached } from "../model/collections.js";
import type { PackWarning } from "../model/context-pack.js";
import { systemCodeOf, WikiplaneError } from "../model/errors.js";
import type { Config } from "../project/config.js";
import { listProjectFolder, toProjectPath } from "../project/files.js";
import { OWN_FOLDER } from "../project/layout.js";
import type { CompiledWiki } from "../retrieve/context/wiki.js";
import { decodeText } from "../text/decode.js";
import { isRecord } from "../text/json.js";

const MAX_FILE_BYTES = 64 << 20;
const LLMWIKI_FOLDER = ".llmwiki";

export function compiledWiki(root: string, { wikiDir, sourcesDir }: Config): CompiledWiki {
  const folder = existsSync(join(root, LLMWIKI_FOLDER)) ? LLMWIKI_FOLDER : OWN_FOLDER;
  const state = readCompileState(readJson(root, `${folder}/state.json`));
  const hashes = new Map<string, string[]>();
  const hashesOf = (source: string): string[] =>
    cached(hashes, source, () => {
      const bytes = readBytes(root, `${sourcesDir}/${source}`);
      // A checkout that only changed the line ends has not changed the source.
      return bytes
        ? [bytes, decodeText(bytes) ?? ""].map((form) => createHash("sha256").update(form).digest("hex"))
        : [];
    });
  const unreadable = `${folder}/state.json is ${state.status === "too-new" ? "of a newer version" : "damaged"}`;
  return {
    wikiFolder: wikiDir,
    sourcesFolder: sourcesDir,
    isCompiled: state.status !== "missing",
    pendingCandidates: jsonFilesIn(root, `${folder}/candidates`).length,
    lint: readLintSummary(readJson(root, `${folder}/last-lint.json`)),
    warnings: [
      ...(state.status === "corrupt" || state.status === "too-new"
        ? [{ code: "state-unavailable", message: `${unreadable}, so no compiled page is known to be fresh.` }]
        : []),
      ...journalWarnings(root, `${folder}/journal`),
    ],
    freshnessOf: (slug, isFlaggedOrphan) => freshnessOf(state, { slug, isFlaggedOrphan }, hashesOf),
  };
}

function journalWarnings(root: string, folder: string): PackWarning[] {
  const records = jsonFilesIn(root, folder).map((path) => readJson(root, path));
  if (!records.every(isRecord))
    return [{ code: "journal-unavailable", message: `A record in ${folder} cannot be read.` }];
  return records.some((record) => record.status === "pending")
    ? [{ code: "incomplete-compile", message: "The last compile did not finish, so its pages may be half updated." }]
    : [];
}

function jsonFilesIn(root: string, folder: string): string[] {
  const names = unlessRefused(() => listProjectFolder(root, folder)) ?? [];
  return names.filter((name) => name.endsWith(".json")).map((name) => `${folder}/${name}`);
}

/** Undefined if there is no such file, and null if it is not JSON. */
function readJson(root: string, path: string): unknown {
  const bytes = readBytes(root, path);
  try {
    return bytes && JSON.parse(decodeText(bytes) ?? "");
  } catch {
    return null;
  }
}

function readBytes(root: string, path: string): Buffer | undefined {
  return unlessRefused(() => {
    const file = join(root, toProjectPath(root, path));
    const stats = lstatSync(file, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(file) : undefined;
  });
}

/** What lies outside the project or cannot be read counts as absent: a pack is still worth having without it. */
function unlessRefused<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof WikiplaneError || systemCodeOf(error)) return undefined;
    throw error;
  }
}
