// The sources that a bundle's pages cite, mirrored under references/ so that the citations still lead somewhere.
import { readFrontMatter } from "../../extract/markdown/front-matter.js";
import { distinct } from "../../model/collections.js";
import type { Citation } from "../../model/context-pack.js";
import { sha256 } from "../../text/hash.js";
import { citationMark, citationText, readCitationMarks, readCitations } from "../citations.js";
import { textOf } from "../fields.js";
import { closeOpenBlock } from "../headings.js";
import { linkText } from "../rewrite-links.js";
import { replaceSpans } from "../wiki-text.js";
import { type OkfDocument, OWN_KEY, PRODUCER, recordIn } from "./document.js";

const CITATIONS_HEADING = "\n# Citations\n";
const CITATION_ROW = /^(?:\d+\. .*|\[.*\]: \S+|)$/;

/** The compiler's name for a source's mirror. */
export function referencePath(sourceId: string): string {
  const stem = sourceId.replace(/\.md$/i, "").replaceAll("/", "__");
  return `references/${stem}-${sha256(sourceId).slice(0, 8)}.md`;
}

/** Citations count lines from the top of the source, so its own front matter is kept, as a text inside ours. */
export function referenceDocument(sourceId: string, path: string, text: string): OkfDocument {
  const { data, bodyStart } = readFrontMatter(text);
  const start = bodyStart + (/^\n*/.exec(text.slice(bodyStart))?.[0].length ?? 0);
  const origin = textOf(data.source);
  const fields = {
    type: "Reference",
    title: textOf(data.title) ?? sourceId,
    resource: origin && /^https?:\/\//.test(origin) ? origin : undefined,
    generated: { by: PRODUCER },
    [OWN_KEY]: { source: sourceId, head: text.slice(0, start) || undefined },
  };
  return { path, fields, body: text.slice(start) };
}

/** The source that one of our references mirrors. */
export function mirroredSource({ fields, body }: OkfDocument): { id: string; text: string } | undefined {
  const { source, head } = recordIn(fields, OWN_KEY);
  if (typeof source !== "string") return undefined;
  return { id: source, text: (typeof head === "string" ? head : "") + body.replace(/^\n/, "") };
}

/**
 * Closes a body with the list of what it cites. The definitions after the list make a Markdown viewer show each
 * `^[…]` mark as a link, while the mark stays what a compiler expects.
 */
export function withCitationList(body: string, addressOf: (citation: Citation) => string | undefined): string {
  const rows = readCitations(body).map((citation, index) => {
    const [name, address] = [linkText(citationText(citation)), addressOf(citation)];
    return `${index + 1}. ${address ? `[${name}](${address})` : name}\n`;
  });
  const definitions = readCitationMarks(body).flatMap(({ citations: [first], start, end }) => {
    const address = first && addressOf(first);
    return address ? `${body.slice(start + 1, end)}: ${address}\n` : [];
  });
  if (rows.length === 0) return body;
  const closed = closeOpenBlock(body.trimEnd());
  return [`${closed}\n${CITATIONS_HEADING}`, rows.join(""), distinct(definitions).join("")].filter(Boolean).join("\n");
}

/** A section of that name with anything else in it is a person's, and stays. */
export function withoutCitationList(body: string): string {
  const start = body.lastIndexOf(CITATIONS_HEADING);
  const rows = body.slice(start + CITATIONS_HEADING.length).split("\n");
  return start >= 0 && body.includes("^[") && rows.every((row) => CITATION_ROW.test(row)) ? body.slice(0, start) : body;
}

/** Points the marks that cite a source at its new name. */
export function withSourcesRenamed(body: string, renamed: ReadonlyMap<string, string>): string {
  const marks = readCitationMarks(body).filter(({ citations }) => citations.some(({ file }) => renamed.has(file)));
  return replaceSpans(body, marks, ({ citations, malformed }) =>
    citationMark(
      citations.map((citation) => ({ ...citation, file: renamed.get(citation.file) ?? citation.file })),
      malformed,
    ),
  );
}
