import { existsSync } from "node:fs";
import { isAbsolute, relative, resolve } from "node:path";
import { WikiplaneError } from "../../../model/errors.js";
import type { ExportResult, ImportResult } from "../../../model/exchange.js";
import { exportPages } from "../../../operations/exchange/export.js";
import { importOkf } from "../../../operations/exchange/import-okf.js";
import { importWikiToolkit, type WikiToolkitImportResult } from "../../../operations/exchange/import-wikitoolkit.js";
import type { WorkspaceOptions } from "../../../operations/workspace.js";
import { plural } from "../../../text/lines.js";
import { printable } from "../../text/budget.js";
import { type Arguments, type Command, JSON_FLAG } from "../command.js";
import { withWorkspace } from "./with-workspace.js";

const MAX_ROWS = 20;
const SKIP_REASONS: Record<ImportResult["skipped"][number]["reason"], string> = {
  "live-page": "a page has that name",
  "pending-candidate": "a draft of that name waits for review",
  "duplicate-in-bundle": "another file of the bundle gives that name",
  "invalid-page": "it is empty or invalid",
};

export const exportCommand: Command = {
  arguments: "",
  about:
    "Write the whole graph as linked Markdown pages, an Open Knowledge Format bundle to browse on GitHub.\nDrafts are withheld, the export is never indexed, and no file is replaced that an export did not write.",
  flags: {
    output: {
      short: "o",
      alias: "out",
      value: "dir",
      help: "Where to, from the root: docs/wiki, or dist/exports with --target",
    },
    target: {
      value: "name",
      choices: ["okf", "llms-txt", "llms-full-txt", "json"],
      help: "Instead: okf (the wiki and its sources), llms-txt, llms-full-txt or json",
    },
    "project-id": { value: "id", help: "For json: a name to put in the file" },
    ...JSON_FLAG,
  },
  examples: ["export", "export -o docs/wiki", "export --target okf", "export --target llms-txt -o ."],
  async run(args, options) {
    const input = {
      target: args.text("target"),
      out: args.text("output"),
      projectId: args.text("project-id"),
    };
    return report(args, options, await withWorkspace(options, exportPages, input), renderExport);
  },
};

export const importCommand: Command = {
  arguments: "[store]",
  about: "Stage an Open Knowledge Format bundle for review, or bring WikiToolkit's memories, notes and links over.",
  flags: {
    okf: { value: "dir", help: "The bundle's folder, of version 0.1 or 0.2" },
    trusted: { help: "Write the bundle's pages live, without review" },
    wikitoolkit: { help: "Read .parrot/, or the folder [store] that holds wiki.db" },
    "dry-run": { help: "Say what would be imported, and write nothing" },
    ...JSON_FLAG,
  },
  examples: ["import --okf ../handbook --dry-run", "import --okf ../handbook", "import --wikitoolkit"],
  async run(args, options) {
    const [dir, dryRun, [store]] = [args.text("okf"), args.has("dry-run"), args.positionals];
    if (dir === undefined ? !args.has("wikitoolkit") : args.has("wikitoolkit") || store !== undefined)
      throw new WikiplaneError("usage", "Give either --okf <dir> or --wikitoolkit.", "See `wikiplane import --help`.");
    if (dir === undefined) {
      const result = await withWorkspace(options, importWikiToolkit, { store: store && fromHere(store), dryRun });
      return report(args, options, result, renderNotes);
    }
    const input = { dir: fromHere(dir), dryRun, trusted: args.has("trusted") };
    return report(args, options, await withWorkspace(options, importOkf, input), renderImport);
  },
};

/** A path that is not found from the working folder is looked for from the root. */
function fromHere(path: string): string {
  return existsSync(path) ? resolve(path) : path;
}

/** JSON holds its warnings; beside text they go to standard error. */
function report<Result extends { warnings: string[] }>(
  args: Arguments,
  { onNotice }: WorkspaceOptions,
  result: Result,
  render: (result: Result) => string,
): string {
  if (!args.has("json")) for (const warning of firstRows(result.warnings)) onNotice?.(warning);
  return args.present(result, render);
}

function firstRows(rows: string[]): string[] {
  const rest = rows.length > MAX_ROWS ? [`… ${rows.length - MAX_ROWS} more; --json lists all.`] : [];
  return [...rows.slice(0, MAX_ROWS).map(printable), ...rest];
}

function renderExport({ outDir, writtenPaths, pageCount, changed, removed }: ExportResult): string {
  const place = writtenPaths.length === 1 ? writtenPaths.join() : outDir;
  const near = relative(process.cwd(), place);
  const shown = near.startsWith("..") || isAbsolute(near) ? place : near || ".";
  const changes =
    changed.length + removed.length === 0
      ? "nothing has changed"
      : `${plural(changed.length, "file")} written, ${removed.length} removed`;
  return printable(`Exported ${plural(pageCount, "page")} to ${shown}: ${changes}.`);
}

function renderImport({ mode, pages, skipped, sources, nextAction }: ImportResult): string {
  const verb = { staged: "Staged", written: "Wrote", "dry-run": "Would import" }[mode];
  return [
    ...firstRows(pages.map(({ okfPath, targetDirectory, slug }) => `${okfPath} → ${targetDirectory}/${slug}`)),
    ...firstRows(skipped.map(({ okfPath, reason }) => `${okfPath} is skipped (${reason}): ${SKIP_REASONS[reason]}.`)),
    `${verb} ${plural(pages.length, "page")} with ${plural(sources.length, "new source")}; ${skipped.length} skipped.`,
    nextAction,
  ].join("\n");
}

function renderNotes({ mode, notes, skipped }: WikiToolkitImportResult): string {
  const count = (kind: string): number => notes.filter((note) => note.kind === kind).length;
  const counts = `${plural(count("memory"), "memory", "memories")}, ${plural(count("note"), "note")} and ${plural(count("link"), "link")}`;
  const known = skipped.length > 0 ? `; ${skipped.length} already here` : "";
  return [
    ...firstRows(notes.map(({ path }) => path)),
    `${mode === "written" ? "Imported" : "Would import"} ${counts}${known}.`,
  ].join("\n");
}
