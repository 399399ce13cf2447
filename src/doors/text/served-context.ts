import type { SourceHit, SourcePack } from "../../remote/source.js";
import { oneLine } from "../../text/lines.js";

const MAX_LINE = 2000;

/** All that a server sends is put on lines of our own, so that none of it can pass for a heading or another hit. */
export function renderServedContext({ title, description, orientation, limitations, evidence }: SourcePack): string {
  const section = (heading: string, rows: string[]): string[] =>
    rows.length > 0 ? [`## ${heading}\n${rows.join("\n")}`] : [];
  const overview = orientation.map((hit) => `- ${line(hit.title)} (${line(hit.path)}): ${line(hit.snippet)}`);
  return [
    `# ${line([title || "Wiki", description].filter(Boolean).join(": "))}`,
    ...section("Orientation", overview),
    ...section(
      "Limitations",
      limitations.map((text) => `- ${line(text)}`),
    ),
    ...section("Evidence", evidence.length > 0 ? evidence.map(renderHit) : ["Nothing matches. Try other words."]),
  ].join("\n\n");
}

function renderHit({ title, path, pageId, sourceRefs, snippet, startLine, endLine }: SourceHit, index: number): string {
  const lines = startLine === undefined ? "" : ` (lines ${startLine}-${endLine ?? startLine})`;
  return [
    `${index + 1}. ${line(title)}`,
    `   path: ${line(path)}${lines}`,
    `   page_id: ${line(pageId)}`,
    `   source_refs: ${line(sourceRefs.join(", ")) || "none"}`,
    `   > ${line(snippet)}`,
  ].join("\n");
}

function line(text: string): string {
  return oneLine(text, MAX_LINE);
}
