import type { Workspace } from "../../../operations/workspace.js";
import { defineTool, optionalFlag } from "../tool.js";

export const compileWikiTool = defineTool(
  "compile_wiki",
  "Have the configured model compile new and changed sources into cited pages. It costs money: dryRun gives the calls and tokens first. A run that fails or is cancelled resumes without paying again.",
  { dryRun: optionalFlag },
  async (workspace: Workspace, { dryRun }, { signal, onProgress }) => {
    const { compileWiki } = await import("../../../operations/wiki/compile.js");
    return compileWiki(workspace, {
      dryRun,
      signal,
      onProgress: ({ phase, done, total }) => onProgress?.({ done, total, message: phase }),
    });
  },
  { writes: true, reachesOut: true, isLong: true },
);
