import type { WikiStatus } from "../../model/wiki.js";
import { plural } from "../../text/lines.js";
import { printable, shortList } from "./budget.js";

const TOKENS_PER_LIST = 50;

export function wikiStatusLines(wiki: WikiStatus): string[] {
  const { concepts, queries, code } = wiki.pages;
  const listed = (label: string, count: number, names: string[]): string[] =>
    count > 0 ? [`  ${label} (${count}): ${shortList(names, TOKENS_PER_LIST)}`] : [];
  const counts = [
    plural(concepts, "concept"),
    plural(queries, "saved answer"),
    ...(code ? [`${plural(code, "page")} about code`] : []),
  ];
  return [
    `Wiki: ${counts.join(", ")}, from ${plural(wiki.sources, "source")}`,
    ...listed("stale", wiki.staleCount, wiki.stalePages),
    ...listed("orphaned", wiki.orphanedCount, wiki.orphanedPages),
    ...listed(
      "to compile",
      wiki.pendingChangesCount,
      wiki.pendingChanges.map(({ file, status }) => `${file} (${status})`),
    ),
    ...(wiki.warnings ?? []).map(({ message }) => printable(`  ${message}`)),
  ];
}
