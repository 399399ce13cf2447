// Compiles again whenever the sources, or the files named by `from`, have changed and come to rest.
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isWikiOwn } from "../../author/compile/code-topics.js";
import { listSourceIds } from "../../author/wiki/sources.js";
import { openWiki } from "../../author/wiki/wiki.js";
import { isSetupFault } from "../../llm/chat.js";
import type { WikiCompileResult } from "../../model/compile.js";
import { WikiplaneError } from "../../model/errors.js";
import { toProjectPath } from "../../project/files.js";
import { projectOf } from "../authoring.js";
import type { Workspace } from "../workspace.js";
import { type CompileWikiInput, compileWiki } from "./compile.js";

/** Asking twice a second works on every system, and also for a folder that does not exist yet. */
const POLL_MS = 500;
/** Faults that an edit of the project's files, or a little time, can mend. */
const PASSING = ["provider", "busy", "bad-config", "bad-source", "not-found"];

export interface WatchInput extends CompileWikiInput {
  /** Ends the watch. */
  signal: AbortSignal;
  onResult(result: WikiCompileResult): void;
}

export async function watchAndCompile(workspace: Workspace, input: WatchInput): Promise<void> {
  const { signal, from } = input;
  let compiled: string | undefined;
  let previous: string | undefined;
  while (!signal.aborted) {
    const isFirst = compiled === undefined;
    const stamp = await stampOf(workspace, from).catch((error: unknown) => {
      if (isFirst || !(error instanceof WikiplaneError)) throw error;
      return error.message;
    });
    if (isFirst || (stamp === previous && stamp !== compiled)) {
      compiled = stamp;
      try {
        const result = await compileWiki(workspace, input);
        input.onResult(result);
        // Another writer held the lock, so nothing was looked at.
        if (result.errors.length > 0 && result.compiled + result.skipped + result.pending.length === 0)
          compiled = "locked";
      } catch (error) {
        if (signal.aborted) return;
        const isPassing = error instanceof WikiplaneError && PASSING.includes(error.code);
        if (!isPassing || (isFirst && (error.code !== "provider" || isSetupFault(error)))) throw error;
        workspace.notify(error.message);
      }
    }
    previous = stamp;
    await sleep(POLL_MS, undefined, { signal }).catch(() => {});
  }
}

/** It differs whenever there may be something to compile. */
async function stampOf(workspace: Workspace, from: string[] | undefined): Promise<string> {
  const wiki = openWiki(projectOf(workspace));
  const { root, layout } = wiki;
  if (from) {
    const paths = from.map((path) => toProjectPath(root, path));
    const files = await workspace.read(async ({ plane }) => [
      ...(await plane.files(paths)),
      ...(await Promise.all(paths.map((path) => plane.filesUnder(path)))).flat(),
    ]);
    return files.flatMap(({ path, contentHash }) => (isWikiOwn(wiki, path) ? [] : `${path} ${contentHash}`)).join("\n");
  }
  const paths = [...listSourceIds(wiki).map((id) => `${layout.sources}/${id}`), ...layout.schemaFiles];
  const stamps = paths.map((path) => {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    return `${path} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
  });
  return stamps.join("\n");
}
