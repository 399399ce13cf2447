import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../project/config.js";
import { entriesOf, git, workTreeOf } from "../project/git.js";
import { listWikiFiles } from "./wiki-files.js";

/** Installed packages and tools' caches. They are left out unless git tracks them or `exclude` takes them back with `!`. */
const DEFAULT_EXCLUDES = [
  "node_modules",
  "bower_components",
  "__pycache__",
  ".venv",
  ".tox",
  ".mypy_cache",
  ".pytest_cache",
  ".ruff_cache",
  ".gradle",
  ".obsidian",
  ".trash",
  ".hg",
  ".svn",
  ".parrot",
  ".codegraph",
].map((folder) => `${folder}/`);

export function defaultExcludes({ exclude }: Config): string[] {
  const kept = new Set(
    exclude.filter((pattern) => pattern.startsWith("!")).map((pattern) => `${pattern.replace(/^!|\/$/g, "")}/`),
  );
  return DEFAULT_EXCLUDES.filter((pattern) => !kept.has(pattern));
}

/**
 * What git tracks or would offer to add, checked-out submodules included, and the wiki's own files, as NUL-terminated paths.
 * Undefined where git cannot say: outside a work tree, without git, or in a folder that git ignores as a whole.
 */
export async function listWithGit(root: string, config: Config): Promise<Buffer | undefined> {
  const asked = askGit(root, config);
  const ours = listWikiFiles(root, config).files;
  const listing = await asked;
  return listing && ours.length > 0 ? Buffer.concat([listing, Buffer.from(`${ours.join("\0")}\0`)]) : listing;
}

async function askGit(root: string, config: Config): Promise<Buffer | undefined> {
  const top = workTreeOf(root);
  if (top === undefined) return undefined;
  const excludes = defaultExcludes(config).map((pattern) => `--exclude=${pattern}`);
  const { status, output } = await git(root, [
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
    ...excludes,
  ]);
  if (status !== 0 || (top !== root && (output.length === 0 || output.toString("utf8", 0, 3) === "./\0")))
    return undefined;
  if (!existsSync(join(top, ".gitmodules"))) return output;

  const staged = entriesOf((await git(root, ["ls-files", "-z", "--stage"])).output);
  const submodules = staged
    .filter((entry) => entry.startsWith("160000 "))
    .map((entry) => entry.slice(entry.indexOf("\t") + 1));
  const paths = entriesOf(output).filter((path) => !submodules.includes(path));
  const inner = await Promise.all(
    submodules.map(async (folder) => {
      const listing = existsSync(join(root, folder, ".git")) ? await askGit(join(root, folder), config) : undefined;
      return listing ? entriesOf(listing).map((path) => `${folder}/${path}`) : [folder];
    }),
  );
  return Buffer.from(
    paths
      .concat(inner.flat())
      .map((path) => `${path}\0`)
      .join(""),
  );
}
