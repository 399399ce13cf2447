import { WikiplaneError } from "../../../model/errors.js";
import type { CompileResult } from "../../../model/notes.js";
import { compile } from "../../../operations/reference/compile.js";
import { plural } from "../../../text/lines.js";
import { printable, shortList } from "../../text/budget.js";
import { type Arguments, type Command, type Flag, JSON_FLAG, QUIET_FLAG } from "../command.js";
import { tellFirst } from "./long-runs.js";
import { MODEL_FLAGS } from "./model-flags.js";
import { withWorkspace } from "./with-workspace.js";

const TOKENS_PER_LIST = 80;
const WITHOUT_MODEL: Record<string, Flag> = {
  prune: { help: "With a source: remove the pages that it once gave and no longer does" },
  force: { help: "With a source: rewrite pages that were edited by hand; approved notes are still kept" },
};
const WITH_MODEL: Record<string, Flag> = {
  from: { value: "path...", repeats: true, help: "Write pages about these files and folders of the project instead" },
  "dry-run": { help: "Say how many calls and tokens it would take; needs no key" },
  review: { help: "Send every page to the review queue" },
  lang: { value: "name", help: "The language to write in" },
  instructions: { value: "file", help: "Your own rules for the model (at most 64 KiB)" },
  "no-sources-section": { help: "No list of sources at the end of each page" },
  "forget-style": { help: "Drop the last run's --lang, --instructions and --no-sources-section, which otherwise stay" },
  "no-pages-limit": { help: "Accepted for llmwiki's scripts; there is no limit on pages" },
  concurrency: { value: "count", help: "Calls at a time (5, at most 50)" },
  ...MODEL_FLAGS,
  watch: { help: "Compile again after each change, until stopped" },
};

export const compileCommand: Command = {
  arguments: "[source...]",
  about:
    "Have a model compile new and changed sources into linked pages that cite their lines. It can be stopped and run again.\n" +
    "Given one source (an OpenAPI file, a Markdown file or a folder of them), make reference pages from it with no model.",
  flags: { ...WITH_MODEL, ...QUIET_FLAG, ...WITHOUT_MODEL, ...JSON_FLAG },
  examples: [
    "compile --dry-run",
    "compile",
    "compile --from src/router docs",
    "compile openapi.yaml",
    "compile ../vendor/docs --prune",
  ],
  async run(args, options) {
    const usesModel = args.positionals.length === 0 || args.has("from");
    checkFlags(args, usesModel);
    if (usesModel) return (await import("./compile-wiki.js")).runWithModel(args, options);
    const result = await withWorkspace(options, compile, {
      source: args.subject,
      prune: args.has("prune"),
      force: args.has("force"),
    });
    const warnings = [
      ...result.warnings,
      ...result.kept.map(({ id, reason }) => `${result.folder}/${id}.md is left as it is: ${reason}.`),
    ];
    tellFirst(options, "warning", warnings);
    return args.present(result, () => (args.has("quiet") ? "" : render(result)));
  },
};

function checkFlags(args: Arguments, usesModel: boolean): void {
  const refuse = (message: string, hint: string): never => {
    throw new WikiplaneError("usage", message, hint);
  };
  const stray = Object.keys(usesModel ? WITHOUT_MODEL : WITH_MODEL).find((flag) => args.has(flag));
  if (stray && usesModel)
    refuse(`--${stray} is for \`wikiplane compile <source>\`.`, "A compile with a model keeps edits by hand.");
  if (stray)
    refuse(
      `--${stray} is for a model, and \`compile <source>\` uses none.`,
      "Run `wikiplane compile` for the ingested sources, or `wikiplane compile --from <path>` for the project's files.",
    );
  if (!usesModel && args.positionals.length > 1)
    refuse(`Unexpected argument "${args.positionals[1]}".`, "Give one source, or the paths after --from.");
  if (args.has("watch") && args.has("dry-run")) refuse("--watch and --dry-run do not go together.", "Leave one out.");
}

function render({ folder, files, created, updated, unchanged, removed, stale, kept }: CompileResult): string {
  const counts = Object.entries({ created, updated, unchanged, removed, kept }).filter(([, ids]) => ids.length > 0);
  const lists = Object.entries({
    Created: created,
    Updated: updated,
    Removed: removed,
    "No longer in the source (--prune removes them)": stale,
  });
  return [
    `Compiled ${plural(files.length, "file")} into ${printable(folder)}/: ${counts.map(([name, ids]) => `${ids.length} ${name}`).join(", ") || "no pages"}.`,
    ...lists.filter(([, ids]) => ids.length > 0).map(([title, ids]) => `${title}: ${shortList(ids, TOKENS_PER_LIST)}`),
  ].join("\n");
}
