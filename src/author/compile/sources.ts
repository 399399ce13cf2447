// Compiles the sources folder into concept pages: read what is new, join it into topics, and write what has changed.
import { renderBaseline } from "../../formats/baseline.js";
import { ownersBySlug } from "../../formats/compile-state.js";
import type { Ledger } from "../../formats/ledger.js";
import { slugForTitle } from "../../formats/slug.js";
import { distinct } from "../../model/collections.js";
import { writeOwnFile } from "../own-files.js";
import { CitedFiles } from "../wiki/cited-files.js";
import { baselineOf, baselinePath, readSchema } from "../wiki/wiki.js";
import { NotAsked } from "./asker.js";
import { Catalog } from "./catalog.js";
import type { Compilation } from "./commit.js";
import { draftPages } from "./draft.js";
import { extract, planReading, type Reading } from "./extract.js";
import { givenAliases, type Inventory, takeInventory } from "./inventory.js";
import { nextLedger, removeLedger, saveLedger, topicsOf } from "./ledgers.js";
import { tokensOf } from "./parts.js";
import type { Material, Run } from "./run.js";
import { seedTopics } from "./seeds.js";
import { settle } from "./settle.js";
import { nextState } from "./state.js";

/** For a dry run's guess at pages that are not yet known. */
const TOKENS_PER_PAGE = 300;
const PAGES_PER_PART = 6;
const TOKENS_PER_PROMPT = 150;

export async function compileSources(run: Run, onWriting: () => void): Promise<Compilation> {
  const { wiki } = run;
  const schema = readSchema(wiki);
  const inventory = takeInventory(run);
  const { state, materials, pages, histories } = inventory;
  if (!run.isDry) recordAdoptions(run, inventory);
  const { read, failures, unread } = await readSources(run, inventory);

  // A page waits for all its sources, or the paragraphs of one that failed would be taken for deleted.
  const blocked = new Set(
    [...failures.keys()].flatMap((id) => [
      ...(state.sources.get(id)?.concepts ?? []),
      ...(inventory.ledgers.get(id)?.concepts.map(({ slug }) => slug) ?? []),
    ]),
  );
  const concepts = topicsOf(read, schema.defaultKind);
  const adopted = new Set(inventory.adopted.map(({ slug }) => slug));
  for (const topic of concepts) topic.isDue = adopted.has(topic.slug) && state.frozenSlugs.includes(topic.slug);
  const seeds = (failures.size > 0 ? [] : seedTopics(run, schema, concepts)).filter(
    ({ slug }) => !pages.has(slug) || baselineOf(wiki, { directory: "concepts", slug })?.origin !== undefined,
  );
  const cited = new CitedFiles(
    wiki,
    [...materials.values()].map(({ path, text }) => [path, text] as const),
  );
  const shelf = { directory: "concepts", materials, cited };
  onWriting();
  const topics = [...concepts.filter(({ slug }) => !blocked.has(slug)), ...seeds];
  const drafts = await draftPages(run, shelf, topics, ({ slug }) => histories.get(slug));
  const outcomes = settle(run, shelf, drafts, [...pages.values()]);

  const yielded = new Set([...concepts, ...seeds].map(({ slug }) => slug));
  const isDropped = ({ slug }: { slug: string }): boolean => !yielded.has(slug) && !blocked.has(slug);
  // No source owns a seed page.
  const bareSeeds = schema.seedPages
    .map(({ title }) => slugForTitle(title))
    .filter((slug) => {
      const used = histories.get(slug)?.origin.sources ?? [];
      return failures.size === 0 && used.length > 0 && !used.some(({ file }) => materials.has(file));
    });
  const orphans = distinct([...ownersBySlug(state).keys(), ...state.frozenSlugs, ...bareSeeds])
    .flatMap((slug) => pages.get(slug) ?? [])
    .filter((page) => isDropped(page) && !page.isOrphaned);
  return {
    shelf,
    outcomes,
    orphans,
    isDropped: (candidate) => failures.size === 0 && isDropped(candidate),
    failures,
    ...nextState(run, inventory, { read, failures, blocked, outcomes }),
    ...(unread.length > 0 && { guess: guessPages(unread) }),
  };
}

/** Before any call, since what an adopted page rests on can only be worked out while its sources match the state. */
function recordAdoptions({ wiki }: Run, { adopted, histories, state }: Inventory): void {
  for (const page of adopted.filter(({ slug }) => !state.frozenSlugs.includes(slug))) {
    const { citations = [] } = baselineOf(wiki, page) ?? {};
    writeOwnFile(
      wiki.root,
      baselinePath(wiki, page),
      renderBaseline({ ...histories.get(page.slug), citations }, page.updatedAt),
    );
  }
}

interface ReadSources {
  read: { material: Material; ledger: Ledger }[];
  failures: Map<string, unknown>;
  /** What a dry run would have sent. */
  unread: Reading[];
}

async function readSources(run: Run, inventory: Inventory): Promise<ReadSources> {
  const { materials, ledgers, unreadable } = inventory;
  const gone = [...ledgers.values()].filter(({ source }) => !materials.has(source) && !unreadable.has(source));
  const [seen, catalog] = [catalogOf(inventory), catalogOf(inventory)];
  const attempts = [...materials.values()].map(async (material) => {
    const renamed = gone.find(({ hash }) => hash === material.hash);
    const reading = planReading(run, material, ledgers.get(material.id) ?? renamed);
    return extract(run, reading, seen).then(
      (findings) => ({ reading, findings }),
      (error: unknown) => ({ reading, error }),
    );
  });

  const result: ReadSources = { read: [], failures: new Map(unreadable), unread: [] };
  // In the order of the sources, so that names do not depend on which answer came first.
  for (const attempt of await Promise.all(attempts)) {
    const { material } = attempt.reading;
    if ("findings" in attempt) {
      const ledger = nextLedger(attempt.reading, attempt.findings, catalog, run.style.voice);
      result.read.push({ material, ledger });
      if (!run.isDry) saveLedger(run.wiki, ledger);
    } else {
      result.failures.set(material.id, attempt.error);
      if (attempt.error instanceof NotAsked) result.unread.push(attempt.reading);
    }
  }
  if (!run.isDry) for (const { source } of gone) removeLedger(run.wiki, source);
  return result;
}

function catalogOf({ pages, ledgers }: Inventory): Catalog {
  const catalog = new Catalog();
  for (const page of pages.values()) catalog.add({ ...page, title: page.title ?? page.slug }, givenAliases(page));
  for (const { concepts } of ledgers.values()) for (const concept of concepts) catalog.add(concept, concept.aliases);
  return catalog;
}

/** Each line is written from about once. All the edits share a request. */
function guessPages(unread: Reading[]): Compilation["guess"] {
  const sizes = unread.flatMap(({ ledger, parts }) =>
    parts.map((part) => ({ isEdit: ledger !== undefined, tokens: tokensOf(part) })),
  );
  const pages = sizes.map(({ isEdit, tokens }) =>
    isEdit ? 0 : Math.min(PAGES_PER_PART, Math.ceil(tokens / TOKENS_PER_PAGE)),
  );
  const calls = pages.reduce((sum, count) => sum + count, sizes.some(({ isEdit }) => isEdit) ? 1 : 0);
  return { calls, inputTokens: sizes.reduce((sum, { tokens }) => sum + tokens, calls * TOKENS_PER_PROMPT) };
}
