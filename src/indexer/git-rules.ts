// What a watcher must know of git: which folders it need not watch, and which files outside them change the listing.
import { join, resolve } from "node:path";
import { folderOf, foldersAbove, nameOf } from "../model/paths.js";
import type { Config } from "../project/config.js";
import { entriesOf, git, workTreeOf } from "../project/git.js";
import { foldersUp, homeFolder } from "../project/root.js";
import { defaultExcludes, listWithGit } from "./git-listing.js";
import { IGNORE_FILE } from "./walk.js";

/** Absolute paths. */
export async function filesThatShapeListing(root: string): Promise<string[]> {
  const top = workTreeOf(root);
  const above = foldersUp(root).slice(1);
  if (top === undefined) return above.map((folder) => join(folder, ".git"));
  const lines = async (...args: string[]): Promise<string[]> =>
    (await git(root, args)).output.toString().split("\n").filter(Boolean);
  const asked = await Promise.all([
    lines("rev-parse", ...["index", "config", "info/exclude"].flatMap((name) => ["--git-path", name])),
    lines("config", "--path", "core.excludesFile"),
  ]);
  const home = homeFolder() ?? "";
  const userFolder = join(process.env.XDG_CONFIG_HOME || join(home, ".config"), "git");
  return [
    ...asked.flat().map((path) => resolve(root, path)),
    ...[join(home, ".gitconfig"), join(userFolder, "config"), join(userFolder, "ignore")],
    ...above.filter((folder) => folder.length >= top.length).map((folder) => join(folder, IGNORE_FILE)),
  ];
}

/** Tells the folders in which no file can come to be listed. Undefined if git is not in charge of the listing. */
export async function ignoredFolderTest(
  root: string,
  config: Config,
): Promise<((folder: string) => boolean) | undefined> {
  const listing = await listWithGit(root, config);
  if (!listing) return undefined;
  const inUse = new Set(
    [...new Set(entriesOf(listing).map(folderOf))].flatMap((folder) => [folder, ...foldersAbove(folder)]),
  );
  // This also names folders whose present files all happen to be ignored, so git is asked about each again.
  const others = await git(root, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  const suspects = entriesOf(others.output)
    .filter((entry) => entry.endsWith("/"))
    .map((entry) => `${entry.slice(0, -1)}\0`);
  const ignored = new Set(entriesOf((await git(root, ["check-ignore", "-z", "--stdin"], suspects.join(""))).output));
  const defaults = new Set(defaultExcludes(config));
  return (folder) => !inUse.has(folder) && (ignored.has(folder) || defaults.has(`${nameOf(folder)}/`));
}
