import { existsSync, realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { attempt } from "./attempt.js";
import { git, workTreeOf } from "./git.js";

/** The same folder in each of the repository's other work trees. */
export async function siblingsOf(root: string): Promise<string[]> {
  const top = workTreeOf(root);
  // Most repositories have one work tree, which this tells without starting git.
  if (top === undefined || (existsSync(join(top, ".git/HEAD")) && !existsSync(join(top, ".git/worktrees")))) return [];
  const listing = (await git(root, ["worktree", "list", "--porcelain"])).output.toString();
  return Array.from(listing.matchAll(/^worktree (.+)$/gm))
    .flatMap(([, tree = ""]) => attempt(() => realpathSync.native(join(tree, relative(top, root)))) ?? [])
    .filter((folder) => folder !== root);
}
