// What a compile of the sources finds on disk, with pages and state from another compiler taken as they are.
import type { CompileState } from "../../formats/compile-state.js";
import { ownersBySlug } from "../../formats/compile-state.js";
import type { Ledger } from "../../formats/ledger.js";
import { knownLines } from "../../formats/page-origin.js";
import { aliasesFor, type WikiPage } from "../../formats/wiki-page.js";
import { indexableText } from "../../indexer/read-source.js";
import { WikiplaneError } from "../../model/errors.js";
import { sha256 } from "../../text/hash.js";
import { readCandidates } from "../wiki/candidates.js";
import { writableState } from "../wiki/publish.js";
import { listSourceIds, matchesHash, readSource } from "../wiki/sources.js";
import { baselineOf, readPages } from "../wiki/wiki.js";
import { adoptedHistory, type History, recordedHistory } from "./history.js";
import { ledgerOf, readLedgers } from "./ledgers.js";
import type { Material, Run } from "./run.js";
import { spansOf } from "./spans.js";
import { hasSameVoice } from "./style.js";

export interface Inventory {
  state: CompileState;
  /** The sources that can be read, by id, and the hash that the state records for each. */
  materials: Map<string, Material>;
  fileHashes: Map<string, string>;
  unreadable: Map<string, unknown>;
  /** The sources that have been compiled as they are, in this language and under these instructions. */
  compiled: Set<string>;
  pages: Map<string, WikiPage>;
  histories: Map<string, History>;
  /** The pages whose history was worked out just now. */
  adopted: WikiPage[];
  /** Also of sources that are gone. */
  ledgers: Map<string, Ledger>;
}

export function takeInventory(run: Run): Inventory {
  const { wiki, style } = run;
  const state = writableState(wiki);
  const pages = new Map(readPages(wiki, ["concepts"]).map((page) => [page.slug, page]));
  const found: Inventory = {
    state,
    materials: new Map(),
    fileHashes: new Map(),
    unreadable: new Map(),
    compiled: new Set(),
    pages,
    histories: new Map(),
    adopted: [],
    ledgers: readLedgers(wiki),
  };
  const isSameVoice = hasSameVoice(style, state.promptModifiers);
  // llmwiki leaves a source out of the state while all its pages wait for review.
  const drafted = readCandidates(wiki).filter(
    (one) => !one.baseline?.origin && hasSameVoice(style, one.promptModifiers),
  );
  const unchanged = new Map<string, Material>();
  for (const id of listSourceIds(wiki)) {
    try {
      const source = readSource(wiki, id);
      if (!source) continue;
      const material = materialOf(id, source.path, withoutSecrets(source.path, source.text));
      found.materials.set(id, material);
      found.fileHashes.set(id, source.hash);
      const matches = (hash = ""): boolean => hash !== "" && matchesHash(source, hash);
      if (matches(state.sources.get(id)?.hash)) unchanged.set(id, material);
      if ((isSameVoice && unchanged.has(id)) || drafted.some((one) => matches(one.sourceStates?.[id]?.hash)))
        found.compiled.add(id);
    } catch (error) {
      if (!(error instanceof WikiplaneError)) throw error;
      found.unreadable.set(id, error);
    }
  }

  const owners = ownersBySlug(state);
  for (const page of pages.values()) {
    const baseline = baselineOf(wiki, page);
    const recorded = recordedHistory(page, baseline);
    if (recorded) found.histories.set(page.slug, recorded);
    else if (owners.has(page.slug) || page.fields.promptVersion !== undefined) {
      const voice = isSameVoice ? style.voice : state.promptModifiers;
      found.histories.set(page.slug, adoptedHistory(page, baseline, owners.get(page.slug) ?? [], unchanged, voice));
      if (owners.has(page.slug)) found.adopted.push(page);
    }
  }
  for (const id of found.compiled) adoptLedger(found, id, style.voice);
  return found;
}

export function materialOf(id: string, path: string, text: string): Material {
  return { id, path, text, hash: sha256(text), spans: spansOf(id, text) };
}

/** Not those that code made from its title: initials are too weak to merge by. */
export function givenAliases({ title = "", slug, aliases }: WikiPage): string[] {
  const made = aliasesFor(title, slug).filter((alias) => !alias.includes(" "));
  return aliases.filter((alias) => !made.includes(alias));
}

function withoutSecrets(path: string, text: string): string {
  const safe = indexableText(Buffer.from(text));
  if (safe.kind === "text") return safe.text;
  throw new WikiplaneError("bad-source", `${path} is a private key, and is not sent to a model.`, "Move it away.");
}

/** A source that is compiled needs no reading: its pages say which lines they rest on. */
function adoptLedger({ state, materials, pages, histories, ledgers }: Inventory, id: string, voice: string): void {
  const material = materials.get(id);
  if (!material) return;
  const old = ledgers.get(id);
  const known = old?.hash === material.hash && old.voice === voice ? old.concepts : [];
  const concepts = (state.sources.get(id)?.concepts ?? []).flatMap((slug) => {
    const [page, history] = [pages.get(slug), histories.get(slug)];
    if (!page || !history || page.isOrphaned || known.some((concept) => concept.slug === slug)) return [];
    const shown = new Set(
      knownLines(history.origin).flatMap(({ source, line, digest }) => (source === id ? `${line}:${digest}` : [])),
    );
    const lines = material.spans.flatMap(({ line, digest, index }) => (shown.has(`${line}:${digest}`) ? index : []));
    const { title = slug, summary, tags, confidence, contradictedBy, fields } = page;
    const provenanceState = typeof fields.provenanceState === "string" ? fields.provenanceState : undefined;
    const facts = {
      slug,
      title,
      summary,
      tags,
      aliases: givenAliases(page),
      confidence,
      provenanceState,
      contradictedBy,
    };
    return lines.length > 0 ? { ...facts, lines } : [];
  });
  ledgers.set(id, ledgerOf(material, voice, [...known, ...concepts]));
}
