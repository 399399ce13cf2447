// Git hooks that update the index in the background. They only save the next read some work.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { isInside } from "../project/files.js";
import { git } from "../project/git.js";
import { shellWord } from "../text/shell.js";
import { commentMarkers, putBlock, removeBlock } from "./edits/block.js";
import { followLinks } from "./edits/draft.js";
import type { Piece } from "./edits/piece.js";
import { Refusal } from "./edits/refusal.js";
import { localScript, MACHINE_LAUNCHER } from "./launch.js";

const HOOKS = ["post-commit", "post-merge", "post-checkout"];
const NEW_SCRIPT = "#!/bin/sh\n";
const SHELL_SHEBANG = /^#!.*[/ ](?:ba|da|z|k|a)?sh\b/;
const BY_HAND = "run `wikiplane upsert --changed --quiet`";

interface Repository {
  top: string;
  gitFolder: string;
  /** Where hooks are written. */
  folder: string;
  /** Husky runs these scripts itself, so they need not be executable. */
  isHusky: boolean;
}

/** `obstacle` says why none should be added. Any that are there can still be removed. */
export async function gitHooks(root: string): Promise<{ pieces: Piece[]; obstacle?: string }> {
  const repository = await repositoryOf(root);
  if (!repository) return { pieces: [], obstacle: "This is not a git work tree, so there are no git hooks." };
  const { top, gitFolder, folder } = repository;
  const instead = `To update the index early, ${BY_HAND} from ${HOOKS.join(", ")} there.`;
  if (!isInside(top, folder) && !isInside(gitFolder, folder))
    return {
      pieces: [],
      obstacle: `core.hooksPath is ${folder}, outside this repository, so it is left alone. ${instead}`,
    };
  const pieces = HOOKS.map((name) => hookPiece(root, repository, name));
  return usesLefthook(top)
    ? { pieces, obstacle: `lefthook rewrites the git hooks from its config, so they are left alone. ${instead}` }
    : { pieces };
}

async function repositoryOf(root: string): Promise<Repository | undefined> {
  const { status, output } = await git(root, [
    "rev-parse",
    "--show-toplevel",
    "--git-common-dir",
    "--git-path",
    "hooks",
  ]);
  const [top, gitFolder, hooks] = output
    .toString()
    .trimEnd()
    .split("\n")
    .map((path) => followLinks(resolve(root, path)));
  if (status !== 0 || !top || !gitFolder || !hooks) return undefined;
  // Husky rewrites its "_" folder at every install, and calls the scripts beside it.
  const isHusky = basename(hooks) === "_" && (basename(dirname(hooks)) === ".husky" || existsSync(join(hooks, "h")));
  return { top, gitFolder, folder: isHusky ? dirname(hooks) : hooks, isHusky };
}

function usesLefthook(top: string): boolean {
  return [top, join(top, ".config")]
    .filter((folder) => statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    .some((folder) => readdirSync(folder).some((name) => /^\.?lefthook\.(?:ya?ml|toml|jsonc?)$/.test(name)));
}

function hookPiece(root: string, { top, gitFolder, folder, isHusky }: Repository, name: string): Piece {
  const path = join(folder, name);
  const project = relative(top, root).replaceAll(sep, "/");
  const markers = commentMarkers(project === "" ? undefined : `wikiplane ${JSON.stringify(project)}`);
  return {
    kind: "git-hook",
    path,
    within: [folder, gitFolder, top],
    isProgram: true,
    add(existing) {
      const text = existing ?? NEW_SCRIPT;
      if (text.startsWith("#!") && !SHELL_SHEBANG.test(text))
        throw new Refusal("skipped", `It is not a shell script. To update the index early, ${BY_HAND} from it.`);
      const mode = statSync(path, { throwIfNoEntry: false })?.mode ?? 0o755;
      if (!isHusky && process.platform !== "win32" && (mode & 0o100) === 0)
        throw new Refusal("skipped", "It is not executable, so git does not run it, and that may be on purpose.");
      const body = script(root, project, isInside(gitFolder, followLinks(path)));
      // On top, because the user's script may end in `exit` or `exec`, and its exit status must stay its own.
      return putBlock(text, markers, body, text.startsWith("#!") ? text.indexOf("\n") + 1 || undefined : 0);
    },
    remove(text) {
      const rest = removeBlock(text, markers);
      return rest === NEW_SCRIPT && rest !== text ? undefined : rest;
    },
  };
}

/** Git starts a hook at the top of whichever work tree acted, so the project is named from there. */
function script(root: string, project: string, isPrivate: boolean): string {
  const local = localScript(root);
  // A graphical git client may have neither us nor Node on its PATH, but a committed file cannot say where they are.
  const launchers = [local ? ["node", local] : ["wikiplane"], ...(isPrivate ? [MACHINE_LAUNCHER] : [])];
  const attempts = launchers.map((words) => `${words.map(shellWord).join(" ")} upsert --changed --quiet --root .`);
  return [
    "# Updates the index in the background, except at each step of a rebase.",
    // The outer subshell keeps a `wait` in the user's script from waiting for us.
    "( (",
    '  [ ! -d "$(git rev-parse --git-path rebase-merge)" ] || exit 0',
    ...(project === "" ? [] : [`  cd ${shellWord(`./${project}`)} || exit 0`]),
    `  ${attempts.join(" ||\n    ")}`,
    ") </dev/null >/dev/null 2>&1 & )",
  ].join("\n");
}
