// The answers that need no model. Titles and snippets are other people's text, and stay text.
import { asInline } from "../../formats/inert-text.js";
import type { Citation } from "../../remote/agent-result.js";
import { oneLine, plural } from "../../text/lines.js";
import { anchor } from "./anchors.js";
import type { AnswerSource } from "./question.js";

const LISTED = 8;
const EXCERPT_CHARS = 240;

export function evidenceDigest(citations: Citation[], sources: AnswerSource[]): string {
  const cited = new Set(citations.map(({ connectionId }) => connectionId));
  const names = new Map(sources.map(({ id, name }) => [id, name]));
  const rows = citations.slice(0, LISTED).map((citation, index) => {
    const { title, path, connectionId } = citation;
    const place = [cited.size > 1 && names.get(connectionId), path !== title && path].filter(Boolean).join(", ");
    const heading = `**${asInline(title)}**${place && ` (${asInline(place)})`}`;
    return `- ${heading} ${anchor(index + 1)} ${excerptOf(citation)}`.trimEnd();
  });
  const more = citations.length - rows.length;
  return [
    `Found ${plural(citations.length, "passage")} in ${plural(cited.size, "source")}, best first:`,
    rows.join("\n"),
    ...(more > 0 ? [`The other ${plural(more, "passage is", "passages are")} among the citations.`] : []),
  ].join("\n\n");
}

export function withoutEvidence(asked: number, answered: number, orientation: Citation[]): string {
  if (asked === 0) return "There is no source to ask. Register or select one, and ask again.";
  if (answered === 0) return "No source could be read, so there is no evidence to answer from.";
  const verdict = `Nothing in ${answered === 1 ? "the source" : `the ${answered} sources`} matches this question. Try other words.`;
  const isFirstOfSource = ({ connectionId }: Citation, at: number): boolean =>
    connectionId !== orientation[at - 1]?.connectionId;
  const starts = (answered > 1 ? orientation.filter(isFirstOfSource) : orientation)
    .slice(0, LISTED)
    .map((page) => `- **${asInline(page.title)}** ${excerptOf(page)}`.trimEnd());
  return starts.length > 0 ? `${verdict} These pages tell what is covered:\n\n${starts.join("\n")}` : verdict;
}

/** `gaps` tell of the sources that have no part in the answer. */
export function gapNote(gaps: string[]): string {
  return gaps.map((gap) => `\n\n> ${asInline(gap)}`).join("");
}

function excerptOf({ title, snippet }: Citation): string {
  const text = snippet.startsWith(`${title} `) ? snippet.slice(title.length) : snippet;
  return asInline(oneLine(text.replace(/\[([^[\]]{1,200})\]\([^()\s]{1,500}\)/g, "$1"), EXCERPT_CHARS));
}
