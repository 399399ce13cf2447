import { WikiplaneError } from "../../../model/errors.js";
import type { CompileResult } from "../../../model/notes.js";
import { compile } from "../../../operations/compile.js";
import { plural } from "../../../text/lines.js";
import { printable, shortList } from "../../text/budget.js";
import { type Command, JSON_FLAG } from "../command.js";
import { withWorkspace } from "./with-workspace.js";

const LISTED = 20;
const TOKENS_PER_LIST = 80;
const NO_MODEL =
  "Compiling ingested sources with a model is not in this version. `wikiplane compile <source>` turns a spec or a folder of Markdown into pages without one.";
const MODEL_FLAGS = [
  "review",
  "lang",
  "instructions",
  "no-sources-section",
  "no-pages-limit",
  "concurrency",
  "model",
  "provider",
];

export const compileCommand: Command = {
  arguments: "[source]",
  about:
    "Turn an OpenAPI file, a Markdown file or a folder of them, from anywhere, into reference pages. No model is used.",
  flags: {
    prune: { help: "Remove the pages that this source once gave and no longer does" },
    force: { help: "Rewrite compiled pages that were edited by hand; approved notes are still kept" },
    ...JSON_FLAG,
  },
  refusedFlags: Object.fromEntries(MODEL_FLAGS.map((flag) => [flag, `It is for a model. ${NO_MODEL}`])),
  examples: ["compile openapi.yaml", "compile ../vendor/docs --prune"],
  async run(args, options) {
    if (args.positionals.length === 0) throw new WikiplaneError("usage", "Missing <source>.", NO_MODEL);
    const result = await withWorkspace(options, compile, {
      source: args.subject,
      prune: args.has("prune"),
      force: args.has("force"),
    });
    const warnings = [
      ...result.warnings,
      ...result.kept.map(({ id, reason }) => `${result.folder}/${id}.md is left as it is: ${reason}.`),
    ];
    for (const warning of warnings.slice(0, LISTED)) options.onNotice?.(printable(warning));
    if (warnings.length > LISTED)
      options.onNotice?.(`${plural(warnings.length - LISTED, "more warning")}; --json lists all.`);
    return args.present(result, render);
  },
};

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
