import { compileSource } from "../../author/reference/compile.js";
import { WikiplaneError } from "../../model/errors.js";
import type { CompileResult } from "../../model/notes.js";
import { projectOf } from "../authoring.js";
import type { Workspace } from "../workspace.js";

export interface CompileInput {
  /** An OpenAPI file, a Markdown file or a folder of them, anywhere. */
  source: string;
  /** Removes the pages that this source once gave and no longer does. */
  prune?: boolean;
  /** Rewrites compiled pages that were edited by hand. Approved notes are still kept. */
  force?: boolean;
}

/** Writes reference pages from a source, with no model. */
export async function compile(workspace: Workspace, { source, ...options }: CompileInput): Promise<CompileResult> {
  if (typeof source !== "string" || source.trim() === "" || source.includes("\0")) {
    throw new WikiplaneError(
      "usage",
      "The source is empty.",
      "Give a spec or a folder of Markdown: `wikiplane compile <source>`. With no argument, `wikiplane compile` uses a model.",
    );
  }
  return compileSource(projectOf(workspace), source, options);
}
