// Searching, reading and correcting reference pages.
import { inTurn } from "../../author/own-files.js";
import { Shelf } from "../../author/reference/shelf.js";
import { submitProposal } from "../../author/review/proposals.js";
import { headingsOf } from "../../formats/headings.js";
import { PAGE_CATEGORIES, type PageRelations, type ReferencePage } from "../../formats/reference-page.js";
import { distinct } from "../../model/collections.js";
import { wikiFolders } from "../../project/wiki-folders.js";
import { parseQuestion } from "../../retrieve/ranking/question.js";
import { rankFiles } from "../../retrieve/ranking/rank.js";
import { projectOf, storableLine, storableText } from "../authoring.js";
import { oneOf, questionText, someText, wholeNumber } from "../input.js";
import type { Workspace } from "../workspace.js";

const MAX_COMPLETED_WORDS = 16;
const COMPLETIONS = 4;
const FILTERED_ROWS = 300;

const shelves = new WeakMap<Workspace, Shelf>();

export interface ReferenceSearchInput {
  question: string;
  category?: string;
  limit: number;
}

/** Best first. The start of a word finds the word. */
export async function searchReference(workspace: Workspace, input: ReferenceSearchInput): Promise<ReferencePage[]> {
  const text = questionText(input.question, workspace.config());
  const category = oneOf("category", input.category, PAGE_CATEGORIES);
  const limit = wholeNumber("limit", input.limit, 1, FILTERED_ROWS);
  const shelf = shelfOf(workspace);
  const all = shelf.all((message) => workspace.notifyOnce(message));
  const pages = new Map(
    all.filter(({ page }) => !category || page.category === category).map(({ path, page }) => [path, page]),
  );
  if (pages.size === 0) return [];
  const question = parseQuestion([text, ...completionsOf(text, [...pages.values()])].join(" "));
  const count = pages.size < all.length ? FILTERED_ROWS : limit;
  const ranked = await workspace.read(({ plane }) =>
    rankFiles(plane, question, { pathPrefix: `${shelf.folder}/` }, count),
  );
  const named = [...pages.values()].filter(({ id }) => id === text);
  return distinct([...named, ...ranked.flatMap(({ evidence }) => pages.get(evidence.file.path) ?? [])]).slice(0, limit);
}

/** `section` is undefined if none was asked for or none matches. */
export function readReference(
  workspace: Workspace,
  id: string,
  wanted?: string,
): { page: ReferencePage; section: string | undefined } | undefined {
  const page = shelfOf(workspace).find(someText("id", id))?.page;
  return page && { page, section: wanted ? sectionOf(page.body, wanted) : undefined };
}

export interface ReferenceRelations extends PageRelations {
  id: string;
  required_by: string[];
  superseded_by: string[];
}

/** One hop, both ways. Targets need not exist, and an unknown id has none. */
export function referenceRelations(workspace: Workspace, written: string): ReferenceRelations {
  const pages = shelfOf(workspace)
    .all((message) => workspace.notifyOnce(message))
    .map(({ page }) => page);
  const id = someText("id", written);
  const own = pages.find((page) => page.id === id)?.relations;
  const naming = (rel: keyof PageRelations): string[] =>
    pages.filter((page) => page.relations[rel].includes(id)).map((page) => page.id);
  return {
    id,
    requires: own?.requires ?? [],
    required_by: naming("requires"),
    supersedes: own?.supersedes ?? [],
    superseded_by: naming("supersedes"),
    related: distinct([...(own?.related ?? []), ...naming("related")]),
  };
}

export interface ProposeInput {
  id: string;
  claim: string;
  evidence: string;
  patch?: string;
  by?: string;
}

/** Puts a correction into the review queue. Undefined if there is no such page. */
export async function propose(
  workspace: Workspace,
  input: ProposeInput,
): Promise<{ proposalId: string; pageId: string } | undefined> {
  const proposal = {
    author_agent: storableLine(workspace, "author", input.by, 80) ?? "unknown-agent",
    claim: storableText(workspace, "claim", input.claim),
    evidence: storableText(workspace, "evidence", input.evidence),
    patch: input.patch?.trim() ? storableText(workspace, "patch", input.patch) : undefined,
  };
  const pageId = readReference(workspace, input.id)?.page.id;
  if (pageId === undefined) return undefined;
  const project = projectOf(workspace);
  return {
    pageId,
    proposalId: await inTurn(project.root, () => submitProposal(project, { ...proposal, entity_id: pageId })),
  };
}

/** Kept for as long as the workspace, so that a server parses each page once. */
function shelfOf(workspace: Workspace): Shelf {
  const folder = wikiFolders(workspace.root, workspace.config()).reference;
  const known = shelves.get(workspace);
  const shelf = known?.folder === folder ? known : new Shelf(workspace.root, folder);
  shelves.set(workspace, shelf);
  return shelf;
}

/** For each word of the question that no page has, some of the pages' words that start with it. */
function completionsOf(question: string, pages: ReferencePage[]): string[] {
  const words = distinct(question.match(/[\p{L}\p{N}]{3,40}/gu) ?? []).slice(0, MAX_COMPLETED_WORDS);
  const texts = pages
    .flatMap(({ name, tags, summary }) => [name, ...tags, summary])
    .concat(pages.map(({ body }) => body));
  return words.flatMap((word) => {
    const pattern = new RegExp(`\\b${word}\\p{L}*`, "giu");
    const found = new Set<string>();
    for (const text of texts) {
      for (const [match] of text.matchAll(pattern)) found.add(match.toLowerCase());
      if (found.has(word.toLowerCase())) return [];
    }
    return [...found].slice(0, COMPLETIONS);
  });
}

/** The first `##` section that starts with the words; failing that, any section that holds them. */
function sectionOf(body: string, wanted: string): string | undefined {
  const words = wanted.replace(/^#+/, "").trim().toLowerCase();
  const headings = headingsOf(body);
  const heading =
    headings.find(({ level, title }) => level === 2 && title.toLowerCase().startsWith(words)) ??
    headings.find(({ title }) => title.toLowerCase().includes(words));
  const next = heading && headings.find(({ level, start }) => start > heading.start && level <= heading.level);
  return heading && body.slice(heading.start, next?.start).trim();
}
