// What asking the wiki returns. The shapes are llmwiki's; keys marked as added are ours.
import type { Freshness, PackWarning } from "./context-pack.js";

export interface PageRef {
  /** `concepts/<slug>`. */
  pageId: string;
  slug: string;
  title: string;
  /** `chunk` if passages of the page were used, and `page` if all of it was. */
  kind: "chunk" | "page";
  /** Added. */
  freshness: Freshness;
}

export type AnswerCitation =
  | { target: string; status: "resolved"; pageId: string }
  | { target: string; status: "pending"; candidateIds: string[] }
  | { target: string; status: "broken" };

export interface PublicationRefusal {
  code: "profile-disabled" | "unavailable" | "broken" | "pending";
  targets: string[];
  message: string;
}

/** What became of an answer that was to be saved. */
export interface Saving {
  /** The slug of its page. */
  saved?: string;
  candidateId?: string;
  publicationRefusal?: PublicationRefusal;
}

export interface Answer extends Saving {
  /** Empty if nothing bears on the question. */
  answer: string;
  selectedPages: string[];
  pageIds: string[];
  refs: PageRef[];
  reasoning: string;
  /** Each page that the answer links. */
  answerCitations: { version: 1; citations: AnswerCitation[] };
  /** Added: the lines of sources, code and docs that the model was shown. */
  passages: { path: string; start: number; end: number }[];
  /** Added. */
  usage: { calls: number; inputTokens: number; outputTokens: number };
  warnings?: PackWarning[];
  debug?: {
    pages: { pageId: string; score: number }[];
    chunks: { pageId: string; slug: string; title: string; chunkIndex: number; score: number; text: string }[];
    usedChunks: boolean;
    reranked: boolean;
  };
}

export interface FoundPages {
  pages: { slug: string; title: string; summary: string; body: string }[];
  refs: PageRef[];
  warnings: PackWarning[];
}
