import { overviewPage } from "../../agents/overview/page.js";
import type { Edit, InstallResult } from "../../agents/results.js";
import { writeReferencePage } from "../../author/reference/write-page.js";
import { WikiplaneError } from "../../model/errors.js";
import { build } from "../build.js";
import type { Workspace } from "../workspace.js";
import { prepareProject } from "./install.js";

/** Sets a project up: its folder, the server for Claude Code and Cursor, a first build and an overview page. */
export async function init(workspace: Workspace): Promise<InstallResult> {
  // A broken config stops the build, so it is reported before anything is written.
  workspace.config();
  const result = await prepareProject(workspace.root);
  const built = await build(workspace);
  return { ...result, edits: [...result.edits, await writeOverview(workspace)], build: built };
}

async function writeOverview(workspace: Workspace): Promise<Edit> {
  const draft = await workspace.read(({ plane, config }) => overviewPage(plane, config));
  try {
    const { path, outcome } = await writeReferencePage(workspace.root, workspace.config(), draft);
    if (outcome !== "kept") return { kind: "overview", path, action: outcome };
    return { kind: "overview", path, action: "skipped", detail: "It holds your own words, which stay." };
  } catch (error) {
    if (!(error instanceof WikiplaneError)) throw error;
    return { kind: "overview", path: draft.id, action: "failed", detail: error.message };
  }
}
