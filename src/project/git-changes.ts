// What git says has changed.
import { WikiplaneError } from "../model/errors.js";
import { entriesOf, git, workTreeOf } from "./git.js";

const NO_OBJECT = /^0+$/;
const REGULAR_FILE = /^100/;

export interface Version {
  path: string;
  /** The blob that holds it. Undefined means the file on disk. */
  blob: string | undefined;
}

export interface FileChange {
  before: Version | undefined;
  after: Version | undefined;
}

/** Merges and the first commit included. Empty where there is no commit. */
export async function filesOfLastCommit(root: string): Promise<string[]> {
  if (!workTreeOf(root)) return [];
  return entriesOf(
    (await git(root, ["diff-tree", "-z", "-r", "-m", "--root", "--relative", "--name-only", "--no-commit-id", "HEAD"]))
      .output,
  );
}

/** The files below the root that differ: in a range, in the staging area, or in the working tree with its new files. */
export async function changedFiles(root: string, range: string | undefined, isStaged: boolean): Promise<FileChange[]> {
  if (!workTreeOf(root))
    throw new WikiplaneError("bad-range", "The project is not in a git repository.", "Changes are read from git.");
  if (range !== undefined && (range.startsWith("-") || (isStaged && range.includes("..")))) {
    throw new WikiplaneError(
      "usage",
      `"${range}" cannot be used here.`,
      "Give a commit or a range; with staged changes, only one commit.",
    );
  }
  const hasCommit = range !== undefined || (await git(root, ["rev-parse", "-q", "--verify", "HEAD"])).status === 0;
  const base =
    range ??
    (hasCommit ? "HEAD" : (await git(root, ["hash-object", "-t", "tree", "--stdin"], "")).output.toString().trim());
  const options = [
    "-z",
    "--raw",
    "--no-abbrev",
    "-M",
    "--relative",
    "--no-ext-diff",
    "--ignore-submodules",
    ...(isStaged ? ["--cached"] : []),
  ];
  const diff = await git(root, ["diff", ...options, base, "--"]);
  if (diff.status === undefined)
    throw new WikiplaneError("bad-range", "git could not be started.", "Install it, or add it to PATH.");
  if (diff.status !== 0) {
    const cause = diff.error.split("\n")[0]?.replace(/^fatal: /, "");
    throw new WikiplaneError(
      "bad-range",
      `git does not know the range "${base}" (${cause}).`,
      "Try HEAD~1, main...HEAD or two commits joined by `..`.",
    );
  }

  const changes: FileChange[] = [];
  const entries = entriesOf(diff.output).reverse();
  for (let header = entries.pop(); header !== undefined; header = entries.pop()) {
    const [oldMode = "", newMode = "", oldBlob = "", newBlob = "", status = ""] = header.slice(1).split(" ");
    const path = entries.pop() ?? "";
    const newPath = /^[RC]/.test(status) ? (entries.pop() ?? "") : path;
    changes.push({ before: toVersion(path, oldMode, oldBlob), after: toVersion(newPath, newMode, newBlob) });
  }
  if (isStaged || /\.\.|\^[!-]/.test(base)) return changes;
  const untracked = entriesOf((await git(root, ["ls-files", "-z", "--others", "--exclude-standard"])).output);
  return changes.concat(untracked.map((path) => ({ before: undefined, after: { path, blob: undefined } })));
}

function toVersion(path: string, mode: string, blob: string): Version | undefined {
  return REGULAR_FILE.test(mode) ? { path, blob: NO_OBJECT.test(blob) ? undefined : blob } : undefined;
}

/** The content of each blob that is at most `maxBytes` long. */
export async function readBlobs(root: string, blobs: string[], maxBytes: number): Promise<Map<string, Buffer>> {
  const ask = (mode: string, names: string[]): Promise<Buffer> =>
    git(root, ["cat-file", mode], names.map((name) => `${name}\n`).join("")).then((result) => result.output);
  const sizes = (await ask("--batch-check", [...new Set(blobs)]))
    .toString()
    .split("\n")
    .map((line) => line.split(" "));
  const wanted = sizes.flatMap(([name = "", type, size]) =>
    type === "blob" && Number(size) <= maxBytes ? [{ name, size: Number(size) }] : [],
  );
  const output = await ask(
    "--batch",
    wanted.map(({ name }) => name),
  );
  let at = 0;
  return new Map(
    wanted.map(({ name, size }) => {
      const start = output.indexOf(10, at) + 1;
      at = start + size + 1;
      return [name, output.subarray(start, start + size)];
    }),
  );
}
