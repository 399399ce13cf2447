// What is known of how a page came to be. For one that another compiler wrote, it is worked out from its citations.
import type { Baseline } from "../../formats/baseline.js";
import { readCitations } from "../../formats/citations.js";
import { type KnownLine, type Origin, packLines, readOrigin } from "../../formats/page-origin.js";
import type { WikiPage } from "../../formats/wiki-page.js";
import { distinct } from "../../model/collections.js";
import { blocksOf, bodyOf, withoutEmptySections } from "./blocks.js";
import { PROMPT_VERSION } from "./prompts.js";
import type { Material } from "./run.js";
import { spansOf } from "./spans.js";

export const SOURCES_HEADING = "## Sources";
/** No person sets these. An adopted page's title, kind, tags and aliases may be a person's. */
const GENERATED_KEYS = ["summary", "sources", "confidence", "provenanceState", "contradictedBy"];

export interface History {
  origin: Origin;
  /** The body without a person's edits. */
  generated: string;
}

/** Undefined unless we wrote or adopted the page, and no other compiler has written it since. */
export function recordedHistory(page: WikiPage, baseline: Baseline | undefined): History | undefined {
  const origin = readOrigin(baseline?.origin);
  const { promptVersion = PROMPT_VERSION, updatedAt } = page.fields;
  if (!origin || (promptVersion !== PROMPT_VERSION && String(updatedAt) !== origin.updatedAt)) return undefined;
  return { origin, generated: baseline?.generated ?? citedPart(page) };
}

/** `unchanged` holds those of its owners that are as they were when it was compiled. */
export function adoptedHistory(
  page: WikiPage,
  baseline: Baseline | undefined,
  owners: string[],
  unchanged: ReadonlyMap<string, Material>,
  voice: string,
): History {
  const citations = readCitations(page.body);
  const sources = distinct([...owners, ...citations.map(({ file }) => file)]).map((file) => {
    const material = unchanged.get(file);
    if (!material) return { file, hash: "", lines: packLines(recordedLines(file, baseline)) };
    const own = citations.filter((citation) => citation.file === file);
    const isWhole = own.length === 0 || own.some(({ start }) => start === undefined);
    const isCited = ({ line }: KnownLine): boolean =>
      own.some(({ start = 0, end = 0 }) => line >= start && line <= end);
    const lines = owners.includes(file) ? material.spans.filter((span) => isWhole || isCited(span)) : [];
    return { file, hash: material.hash, lines: packLines(lines) };
  });
  const fields = Object.fromEntries(Object.entries(page.fields).filter(([key]) => GENERATED_KEYS.includes(key)));
  // Approval records the body of another compiler's draft.
  const approved = baseline?.origin === undefined ? baseline?.generated : undefined;
  const origin = { voice, sources, fields, updatedAt: String(page.fields.updatedAt) };
  return { origin, generated: approved ?? citedPart(page) };
}

function recordedLines(file: string, baseline: Baseline | undefined): KnownLine[] {
  const lines = (baseline?.citations ?? []).flatMap(({ file: cited, start, text }) =>
    // The blank line keeps a rule at the start from being taken for front matter.
    cited === file && start ? spansOf(file, `\n${text}`).map((span) => ({ ...span, line: span.line + start - 2 })) : [],
  );
  return [...new Map(lines.map((one) => [`${one.line}:${one.digest}`, one])).values()].sort((a, b) => a.line - b.line);
}

/** What cites nothing may be a person's, and so may a heading with nothing else under it. */
function citedPart({ body }: WikiPage): string {
  const blocks = blocksOf(body);
  const isSourceList = (block: string, at: number): boolean =>
    blocks[at - 1] === SOURCES_HEADING && block.split("\n").every((row) => /^[-*] .*\.md\b/.test(row));
  const generated = blocks.filter(
    (block, at) => /^#{1,6} /.test(block) || readCitations(block).length > 0 || isSourceList(block, at),
  );
  return bodyOf(withoutEmptySections(generated));
}
