import { groupBy } from "../../../model/collections.js";
import type { IngestReport, Removal } from "../../../model/ingest.js";
import { ingestMany, removeSource } from "../../../operations/wiki/ingest.js";
import { oneLine, plural } from "../../../text/lines.js";
import { type Command, JSON_FLAG } from "../command.js";
import { withWorkspace } from "./with-workspace.js";

export const ingestCommand: Command = {
  arguments: "<url|file|folder...>",
  about:
    "Add documents to the wiki's sources, whole: web pages, Markdown, text, HTML, PDF, docx, .vtt and .srt. Only a picture needs a model.",
  flags: JSON_FLAG,
  examples: ["ingest https://example.com/article", "ingest paper.pdf talk.vtt", "ingest ~/notes"],
  async run(args, options, output) {
    const report = await withWorkspace(options, ingestMany, {
      sources: args.positionals,
      from: process.cwd(),
      onProgress: ({ done, total }) => options.onProgress?.({ phase: "reading", done, total }),
    });
    for (const { source, warnings = [] } of report.ingested)
      for (const warning of warnings) output.notice(`wikiplane: ${source}: ${warning}`);
    for (const { message } of report.failed) output.notice(`wikiplane: ${message}`);
    return { text: args.present(report, renderReport), hasFailed: report.failed.length > 0 };
  },
};

export const rmCommand: Command = {
  arguments: "<source>",
  about:
    "Delete a source, and the pages that only it supports. Pages that it shares are written again by the next compile.",
  flags: { "dry-run": { help: "Show what would go, and change nothing" }, ...JSON_FLAG },
  examples: ["rm paper.md --dry-run", "rm https://example.com/article"],
  async run(args, options) {
    const removal = await withWorkspace(options, removeSource, {
      source: args.subject,
      dryRun: args.has("dry-run"),
      from: process.cwd(),
    });
    return args.present(removal, renderRemoval);
  },
};

function renderReport({ ingested, skipped }: IngestReport): string {
  const saved = ingested.map(
    ({ writeStatus, filename, charCount, source }) =>
      `${writeStatus.padEnd(9)}  ${filename}  (${plural(charCount, "character")} from ${source})`,
  );
  const passedOver = [...groupBy(skipped, ({ reason }) => reason)].map(
    ([reason, files]) =>
      `Skipped ${plural(files.length, "file")} (${reason}): ${oneLine(files.map(({ source }) => source).join(", "), 120)}`,
  );
  const hasNews = ingested.some(({ writeStatus }) => writeStatus !== "unchanged");
  return [...saved, ...passedOver, ...(hasNews ? ["Next: wikiplane compile"] : [])].join("\n");
}

function renderRemoval({ source, dryRun, deleted, orphaned, frozen, rejected }: Removal): string {
  const lists: [string, string[]][] = [
    ["Its own pages go too", deleted],
    ["Edited by hand, so kept as orphans", orphaned],
    ["Shared, and written again by the next `wikiplane compile`", frozen],
    ["Its waiting drafts go to the archive", rejected],
  ];
  const lines = lists.flatMap(([label, names]) => (names.length > 0 ? `${label}: ${names.join(", ")}` : []));
  return [`${dryRun ? "Would delete" : "Deleted"} ${source}.`, ...lines].join("\n");
}
