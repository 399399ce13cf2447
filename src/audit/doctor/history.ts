// What git remembers of the project: each file's changes, newest first, with the uncommitted ones in front.
import { cached, groupBy } from "../../model/collections.js";
import { entriesOf, git } from "../../project/git.js";
import { readBlobs } from "../../project/git-changes.js";
import { decodeText } from "../../text/decode.js";
import { PathSet, type Tree } from "./tree.js";

const MAX_COMMITS = 3000;
const MAX_VERSIONS = 300;
const MAX_UNTRACKED = 500;
const RAW_DIFF = ["-z", "--raw", "--no-abbrev", "--relative", "--no-ext-diff", "--no-textconv", "--no-color"];
/** A partial clone would otherwise fetch the blobs that it lacks. */
const OFFLINE = ["-c", "protocol.allow=never"];

export interface Change {
  path: string;
  /** How many commits ago; 0 is the working tree. */
  age: number;
  commit: string | undefined;
  /** The blob that it replaced; none for a new file. */
  before: string | undefined;
  isDeletion: boolean;
}

export interface Move {
  to: string;
  /** How alike the two files are, in percent. */
  similarity: number;
}

interface RawEntry {
  commit: string | undefined;
  age: number;
  before: string | undefined;
  status: string;
  path: string;
  newPath: string;
}

export class History {
  readonly changes: Change[];
  /** The files that were deleted at some time, and their folders. */
  readonly deleted: PathSet;

  /** Whether there were commits before the latest, even if a shallow clone lacks them. */
  readonly hasPast: boolean;
  private readonly tree: Tree;
  private readonly byPath: Map<string, Change[]>;
  private readonly moves = new Map<string | undefined, Promise<Map<string, Move>>>();
  private readonly versions = new Map<string, Promise<{ change: Change; text: string }[]>>();

  private constructor(tree: Tree, changes: Change[], isShallow: boolean) {
    this.hasPast = isShallow || (changes.at(-1)?.age ?? 0) > 1;
    this.tree = tree;
    this.changes = changes;
    this.byPath = groupBy(changes, (change) => change.path);
    this.deleted = new PathSet(changes.flatMap(({ path, isDeletion }) => (isDeletion ? path : [])));
  }

  static async read(tree: Tree): Promise<History> {
    if (!tree.isInGit) return new History(tree, [], false);
    const shallow = git(tree.root, ["rev-parse", "--is-shallow-repository"]);
    const log = ["log", "--first-parent", "-m", "--root", `-${MAX_COMMITS}`, "--no-show-signature", "--format=%H"];
    const entries = await Promise.all(
      [["diff"], log].map((command) => rawDiff(tree, [...command, "--no-renames", "HEAD"])),
    );
    const changes = entries
      .flat()
      .map(({ path, age, commit, before, status }) => ({ path, age, commit, before, isDeletion: status === "D" }));
    return new History(tree, changes, (await shallow).output.includes("true"));
  }

  /** The latest deletion of a file, or of a file in a folder. */
  deletionOf(path: string): Change | undefined {
    return this.deleted.files.has(path)
      ? this.byPath.get(path)?.find((change) => change.isDeletion)
      : this.changes.find((change) => change.isDeletion && change.path.startsWith(`${path}/`));
  }

  /** The first deletion of a file after a moment. */
  deletionSince(path: string, age: number): Change | undefined {
    return this.byPath.get(path)?.findLast((change) => change.isDeletion && change.age < age);
  }

  /** Whether a file was edited after a change. */
  isEditedSince(path: string, { age }: Change): boolean {
    return this.byPath.get(path)?.some((change) => change.age < age) ?? false;
  }

  /** A file's earlier texts, newest first, each with the change that replaced it. */
  versionsOf(path: string): Promise<{ change: Change; text: string }[]> {
    return cached(this.versions, path, async () => {
      const changes = (this.byPath.get(path) ?? []).slice(0, MAX_VERSIONS);
      const blobs = await this.blobs(changes);
      return changes.map((change) => ({
        change,
        text: decodeText(blobs.get(change.before ?? "") ?? Buffer.of()) ?? "",
      }));
    });
  }

  /** The contents that some changes replaced, by blob. */
  blobs(changes: Change[]): Promise<Map<string, Buffer>> {
    const names = changes.flatMap(({ before }) => before ?? []);
    return names.length === 0
      ? Promise.resolve(new Map())
      : readBlobs(this.tree.root, names, this.tree.config.maxFileKb * 1024);
  }

  /** How many commits ago a file came to hold some words. */
  async ageOfWords(path: string, words: string): Promise<number> {
    const versions = await this.versionsOf(path);
    const without = versions.find(({ text }) => !text.includes(words));
    if (without) return without.change.age;
    // A file that git has no change of is either new or older than all that was read.
    const oldest = this.changes.at(-1)?.age ?? 0;
    return this.byPath.has(path) || oldest >= MAX_COMMITS ? oldest + 1 : 0;
  }

  /** The renames in a commit or in the working tree, by old path. */
  movesIn(commit: string | undefined): Promise<Map<string, Move>> {
    return cached(this.moves, commit, async () => {
      const entries = await rawDiff(this.tree, [
        "diff",
        "-M",
        "-l2000",
        ...(commit ? [`${commit}^`, commit] : ["HEAD"]),
      ]);
      const moves = new Map<string, Move>();
      const untracked = commit ? undefined : await this.untrackedByBlob();
      const copies = groupBy(entries, (entry) => entry.before);
      for (const { status, path, newPath, before } of entries) {
        const twins = (status === "D" && untracked?.get(before)) || [];
        // Among files with the same content, such as empty ones, any pairing is a guess.
        const isGuess = twins.length > 1 || (copies.get(before)?.length ?? 0) > 1;
        const to = status.startsWith("R") ? newPath : twins[0];
        if (to !== undefined) moves.set(path, { to, similarity: isGuess ? 0 : Number(status.slice(1) || 100) });
      }
      return moves;
    });
  }

  /** Git sees a file that was moved without `git mv` as one deleted and one untracked. */
  private async untrackedByBlob(): Promise<Map<string | undefined, string[]>> {
    const { root, files } = this.tree;
    const paths = entriesOf((await git(root, ["ls-files", "-z", "--others", "--exclude-standard"])).output)
      .filter((path) => files.has(path) && this.tree.realPath(path) === path)
      .slice(0, MAX_UNTRACKED);
    const blobs = (await git(root, ["hash-object", "--no-filters", "--", ...paths])).output.toString().split("\n");
    return groupBy(paths, (path) => blobs[paths.indexOf(path)]);
  }
}

/** Words for when a change was made, to follow a verb. */
export function whenOf({ commit }: Change): string {
  return commit ? `in ${commit.slice(0, 7)}` : "since the last commit";
}

async function rawDiff({ root }: Tree, command: string[]): Promise<RawEntry[]> {
  const [name = "", ...rest] = command;
  const fields = entriesOf((await git(root, [...OFFLINE, name, ...RAW_DIFF, ...rest, "--"])).output).reverse();
  const entries: RawEntry[] = [];
  let commit: string | undefined;
  let age = 0;
  for (let field = fields.pop()?.trim(); field !== undefined; field = fields.pop()?.trim()) {
    if (!field.startsWith(":")) {
      commit = field;
      age++;
      continue;
    }
    const [mode = "", , before, , status = ""] = field.split(" ");
    const path = fields.pop() ?? "";
    const newPath = /^[RC]/.test(status) ? (fields.pop() ?? "") : path;
    entries.push({ commit, age, before: mode.startsWith(":100") ? before : undefined, status, path, newPath });
  }
  return entries;
}
