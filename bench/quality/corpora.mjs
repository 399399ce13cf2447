// Lays out each corpus of a set as a plain folder of its own, so that no tool writes into a checkout.
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

export function readLines(path) {
  return readFileSync(path, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** The corpora of one set: `{ name, set, root, queries }`. A folder that is already in `work` is used as it is. */
export function corporaOf(set, { evals, checkouts, work }) {
  const entries = Object.entries(JSON.parse(readFileSync(join(evals, "corpora.json"), "utf8")));
  return entries
    .filter(([, entry]) => entry.set === set)
    .map(([name, { data, subdir = "" }]) => {
      const root = join(work, name);
      if (!existsSync(root)) {
        const partial = `${root}.partial`;
        rmSync(partial, { recursive: true, force: true });
        mkdirSync(partial, { recursive: true });
        if (data) unpack(join(evals, data), partial);
        else
          cpSync(join(checkouts, name, subdir), partial, {
            recursive: true,
            verbatimSymlinks: true,
            filter: isContent,
          });
        renameSync(partial, root);
      }
      return { name, set, root, queries: readLines(join(evals, set, `${name}.jsonl`)) };
    });
}

function isContent(path) {
  return ![".git", ".wikiplane", ".codegraph"].includes(basename(path));
}

function unpack(file, folder) {
  if (!file.endsWith(".jsonl")) return cpSync(file, join(folder, basename(file)));
  for (const { path, text } of readLines(file)) writeFileSync(join(folder, path), text);
}
