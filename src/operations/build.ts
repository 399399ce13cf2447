import { WikiplaneError } from "../model/errors.js";
import type { BuildResult, UpsertResult } from "../model/results.js";
import { toProjectPath } from "../project/files.js";
import { sweepTemporaries, temporaryFolder } from "../project/temporary-files.js";
import { hasCompiledWiki, wikiLayout } from "../project/wiki-folders.js";
import { plural } from "../text/lines.js";
import { someText } from "./input.js";
import { statsOf } from "./status.js";
import type { Workspace } from "./workspace.js";

/** A hook must not hold up a commit, and the next read catches up anyway. */
const UPSERT_WAIT_MS = 3000;

export interface BuildInput {
  /** Read every file again, whether or not it has changed. */
  force?: boolean;
  /** Saved in the project's config, unless the index is in memory. */
  name?: string;
}

export async function build(workspace: Workspace, { force, name }: BuildInput = {}): Promise<BuildResult> {
  const config = workspace.config();
  const { writerWaitSeconds, name: oldName } = config;
  if (name !== undefined && someText("name", name) !== oldName && !workspace.isInMemory) {
    (await import("../project/save-setting.js")).saveSetting(workspace.root, "name", name.trim());
  }
  if (!workspace.isInMemory)
    for (const folder of [workspace.root, temporaryFolder(workspace.root)]) sweepTemporaries(folder);
  if (!workspace.isInMemory && hasCompiledWiki(workspace.root, config)) {
    const { adoptCitations, settleWiki } = await import("./wiki/status.js");
    await settleWiki(workspace);
    const count = await adoptCitations(workspace);
    if (count > 0)
      workspace.notify(
        `Recorded the cited text of ${plural(count, "wiki page")} in ${wikiLayout(workspace.root, config).baselines}/. Commit that folder.`,
      );
  }
  return workspace.read(
    async ({ plane, refresh }) => {
      if (refresh.staleCount > 0) {
        throw new WikiplaneError(
          "busy",
          `Another process has been writing the index for ${writerWaitSeconds} s.`,
          "Try again when it has finished.",
        );
      }
      const files = await plane.filesUnder("");
      const { pages, edges, symbols } = await statsOf(plane, files);
      const [ingested, removed] = [refresh.ingested.length, refresh.removed.length];
      return {
        ingested,
        unchanged: files.length - ingested,
        removed,
        skipped: (await plane.skipped()).length,
        pages,
        edges,
        symbols,
      };
    },
    { force, isQuietWhenStale: true },
  );
}

export interface UpsertInput {
  /** Files or folders to read again even if their size and times are unchanged. */
  paths?: string[];
  /** The same for the files of the last commit. */
  changed?: boolean;
}

/** Brings the whole index up to date, as every read does, without waiting long for another writer. */
export async function upsert(workspace: Workspace, { paths = [], changed }: UpsertInput = {}): Promise<UpsertResult> {
  const recheck = paths.map((path) => toProjectPath(workspace.root, path));
  const committed = changed ? await (await import("../project/git-changes.js")).filesOfLastCommit(workspace.root) : [];
  try {
    return await workspace.read(
      async ({ refresh: { ingested, removed, staleCount } }) => ({ ingested, removed, deferred: staleCount > 0 }),
      { waitMs: UPSERT_WAIT_MS, recheck: recheck.concat(committed), isQuietWhenStale: true },
    );
  } catch (error) {
    if (error instanceof WikiplaneError && error.code === "busy") return { ingested: [], removed: [], deferred: true };
    throw error;
  }
}
