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
  const rows = citations.slice(0, LISTED).map(({ title, snippet, connectionId }, index) => {
    const origin = cited.size > 1 ? ` (${asInline(names.get(connectionId) ?? connectionId)})` : "";
    const excerpt = oneLine(snippet.startsWith(title) ? snippet.slice(title.length) : snippet, EXCERPT_CHARS);
    return `- **${asInline(title)}**${origin} ${anchor(index + 1)} ${asInline(excerpt)}`.trimEnd();
  });
  const more = citations.length - rows.length;
  return [
    `Found ${plural(citations.length, "passage")} in ${plural(cited.size, "source")}, best first:`,
    rows.join("\n"),
    ...(more > 0 ? [`The other ${plural(more, "passage is", "passages are")} among the citations.`] : []),
  ].join("\n\n");
}

export function withoutEvidence(asked: number, answered: number): string {
  if (asked === 0) return "There is no source to ask. Register or select one, and ask again.";
  if (answered === 0) return "No source could be read, so there is no evidence to answer from.";
  return `Nothing in the ${plural(answered, "source")} that answered matches this question. Try other words.`;
}

/** `gaps` tell of the sources that have no part in the answer. */
export function gapNote(gaps: string[]): string {
  return gaps.map((gap) => `\n\n> ${asInline(gap)}`).join("");
}
