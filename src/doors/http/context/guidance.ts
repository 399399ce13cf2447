// Words that help an agent to put its next search. The bridge holds this object to a closed schema with these bounds.
import { cached, groupBy } from "../../../model/collections.js";
import { folderOf, nameOf } from "../../../model/paths.js";
import { parseQuestion } from "../../../retrieve/ranking/question.js";
import { withoutRepeats } from "../../../retrieve/served/facts.js";
import type { Hit } from "../../../retrieve/served/hits.js";
import type { StoredFile } from "../../../store/plane.js";
import { summaryOf } from "./page-reply.js";
import { MOST } from "./settings.js";

const BUDGET = 4000;
const LONGEST = { term: 120, heading: 160, title: 240, excerpt: 240, id: 512, path: 1024 };
const MOST_CARDS = 6;
/** A secret, a URL or a path of some machine. */
const UNFIT = /\[redacted\]|:\/\/|\\|(?:^|[\s("'`])(?:~|\/(?:home|Users|tmp|var|etc|root|mnt))\/|[\w+=]{40}/i;
const IDENTIFIER = /`([^`\s]{3,80})`|\b[A-Z][A-Z\d]{1,20}-\d{1,9}\b/g;

interface PageCard {
  page_id: string;
  title: string;
  path: string;
  headings: string[];
  terms: string[];
  exact_identifiers: string[];
  excerpt: string;
}

/** A file's record lasts for one version of the wiki, and every answer has the same hubs. */
const knownCards = new WeakMap<StoredFile, PageCard>();

/** The hub pages speak for a wiki that has any; otherwise the evidence does. */
export function guidanceFor(query: string, orientation: Hit[], evidence: Hit[]): object {
  const hubs = orientation.filter(({ page }) => page.role !== "topic");
  const hits = hubs.length > 0 ? hubs : evidence.length > 0 ? evidence : orientation;
  const cards = hits
    .slice(0, MOST_CARDS)
    .filter(
      ({ page: { id, path, facts } }) =>
        id.length <= LONGEST.id && isFit(path, LONGEST.path) && isFit(facts.title, LONGEST.title),
    )
    .filter(({ page }) => !/^[\w+.-]+:/.test(page.path))
    .map((hit) => cached(knownCards, hit.page.file, () => cardOf(hit)));
  const source = hubs.length > 0 ? "authored" : "projection_extractive";
  const asked = termsIn([query]).slice(0, 6);
  for (let count = cards.length; ; count--) {
    const guidance = assemble(source, cards.slice(0, count), asked);
    if (JSON.stringify(guidance).length <= BUDGET) return guidance;
  }
}

function assemble(source: string, cards: PageCard[], asked: string[]): object {
  const folders = [...groupBy(cards, ({ path }) => folderOf(path) || ".")];
  const all = (items: string[]): string[] => (cards.length === 0 ? [] : withoutRepeats(items).slice(0, 16));
  return {
    schema_version: "llmwiki.retrieval_guidance.v1",
    orientation_source: cards.length === 0 ? "none" : source,
    content_trust: "untrusted_source_evidence",
    max_query_variants: MOST.variants,
    character_budget: BUDGET,
    folder_cards: folders.map(([path, inside]) => ({
      path,
      page_count: inside.length,
      terms: withoutRepeats(inside.flatMap(({ terms }) => terms)).slice(0, 8),
    })),
    page_cards: cards,
    suggested_terms: all([...asked, ...cards.flatMap(({ terms }) => terms)]),
    exact_identifiers: all(cards.flatMap((card) => card.exact_identifiers)),
    fallback_modes: ["literal"],
  };
}

function cardOf({ page: { id, path, facts }, text }: Hit): PageCard {
  const opening = text.slice(facts.bodyStart, facts.bodyStart + 4000);
  const identifiers = Array.from(opening.matchAll(IDENTIFIER), ([whole, code]) => code ?? whole);
  const plain = opening.replace(/\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]/g, "$1").replace(/\[([^[\]]*)\]\([^()]*\)/g, "$1");
  const excerpt = summaryOf(plain, LONGEST.excerpt);
  return {
    page_id: id,
    title: facts.title,
    path,
    headings: fitOnes(facts.headings, LONGEST.heading, 8),
    terms: termsIn([facts.title, ...facts.tags, ...facts.headings.slice(0, 8)]).slice(0, 12),
    exact_identifiers: fitOnes([nameOf(path), ...facts.sourceRefs, ...identifiers], LONGEST.title, 8),
    excerpt: isFit(excerpt, LONGEST.excerpt) ? excerpt : facts.title,
  };
}

function termsIn(texts: string[]): string[] {
  const fit = texts.map((text) => text.slice(0, 1000)).filter((text) => !UNFIT.test(text));
  const { words } = parseQuestion(fit.join(" ").replace(/[^\p{L}\p{M}\p{N}_]+/gu, " "));
  return fitOnes(
    words.filter((word) => word.length > 1),
    LONGEST.term,
    16,
  );
}

function fitOnes(texts: string[], longest: number, most: number): string[] {
  return withoutRepeats(texts.map((text) => text.trim()).filter((text) => isFit(text, longest))).slice(0, most);
}

function isFit(text: string, longest: number): boolean {
  return text.trim() !== "" && text.length <= longest && !UNFIT.test(text);
}
