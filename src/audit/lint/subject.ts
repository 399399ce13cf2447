// A compiled wiki as lint and eval see it. Each page is read and taken apart once, for all the rules.
import type { CitationEntries } from "../../extract/markdown/citation-entries.js";
import type { CompileState } from "../../formats/compile-state.js";
import type { WikiPage } from "../../formats/wiki-page.js";
import type { WikiSchema } from "../../formats/wiki-settings.js";
import type { Span, Wikilink } from "../../formats/wiki-text.js";
import type { Citation, Freshness, PackWarning } from "../../model/context-pack.js";
import type { CitationProblem, FollowedCitation } from "../../model/wiki.js";
import type { WikiLayout } from "../../project/wiki-folders.js";
import type { Lines } from "../../text/lines.js";

export interface PageLink extends Wikilink {
  /** `elsewhere` is a document of the project that is no page of the wiki, and `pending` a page that awaits review. */
  leadsTo: WikiPage | "elsewhere" | "pending" | "nothing";
}

export interface CheckedCitation extends Citation {
  /** Where its text is now. */
  now: FollowedCitation;
  /** What is wrong with it as it is written. */
  problem: Pick<CitationProblem, "code" | "message"> | undefined;
}

export interface Mark extends Span, CitationEntries {
  citations: CheckedCitation[];
}

/** Offsets count from the start of the body. */
export interface LintedPage extends WikiPage {
  links: PageLink[];
  marks: Mark[];
  paragraphs: (Span & { isCited: boolean })[];
  /** The line of the file on which an offset lies. */
  lineAt(offset: number): number;
  freshness: Freshness;
  /** The sources that the state says it comes from. */
  owners: { id: string; standing: "same" | "changed" | "gone" }[];
}

export interface LintedWiki {
  layout: WikiLayout;
  /** Concepts, saved answers and pages about code. */
  pages: LintedPage[];
  sourceIds: string[];
  /** Those that are left out because they are links. */
  linkedSources: string[];
  stateStatus: CompileState["status"];
  schema: WikiSchema;
  candidateCount: number;
  journalWarnings: PackWarning[];
  /** llmwiki's queue, as parsed: undefined if there is none, and null if it cannot be read. */
  pendingEmbeddings: unknown;
  linesOf(page: WikiPage, file: string): Lines | undefined;
}
