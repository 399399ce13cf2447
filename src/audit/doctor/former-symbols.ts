// Finds the change that took a definition away, by parsing the few old files that held its name.

import { fileTypeOf } from "../../extract/file-types.js";
import { roleOfPath } from "../../model/roles.js";
import { diffSymbols, type FileVersion } from "../../retrieve/symbol-diff.js";
import { unpackSymbols } from "../../store/packed.js";
import type { Rename } from "../findings.js";
import type { Change, History } from "./history.js";
import type { Tree } from "./tree.js";

const RECENT_CHANGES = 200;
const MAX_BLOBS = 2000;
const MAX_FILES_PER_NAME = 3;

interface Removal {
  change: Change;
  kind: string;
  rename: Rename | undefined;
}

interface Edit {
  name: string;
  change: Change;
  before: FileVersion;
  after: FileVersion;
}

/** Matches any of some identifiers. */
export function wholeWords(names: string[]): RegExp {
  return new RegExp(`\\b(?:${names.join("|")})\\b`, "g");
}

/** Looks at the latest changes, and at the code as it was at each of `ages`, when the names were written down. */
export async function findRemovals(
  tree: Tree,
  history: History,
  names: string[],
  ages: number[],
): Promise<Map<string, Removal>> {
  const edits: Edit[] = [];
  for (const [name, paths] of await formerHomes(history, names, ages)) {
    for (const path of paths) {
      const versions = await history.versionsOf(path);
      const at = versions.findIndex(({ text }) => definitionLike(name).test(text));
      const last = versions[at];
      if (!last) continue;
      const after = { path, text: versions[at - 1]?.text ?? tree.text(path) ?? "", symbols: [] };
      edits.push({ name, change: last.change, before: { path, text: last.text, symbols: [] }, after });
    }
  }
  await addSymbols(
    tree,
    edits.flatMap(({ before, after }) => [before, after]),
  );

  const removals = new Map<string, Removal>();
  for (const { name, change, before, after } of edits) {
    const gone = diffSymbols([{ before, after }]).changes.find(
      (each) => each.before?.name === name && !each.before.local,
    );
    if (!gone?.before) continue;
    const to = gone.after?.name;
    const isAlive = to !== undefined && to !== name && wholeWords([to]).test(tree.text(change.path) ?? "");
    // Namesakes in several files may each have gone their own way.
    const rename = isAlive ? { to, isCertain: !removals.has(name) } : undefined;
    removals.set(name, { change, kind: gone.before.kind, rename });
  }
  return removals;
}

/** A cheap test that spares the parser most files that only use a name. */
function definitionLike(name: string): RegExp {
  const keyword =
    "class|interface|trait|struct|enum|type|module|object|protocol|record|func|function\\*?|fun|fn|def|sub|const|let|var|val|static|define";
  return new RegExp(
    `\\b(?:${keyword}) ${name}\\b|^[ \\t]*(?:[\\w*&<>[\\]()]+ ){0,5}\\*?${name}(?:[(<].*[{(]$| ?[:=])`,
    "m",
  );
}

async function formerHomes(history: History, names: string[], ages: number[]): Promise<Map<string, Set<string>>> {
  const edits = history.changes.filter(
    ({ path, before }) => before && fileTypeOf(path).category === "module" && roleOfPath(path) === "main",
  );
  // A file's oldest change since a moment replaced the text that it had then.
  const snapshots = ages
    .toSorted((a, b) => a - b)
    .flatMap((age) => [...new Map(edits.filter((edit) => edit.age < age).map((edit) => [edit.path, edit])).values()]);
  const searched = [...new Set([...edits.slice(0, RECENT_CHANGES), ...snapshots])].slice(0, MAX_BLOBS);
  const blobs = await history.blobs(searched);
  const pattern = wholeWords(names);
  const homes = new Map<string, Set<string>>();
  for (const { path, before = "" } of searched) {
    const text = blobs.get(before)?.toString("latin1") ?? "";
    for (const name of new Set(text.match(pattern))) {
      const paths = homes.get(name) ?? new Set();
      if (paths.size < MAX_FILES_PER_NAME && definitionLike(name).test(text)) homes.set(name, paths.add(path));
    }
  }
  return homes;
}

async function addSymbols({ root, config }: Tree, versions: FileVersion[]): Promise<void> {
  if (versions.length === 0) return;
  const pool = new (await import("../../indexer/pool.js")).Pool();
  const jobs = versions.map((version) => {
    const bytes = new TextEncoder().encode(version.text);
    return { path: version.path, size: bytes.length, modifiedMs: 0, bytes, version };
  });
  try {
    await pool.run(root, config, jobs, ({ version }, outcome) => {
      if (outcome.kind === "extracted") version.symbols = unpackSymbols(outcome.file.record.path, outcome.symbols);
    });
  } finally {
    pool.close();
  }
}
