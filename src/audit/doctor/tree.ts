// The project's files as they are now.
import { existsSync, realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { listWithGit } from "../../indexer/git-listing.js";
import { readBytes } from "../../indexer/read-source.js";
import { checkFileCount, IGNORE_FILE, patternMatcher, walk } from "../../indexer/walk.js";
import { groupBy } from "../../model/collections.js";
import { folderOf, foldersAbove, joinPath, nameOf } from "../../model/paths.js";
import type { Config } from "../../project/config.js";
import { isInside } from "../../project/files.js";
import { entriesOf, git, workTreeOf } from "../../project/git.js";
import { decodeText } from "../../text/decode.js";
import { looseSpelling } from "./spelling.js";

/** Files and the folders that hold them, found by how their paths end. */
export class PathSet {
  readonly files: ReadonlySet<string>;
  readonly folders = new Set<string>();
  private readonly byName: Map<string, string[]>;

  constructor(files: Iterable<string>) {
    this.files = new Set(files);
    for (const file of this.files) {
      for (let folder = folderOf(file); folder !== "" && !this.folders.has(folder); folder = folderOf(folder))
        this.folders.add(folder);
    }
    this.byName = groupBy([...this.files, ...this.folders], (path) => looseSpelling(nameOf(path)));
  }

  has(path: string): boolean {
    return this.files.has(path) || this.folders.has(path);
  }

  /** Those whose last part is this name, in any letter case and punctuation. */
  namedLike(name: string): string[] {
    return this.byName.get(looseSpelling(name)) ?? [];
  }

  endingIn(tail: string): string[] {
    return this.namedLike(nameOf(tail)).filter((path) => endsIn(path, tail));
  }
}

function endsIn(path: string, tail: string): boolean {
  return path === tail || path.endsWith(`/${tail}`);
}

export class Tree extends PathSet {
  readonly root: string;
  readonly config: Config;
  /** Whether git answers for this folder. */
  readonly isInGit: boolean;
  /** The folders above the root, as far as its repository goes: "..", "../.." and so on. */
  readonly outerFolders: string[];

  private constructor(root: string, config: Config, files: string[], isInGit: boolean) {
    super(files);
    this.root = root;
    this.config = config;
    this.isInGit = isInGit;
    const wayUp = relative(root, workTreeOf(root) ?? root).replaceAll("\\", "/");
    this.outerFolders = foldersAbove(`${wayUp}/.`).filter(Boolean).reverse();
  }

  static async read(root: string, config: Config): Promise<Tree> {
    const [listing, deleted] = await Promise.all([
      listWithGit(root, config),
      git(root, ["ls-files", "-z", "--deleted"]),
    ]);
    if (!listing) return new Tree(root, config, walk(root, { ...config, exclude: [] }).files, false);
    const gone = new Set(entriesOf(deleted.output));
    const files = entriesOf(listing).flatMap((path) => (gone.has(path) ? [] : path.replace(/\/$/, "")));
    checkFileCount(files.length, config);
    return new Tree(root, config, files, true);
  }

  /** Also asks the disk, for what is ignored or behind a link. A wrong letter case fails on every system. */
  exists(path: string): boolean {
    if (this.has(path)) return true;
    const lower = path.toLowerCase();
    return (
      !this.namedLike(nameOf(path)).some((other) => other.toLowerCase() === lower) && existsSync(join(this.root, path))
    );
  }

  /** Whether a path lies in a submodule or a nested repository, whose files are not listed. */
  isUnlisted(path: string): boolean {
    return foldersAbove(path).some((folder) => this.files.has(folder) && this.isEmptyOrRepository(folder));
  }

  private isEmptyOrRepository(folder: string): boolean {
    const read = readBytes(this.root, folder, 0);
    return read.kind === "skipped" && read.reason === "nested-repository";
  }

  /** Where a path leads after all links, unless that is nowhere or out of the project. */
  realPath(path: string): string | undefined {
    if (!existsSync(join(this.root, path))) return undefined;
    const real = realpathSync.native(join(this.root, path));
    return isInside(this.root, real) ? relative(this.root, real).replaceAll("\\", "/") : undefined;
  }

  text(path: string): string | undefined {
    const read = readBytes(this.root, path, this.config.maxFileKb * 1024);
    return read.kind === "read" ? decodeText(read.bytes) : undefined;
  }

  /** Those of the paths that git would ignore, as a file or as a folder. */
  async ignored(paths: string[]): Promise<Set<string>> {
    // One path that is outside, behind a link or in a submodule would make git refuse them all.
    const asked = paths.filter(
      (path) => /^(?!\.\.(?:\/|$)|:)./.test(path) && !foldersAbove(path).some((folder) => this.isOpaque(folder)),
    );
    const forms = asked.flatMap((path) => (this.isOpaque(path) ? [] : [path, `${path}/`]));
    if (!this.isInGit || forms.length === 0) return new Set(asked.filter((path) => this.isInIgnoreFile(path)));
    const { output } = await git(this.root, ["check-ignore", "-z", "--no-index", "--stdin"], `${forms.join("\0")}\0`);
    return new Set(entriesOf(output).map((path) => path.replace(/\/$/, "")));
  }

  private isOpaque(folder: string): boolean {
    if (folder === "" || this.folders.has(folder)) return false;
    return this.files.has(folder) || (existsSync(join(this.root, folder)) && this.realPath(folder) !== folder);
  }

  private isInIgnoreFile(path: string): boolean {
    return foldersAbove(path).some((folder) => {
      const file = joinPath(folder, IGNORE_FILE);
      if (!this.files.has(file)) return false;
      const matcher = patternMatcher(this.text(file) ?? "");
      const inner = path.slice(folder === "" ? 0 : folder.length + 1);
      return matcher.ignores(inner) || matcher.ignores(`${inner}/`);
    });
  }
}
