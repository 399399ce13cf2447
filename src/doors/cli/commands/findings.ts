// The flags, formats and exit code of every command that reports findings.
import { relative } from "node:path";
import type { Report } from "../../../audit/findings.js";
import { WikiplaneError } from "../../../model/errors.js";
import { oneOf } from "../../../operations/input.js";
import type { WorkspaceOptions } from "../../../operations/workspace.js";
import { workTreeOf } from "../../../project/git.js";
import { findRoot } from "../../../project/root.js";
import { renderAnnotations, renderFindings, renderSarif } from "../../text/findings.js";
import { type Arguments, type Flag, JSON_FLAG, type Outcome } from "../command.js";

const FORMATS = {
  text: renderFindings,
  json: (report: Report): string => JSON.stringify(report, null, 2),
  sarif: renderSarif,
  github: renderAnnotations,
};

export const FINDING_FLAGS: Record<string, Flag> = {
  fix: { help: "Apply the suggestions that are certain" },
  strict: { help: "Exit 1 for warnings too" },
  format: { value: "name", choices: Object.keys(FORMATS), help: "text (the default), json, sarif or github" },
  ...JSON_FLAG,
};

/** The project to check, which is named as `[dir]` or with `--root`. */
export function checkedRoot(args: Arguments, { root }: WorkspaceOptions): string {
  const [folder] = args.positionals;
  if (folder !== undefined && root !== undefined)
    throw new WikiplaneError("usage", "The folder is given twice.", "Give either [dir] or --root.");
  return findRoot(folder ?? root);
}

/** Checks the flags at once, so that bad usage is refused before anything is fixed. */
export function presenterOf(args: Arguments): (report: Report, root: string) => Outcome {
  const names = Object.keys(FORMATS) as (keyof typeof FORMATS)[];
  const format = oneOf("format", args.text("format"), names) ?? (args.has("json") ? "json" : "text");
  if (args.has("json") && format !== "json")
    throw new WikiplaneError("usage", `--json and --format ${format} ask for different outputs.`, "Give one of them.");
  return (report, root) => ({
    text: FORMATS[format](report, relative(workTreeOf(root) ?? root, root).replaceAll("\\", "/")),
    hasFailed: report.findings.some(
      ({ severity }) => severity === "error" || (severity === "warning" && args.has("strict")),
    ),
  });
}
