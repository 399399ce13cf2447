// A commit as it is checked out: what `publish` may send.
import { join } from "node:path";
import { WikiplaneError } from "../model/errors.js";
import { sha1 } from "../text/hash.js";
import { entriesOf, git, workTreeOf } from "./git.js";
import { type CacheLayout, prepareCache } from "./layout.js";

const PATHS_NAMED = 3;

export interface Checkout {
  commit: string;
  committedMs: number;
  /** A digest of the `origin` remote and the root's place in the work tree; "" without that remote. */
  repository: string;
  /** The tracked files below the root, as NUL-terminated paths. */
  listing: Buffer;
}

/** Throws unless every tracked file below the root is as it was committed. Untracked files do not matter. */
export async function cleanCheckout(root: string): Promise<Checkout> {
  const top = workTreeOf(root);
  if (top === undefined)
    throw new WikiplaneError("bad-root", `${root} is not in a git repository.`, "Only a commit can be published.");
  const [head, tracked, remote] = await Promise.all([
    cleanHead(root),
    ask(root, ["ls-files", "-z", "-v", "--cached", "--recurse-submodules"]),
    git(root, ["config", "--get", "remote.origin.url"]),
  ]);
  const entries = entriesOf(tracked);
  if (entries.length === 0)
    throw new WikiplaneError("bad-root", `Git tracks no file in ${root}.`, "Commit them, or pass another --root.");
  // Such a file often holds someone's own settings or passwords.
  const unwatched = entries.filter((entry) => !entry.startsWith("H ")).map((entry) => entry.slice(2));
  if (unwatched.length > 0) {
    const cause = `Git is told not to look at ${someOf(unwatched)} (a sparse checkout, skip-worktree or assume-unchanged).`;
    throw new WikiplaneError("conflict", cause, "Publish from a plain clone.");
  }
  const address = addressOf(remote.output.toString());
  return {
    ...head,
    repository: address && sha1(address + root.slice(top.length).replaceAll("\\", "/")),
    listing: Buffer.from(entries.map((entry) => `${entry.slice(2)}\0`).join("")),
  };
}

/** Throws if a tracked file below the root differs from the commit. */
export async function cleanHead(root: string): Promise<Pick<Checkout, "commit" | "committedMs">> {
  const [head, status] = await Promise.all([
    git(root, ["rev-list", "--max-count=1", "--timestamp", "HEAD", "--"]),
    ask(root, ["status", "--porcelain", "-z", "--no-renames", "-uno", "--ignore-submodules=untracked", "--", "."]),
  ]);
  const [seconds, commit] = head.output.toString().trim().split(" ");
  if (head.status !== 0 || commit === undefined)
    throw new WikiplaneError("bad-root", "The repository has no commit yet.", "Only a commit can be published.");
  const changed = entriesOf(status).map((entry) => entry.slice(3));
  if (changed.length === 0) return { commit, committedMs: Number(seconds) * 1000 };
  throw new WikiplaneError(
    "conflict",
    `There are uncommitted changes to ${someOf(changed)}.`,
    "Commit or stash them: a plane is always exactly one commit.",
  );
}

/** False too if the clone is too shallow to tell. */
export async function isAncestor(root: string, earlier: string, later: string): Promise<boolean> {
  return (await git(root, ["merge-base", "--is-ancestor", "--end-of-options", earlier, later])).status === 0;
}

/** The index of what is published lies beside the project's own. */
export async function prepareOutboxCache(root: string): Promise<CacheLayout> {
  const cache = await prepareCache(root);
  return { ...cache, index: join(cache.folder, "outbox.db"), lock: join(cache.folder, "outbox.lock") };
}

async function ask(root: string, args: string[]): Promise<Buffer> {
  const { status, output, error } = await git(root, args);
  if (status === 0) return output;
  throw new WikiplaneError(
    "bad-root",
    `Git cannot read the checkout: ${error.split("\n")[0]}.`,
    "Publishing needs git.",
  );
}

/** The same for the SSH and HTTPS forms of a remote, with or without credentials. */
function addressOf(url: string): string {
  return url
    .trim()
    .replace(/^[a-z+]+:\/\//i, "")
    .replace(/^[^/]*@/, "")
    .replace(/:(?:\d+\/|\/)?/, "/")
    .replace(/(?:\.git)?\/*$/, "")
    .toLowerCase();
}

function someOf(paths: string[]): string {
  const more = paths.length - PATHS_NAMED;
  return paths.slice(0, PATHS_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
