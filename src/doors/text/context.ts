import { groupBy } from "../../model/collections.js";
import type { Citation, ContextPack, PackNeighbour, PrimaryPage } from "../../model/context-pack.js";
import { oneLine } from "../../text/lines.js";
import { originLines } from "./origin.js";

/** A pack as Markdown. It says nothing that the JSON does not, in fewer tokens, so the budget holds for it too. */
export function renderContext({
  prompt,
  budget,
  primary,
  neighbors,
  warnings,
  gaps,
  suggestedActions,
}: ContextPack): string {
  const list = (heading: string, items: string[]): string[] =>
    items.length > 0 ? [`## ${heading}\n${items.map((item) => `- ${item}`).join("\n")}`] : [];
  const cut = `Cut to ${budget.requestedTokens} tokens (${budget.trimmedSections.join(", ")}); raise --budget for the rest.`;
  return [
    `# Context: ${oneLine(prompt, 200)}`,
    ...(primary.length === 0 && !budget.truncated ? ["No page matches."] : primary.flatMap(pageBlocks)),
    ...list(
      "Neighbours",
      [...groupBy(neighbors, ({ from }) => from)].map(([from, rows]) =>
        [from, ...rows.map(neighbourLine)].join("\n  - "),
      ),
    ),
    ...list("Warnings", [
      ...warnings.map(({ message }) => message),
      ...gaps.map(({ pageId, message }) => `${pageId}: ${message}`),
    ]),
    ...list(
      "Next",
      suggestedActions.map(({ command, reason }) => `${reason} \`${command}\``),
    ),
    ...originLines(primary),
    ...(budget.truncated ? [cut] : []),
  ].join("\n\n");
}

function pageBlocks(page: PrimaryPage): string[] {
  const place = ({ file, start, end }: Citation): string => (start ? `${file}:${start}-${end}` : file);
  const isNamedByTitle = page.id.endsWith(page.title) || page.specLines !== undefined;
  return [
    [
      `## ${isNamedByTitle ? page.id : `${page.title} (${page.id})`}`,
      ...(page.summary && page.summary !== page.title ? [page.summary] : []),
      ...(page.specLines ? [`Defined in ${place({ file: page.path, ...page.specLines })}`] : []),
      ...page.warnings.map(({ message }) => `Warning: ${message}`),
      ...(page.notes ?? []).map(
        ({ about, text, outdated }) => `Note on ${about}${outdated ? " (may be outdated)" : ""}: ${text}`,
      ),
      ...(page.citations.length > 0 ? [`Cites ${page.citations.map(place).join(", ")}`] : []),
    ].join("\n"),
    ...page.chunks
      .toSorted((a, b) => a.startLine - b.startLine)
      .map(
        ({ startLine, endLine, partial, text }) =>
          `Lines ${startLine}-${endLine}${partial ? " (cut)" : ""}:\n${fenced(text)}`,
      ),
    ...page.sourceWindows.map((window) => `Source ${place(window)}:\n${fenced(window.text)}`),
  ];
}

function neighbourLine({
  to,
  direction,
  relationType = "links",
  line,
  summary,
  provenance,
  draft,
}: PackNeighbour): string {
  const edge = direction === "outgoing" ? `${relationType} ->` : `<- ${relationType}`;
  return `${edge} ${to}${line ? ` line ${line}` : ""}${provenance === "inferred" ? " (inferred)" : ""}${draft ? " (draft)" : ""}${summary && `: ${summary}`}`;
}

/** The fence is longer than any in the text, so the text cannot end it. */
function fenced(text: string): string {
  const lengthOf = (mark: RegExp): number =>
    (text.match(mark) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3);
  const [ticks, tildes] = [lengthOf(/`{3,}/g), lengthOf(/~{3,}/g)];
  const fence = ticks <= tildes ? "`".repeat(ticks) : "~".repeat(tildes);
  return `${fence}\n${text}\n${fence}`;
}
