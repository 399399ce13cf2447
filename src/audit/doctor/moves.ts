// Follows a deleted file or folder through git's renames to where it is now.
import { groupBy } from "../../model/collections.js";
import { nameOf } from "../../model/paths.js";
import type { Rename } from "../findings.js";
import type { Change, History } from "./history.js";
import type { Tree } from "./tree.js";

/** Git pairs files from 50% on, which two that share only a licence header can reach. */
const CERTAIN_SIMILARITY = 80;

export async function whereNow(
  tree: Tree,
  history: History,
  path: string,
  deletion: Change,
): Promise<Rename | undefined> {
  const step = await (deletion.path === path ? fileMove(history, deletion) : folderMove(history, path, deletion));
  if (!step || tree.has(step.to)) return step;
  const next = history.deletionSince(step.to, deletion.age) ?? history.deletionOf(step.to);
  const last = next && next.age < deletion.age ? await whereNow(tree, history, step.to, next) : undefined;
  return last && { to: last.to, isCertain: step.isCertain && last.isCertain };
}

async function fileMove(history: History, { path, commit }: Change): Promise<Rename | undefined> {
  const move = (await history.movesIn(commit)).get(path);
  if (!move) return undefined;
  const keepsName = move.similarity > 0 && nameOf(move.to) === nameOf(path);
  return { to: move.to, isCertain: keepsName || move.similarity >= CERTAIN_SIMILARITY };
}

/** A folder has moved if most of its files went to one place, and certainly so if all did. */
async function folderMove(history: History, folder: string, { commit, age }: Change): Promise<Rename | undefined> {
  const moves = await history.movesIn(commit);
  const left = history.changes.filter(
    (change) => change.age === age && change.isDeletion && change.path.startsWith(`${folder}/`),
  );
  const places = groupBy(left, ({ path }) => {
    const inner = path.slice(folder.length);
    const to = moves.get(path)?.to;
    return to?.endsWith(inner) ? to.slice(0, -inner.length) : undefined;
  });
  for (const [to, files] of places)
    if (to && files.length > left.length / 2) return { to, isCertain: files.length === left.length };
  return undefined;
}
