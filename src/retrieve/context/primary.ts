// The pages of a pack: what each is, why it was chosen and how far it can be trusted.

import { readCitations } from "../../formats/citations.js";
import type { PrimaryPage } from "../../model/context-pack.js";
import { rounded } from "../../model/numbers.js";
import { folderOf, stemOf } from "../../model/paths.js";
import type { FollowedCitation, ServedPage } from "../../model/wiki.js";
import { AGENTWIKI_PAGES } from "../../project/layout.js";
import type { StoredSymbol } from "../../store/plane.js";
import { Lines, oneLine } from "../../text/lines.js";
import { termsOf } from "../../text/terms.js";
import type { Evidence } from "../ranking/evidence.js";
import type { Question } from "../ranking/question.js";
import type { Ranked } from "../ranking/rank.js";
import { fileStub } from "../stubs.js";
import type { Quotable } from "./passages.js";
import { type Home, ownPath, packId, pageDirectoryOf } from "./wiki.js";

const MAX_CITATIONS = 30;

export interface Chosen extends Quotable {
  page: PrimaryPage;
  home: Home;
  /** The symbols that its chunks show. */
  shown: StoredSymbol[];
}

export async function describePage(
  home: Home,
  question: Question,
  { evidence, score }: Ranked,
  {
    text,
    served,
    symbols,
    sections,
  }: { text: string; served: ServedPage | undefined } & Pick<Quotable, "symbols" | "sections">,
): Promise<Chosen> {
  const { file } = evidence;
  const stub = fileStub(file);
  const { field, bodyLine } = await frontMatterOf(file.category === "document" ? text : "");
  const path = ownPath(home, file.path);
  const directory = pageDirectoryOf(home, path);
  const isInWiki = path.startsWith(`${home.wikiFolder}/`) && file.category === "document";
  const title = oneLine(file.title ?? stub.title, 200);
  // The index follows the disk, so only what was made from other files can fall behind.
  const isDerived = (isInWiki && home.isCompiled) || file.twin !== undefined || path.startsWith(`${AGENTWIKI_PAGES}/`);
  const freshnessStatus = served?.freshness ?? (isDerived ? "unverified" : "fresh");
  const citations: PrimaryPage["citations"] = served?.citations.length
    ? served.citations.map(toCitation)
    : isInWiki
      ? readCitations(text)
      : [];
  const contradicted = [field("contradictedBy") ?? []].flat().length > 0;
  const archived = field("archived") === true;
  const flags: [boolean, string, string][] = [
    [freshnessStatus === "stale", "stale-page", "A source has changed since this page was compiled."],
    [freshnessStatus === "orphaned", "orphaned-page", "The sources of this page are gone."],
    [
      citations.some(({ status }) => status),
      "changed-citation",
      "Some text that this page cites has changed or is gone.",
    ],
    [contradicted, "contradicted-page", "Another page contradicts this one."],
    [archived, "archived-page", "This page is archived."],
    [file.draft === true, "draft-page", "This page is a draft."],
    [file.problem !== undefined, "partly-read", `Not all of this page could be analysed: ${file.problem}.`],
  ];
  const page: PrimaryPage = {
    id: packId(home, file),
    title,
    pageDirectory: directory ?? (folderOf(stub.source_id ?? file.path) || "."),
    path: stub.source_id ?? file.path,
    ...(file.api && { specLines: { start: file.api.startLine, end: file.api.endLine } }),
    score: rounded(score, 2),
    reasons: reasonsFor(question, evidence, title),
    summary: file.summary,
    chunks: [],
    citations: citations.slice(0, MAX_CITATIONS),
    sourceWindows: [],
    warnings: flags.filter(([holds]) => holds).map(([, code, message]) => ({ code, message })),
    freshnessStatus,
    contradicted,
    archived,
  };
  return { page, home, evidence, symbols, sections, bodyLine, lines: new Lines(served?.show(text) ?? text), shown: [] };
}

function toCitation({ file, start, end, status }: FollowedCitation): PrimaryPage["citations"][number] {
  const isLost = status === "gone" || (status === "changed" && start !== undefined);
  return { file, ...(start !== undefined && { start, end }), ...(isLost && { status }) };
}

function reasonsFor({ text, terms }: Question, { file, matches, definitions }: Evidence, title: string): string[] {
  const plain = (words: string): string => words.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  const reasons = {
    "body-match": matches.some((match) => match.lines.length > 0),
    "exact-slug": text.toLowerCase() === stemOf(file.path).toLowerCase(),
    "exact-title": plain(text) === plain(title),
    "symbol-match": file.category === "module" && definitions.length > 0,
    "title-match": termsOf(title === file.path ? stemOf(title) : title).some((term) => terms.has(term)),
  };
  return Object.entries(reasons).flatMap(([reason, holds]) => (holds ? [reason] : []));
}

async function frontMatterOf(text: string): Promise<{ field(key: string): unknown; bodyLine: number }> {
  // Most pages have none, and are spared loading the YAML parser.
  if (!/^\s{0,20}(?:---|\+\+\+|(?:- )?[\w-]+:: )/.test(text)) return { field: () => undefined, bodyLine: 1 };
  const { readFrontMatter, fieldOf } = await import("../../extract/markdown/front-matter.js");
  const frontMatter = readFrontMatter(text);
  return { field: (key) => fieldOf(frontMatter.data, key), bodyLine: frontMatter.bodyLine };
}
