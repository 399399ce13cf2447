// Keeps each source's ledger: reads them, brings one up to date with what the model found, and joins them into topics.
import { digestOf } from "../../formats/digest.js";
import { type ConceptFacts, type Ledger, readLedger, writeLedger } from "../../formats/ledger.js";
import { slugOf } from "../../formats/slug.js";
import { addTo, distinct, groupBy } from "../../model/collections.js";
import { stemOf } from "../../model/paths.js";
import { LEDGER_FOLDER } from "../../project/compile-files.js";
import { listProjectFolder, removeProjectFile } from "../../project/files.js";
import { readOwnFile, writeOwnFile } from "../own-files.js";
import { readJson, type Wiki } from "../wiki/wiki.js";
import type { Catalog } from "./catalog.js";
import { type Finding, factsOf, type Reading } from "./extract.js";
import type { Material, Topic } from "./run.js";
import { hasWords, type Span } from "./spans.js";

const MAX_NAMES = 12;

const pathOf = (source: string): string =>
  `${LEDGER_FOLDER}/${[...slugOf(stemOf(source))].slice(0, 40).join("")}-${digestOf(source)}.json`;

export function readLedgers(wiki: Wiki): Map<string, Ledger> {
  const names = listProjectFolder(wiki.root, LEDGER_FOLDER).filter((name) => name.endsWith(".json"));
  const ledgers = names.flatMap((name) => readLedger(readJson(wiki, `${LEDGER_FOLDER}/${name}`)) ?? []);
  return new Map(ledgers.map((ledger) => [ledger.source, ledger]));
}

export function saveLedger({ root }: Wiki, ledger: Ledger): void {
  const [path, text] = [pathOf(ledger.source), writeLedger(ledger)];
  if (readOwnFile(root, path) !== text) writeOwnFile(root, path, text);
}

export function removeLedger({ root }: Wiki, source: string): void {
  removeProjectFile(root, pathOf(source));
}

/** Known lines keep their concepts. Every new line gets at least one, so that no text goes unread by a writer. */
export function nextLedger(reading: Reading, findings: Finding[], catalog: Catalog, voice: string): Ledger {
  const { material, ledger, places } = reading;
  const facts = new Map<string, ConceptFacts>(ledger?.concepts.map(({ lines: _, ...rest }) => [rest.slug, rest]));
  const slugsAt = new Map<number, string[]>();
  for (const { slug, lines } of ledger?.concepts ?? []) for (const place of lines) addTo(slugsAt, place, slug);
  const slugs = material.spans.map(({ index }) => new Set(slugsAt.get(places[index] ?? -1)));
  const isNew = ({ index }: Span): boolean => places[index] === undefined;

  const updated = new Set<string>();
  for (const finding of findings) {
    const fresh = finding.spans.filter(isNew);
    if (fresh.length === 0) continue;
    const found = factsOf(finding, catalog);
    const known = facts.get(found.slug);
    const isEdit = ledger !== undefined && known !== undefined && !updated.has(found.slug);
    facts.set(
      found.slug,
      known ? { ...joined([known, found]), ...(isEdit && found.summary && { summary: found.summary }) } : found,
    );
    updated.add(found.slug);
    for (const { index } of known ? fresh : finding.spans) slugs[index]?.add(found.slug);
  }

  const living = new Set(material.spans.filter(saysSomething).flatMap(({ index }) => [...(slugs[index] ?? [])]));
  const kept = new Set(places);
  let neighbour = slugs.find((some) => some.size > 0);
  for (const span of material.spans) {
    const own = slugs[span.index] ?? new Set();
    if (isNew(span)) {
      // An edited line still bears on what it bore on.
      const replaced = (span.index === 0 ? -1 : (places[span.index - 1] ?? Number.NaN)) + 1;
      for (const slug of kept.has(replaced) ? [] : (slugsAt.get(replaced) ?? [])) if (living.has(slug)) own.add(slug);
      const below = span.isHeading && slugs[span.index + 1]?.size ? slugs[span.index + 1] : undefined;
      if (own.size === 0) for (const slug of [...(below ?? neighbour ?? [])].slice(0, 1)) own.add(slug);
    }
    if (own.size > 0) neighbour = own;
  }

  const spansOf = new Map<string, Span[]>();
  for (const span of material.spans) for (const slug of slugs[span.index] ?? []) addTo(spansOf, slug, span);
  const isSubstantial = material.spans.some(saysSomething) ? saysSomething : hasWords;
  const concepts = [...facts.values()].flatMap((concept) => {
    const spans = spansOf.get(concept.slug) ?? [];
    return spans.some(isSubstantial) ? { ...concept, lines: spans.map(({ index }) => index) } : [];
  });
  return ledgerOf(material, voice, concepts);
}

export function ledgerOf({ id, hash, spans }: Material, voice: string, concepts: Ledger["concepts"]): Ledger {
  return { source: id, hash, voice, concepts, lines: spans.map(({ digest }) => digest) };
}

const saysSomething = (span: Span): boolean => hasWords(span) && !span.isHeading;

/** One topic for each slug, in the order in which the sources give them. */
export function topicsOf(sources: { material: Material; ledger: Ledger }[], kind: string): Topic[] {
  const shares = sources.flatMap(({ material, ledger }) =>
    ledger.concepts.map(({ lines, ...facts }) => ({ facts, spans: lines.flatMap((at) => material.spans[at] ?? []) })),
  );
  return [...groupBy(shares, ({ facts }) => facts.slug).values()].map((group) => ({
    ...joined(group.map(({ facts }) => facts) as [ConceptFacts, ...ConceptFacts[]]),
    ...(group.length > 1 && { provenanceState: "merged" }),
    kind,
    spans: group.flatMap(({ spans }) => spans),
  }));
}

/** The first title and summary, the lowest confidence, and every contradiction. */
function joined(all: [ConceptFacts, ...ConceptFacts[]]): ConceptFacts {
  const confidences = all.flatMap(({ confidence }) => confidence ?? []);
  const contradictions = all.flatMap(({ contradictedBy }) => contradictedBy);
  return {
    ...all[0],
    tags: distinct(all.flatMap(({ tags }) => tags)).slice(0, MAX_NAMES),
    aliases: distinct(all.flatMap(({ aliases }) => aliases)).slice(0, MAX_NAMES),
    confidence: confidences.length > 0 ? Math.min(...confidences) : undefined,
    contradictedBy: [...new Map(contradictions.map((other) => [other.slug, other])).values()],
  };
}
