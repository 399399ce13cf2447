// Finds which concepts a source's lines bear on. Only the lines that its ledger does not know go to the model.
import { plainText } from "../../formats/inert-text.js";
import type { ConceptFacts, Ledger } from "../../formats/ledger.js";
import { slugForTitle } from "../../formats/slug.js";
import { distinct } from "../../model/collections.js";
import { oneLine } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import { countThatFit } from "../../text/tokens.js";
import { allOf, type Checked, withinWindow } from "./asker.js";
import type { Catalog } from "./catalog.js";
import { linesBehind } from "./locate.js";
import { splitIntoParts, tokensOf } from "./parts.js";
import { type Extracted, extractionQuestion, extractionShape } from "./prompts.js";
import type { Material, Run } from "./run.js";
import { align, hasWords, type Span } from "./spans.js";

const CONTEXT_SPANS = 2;
/** A source is read afresh once more than half of it is new, and more than this. */
const SMALL_EDIT_TOKENS = 400;
const MAX_TITLE_LENGTH = 120;
const MAX_SUMMARY_LENGTH = 300;
const MAX_NAMES = 5;
const HINT_SHARE = 0.1;
/** What a viewer would take for HTML, as it would not `List<T>`. */
const TAG = /<(?=[/!?]|[a-z][^<>]*[\s/=]|script|style)/gi;

/** How a source differs from its ledger. */
export interface Reading {
  material: Material;
  /** Undefined if all of it is read afresh. */
  ledger: Ledger | undefined;
  /** For each span, its place in the ledger. */
  places: (number | undefined)[];
  /** What the model is shown. */
  parts: Span[][];
}

export interface Finding {
  concept: Extracted;
  spans: Span[];
}

export function planReading({ style, partTokens }: Run, material: Material, old: Ledger | undefined): Reading {
  const { spans } = material;
  const places = align(
    old?.lines ?? [],
    spans.map(({ digest }) => digest),
  );
  const fresh = spans.filter((span) => places[span.index] === undefined && hasWords(span));
  const isRewritten = tokensOf(fresh) > Math.max(SMALL_EDIT_TOKENS, tokensOf(spans) / 2);
  const isUnknown = !spans.some((span) => hasWords(span) && places[span.index] !== undefined);
  if (old?.voice === style.voice && !isRewritten && !isUnknown)
    return { material, ledger: old, places, parts: splitIntoParts(withContext(fresh, spans), partTokens) };
  return {
    material,
    ledger: undefined,
    places: [],
    parts: spans.some(hasWords) ? splitIntoParts(spans, partTokens) : [],
  };
}

/** With the lines around them, and the heading above. */
function withContext(fresh: Span[], spans: Span[]): Span[] {
  const [isFresh, shown] = [new Set(fresh), new Set<Span>()];
  let heading: Span | undefined;
  for (const span of spans) {
    if (span.isHeading) heading = span;
    if (!isFresh.has(span)) continue;
    shown.add(heading ?? span);
    for (const near of spans.slice(Math.max(0, span.index - CONTEXT_SPANS), span.index + CONTEXT_SPANS + 1))
      shown.add(near);
  }
  return spans.filter((span) => shown.has(span));
}

/** `seen` learns each title as it arrives, so that later requests can reuse it. */
export async function extract(run: Run, { ledger, places, parts }: Reading, seen: Catalog): Promise<Finding[]> {
  const ask = (spans: Span[]): Promise<Finding[]> => {
    const known = (): string[] => {
      const shown = new Set(spans.map(({ index }) => places[index]));
      const own = ledger?.concepts.filter(({ lines }) => lines.some((place) => shown.has(place))) ?? [];
      const others = seen.namedIn(spans.map(({ text }) => text).join("\n"));
      const rows = [
        ...own.map(({ title, summary }) => `${title}: ${summary}`),
        ...others.filter(({ slug }) => !own.some((concept) => concept.slug === slug)).map(({ title }) => title),
      ];
      return rows.slice(0, countThatFit(rows, run.partTokens * HINT_SHARE, String));
    };
    return run.asker.object(
      extractionQuestion(spans, known, run.style),
      extractionShape(tokensOf(spans)),
      ({ concepts }): Checked<Finding[]> => {
        const findings = concepts.map(cleaned).filter(({ title }) => title !== "");
        if (findings.length === 0) return { problems: ["No concept has a title."] };
        for (const { title, summary, aliases = [] } of findings) seen.findOrAdd(title, summary, aliases);
        return { value: findings.map((concept) => ({ concept, spans: linesBehind(concept, spans) })) };
      },
    );
  };
  return (await allOf(parts.map((part) => withinWindow(part, ask)))).flat(2);
}

function cleaned(concept: Extracted): Extracted {
  const line = (text: string, length: number): string =>
    oneLine(
      redactSecrets(plainText(text))
        .replace(/!(?=\[)/g, "")
        .replace(TAG, "‹"),
      length,
    );
  const name = (text: string): string => line(text.replace(/^#+ |\^\[[^[\]]*\]|\[\[|\]\]|\*\*/g, ""), MAX_TITLE_LENGTH);
  const names = (all: string[] = []): string[] => distinct(all.map(name).filter(Boolean)).slice(0, MAX_NAMES);
  return {
    ...concept,
    title: name(concept.title),
    summary: line(concept.summary.replace(/ ?\^\[[^[\]]*\]/g, ""), MAX_SUMMARY_LENGTH),
    tags: names(concept.tags),
    aliases: names(concept.aliases),
    contradicts: concept.contradicts?.map(({ title, reason = "" }) => ({
      title: name(title),
      reason: line(reason, MAX_SUMMARY_LENGTH),
    })),
  };
}

/** A finding under the slug that the wiki has for it. */
export function factsOf({ concept }: Finding, catalog: Catalog): ConceptFacts {
  const { title: written, summary, tags = [], aliases = [], confidence, provenance, contradicts = [] } = concept;
  const { slug, title } = catalog.findOrAdd(written, summary, aliases);
  // Some models give a percentage.
  const share = confidence !== undefined && confidence > 1 ? confidence / 100 : confidence;
  return {
    slug,
    title,
    summary,
    tags,
    aliases: distinct([written, ...aliases]).filter((name) => slugForTitle(name) !== slugForTitle(title)),
    confidence: share !== undefined && share >= 0 && share <= 1 ? share : undefined,
    provenanceState: provenance ?? "extracted",
    contradictedBy: contradicts
      .filter((other) => other.title !== "")
      .map(({ title: other, reason }) => ({
        slug: catalog.find(other)?.slug ?? slugForTitle(other),
        ...(reason && { reason }),
      }))
      .filter((other) => other.slug !== slug),
  };
}
