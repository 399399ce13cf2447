import { basename } from "node:path";
import type { Declaration, Reference } from "../../extract/code/facts.js";
import { languageById } from "../../extract/code/languages.js";
import { ROUTES_KEY, type Ties } from "../../extract/ties.js";
import { addTo, cached } from "../../model/collections.js";
import { type PackedFile, unpack } from "../../store/packed.js";
import type { IndexWriter } from "../../store/sqlite/writer.js";
import { linkTies } from "../ties/link-ties.js";
import { Catalog, topic } from "./catalog.js";
import { changedNameTopics, changedSymbolTopics, offerChangeMatters, pathTopics } from "./changed-topics.js";
import { KeyFilter } from "./key-filter.js";
import { linkFile } from "./link-file.js";
import { Unit } from "./unit.js";

const YIELD_EVERY_MS = 25;
/** About what a document's links and mentions weigh, in declarations. */
const HELD_PER_DOCUMENT = 20;

/** Follows one write: notes how each file's declarations change, then links those files and all that they affect. */
export class Relinker {
  private readonly writer: IndexWriter;
  private readonly rootName: string;
  private readonly units = new Map<string, Unit | undefined>();
  private readonly ties = new Map<string, Ties | undefined>();
  private readonly unlinked = new Set<string>();
  /** Documents and API pages, which may name anything, and so are linked last. */
  private readonly untied = new Set<string>();
  private readonly topics = new Set<number>();
  /** For each key, the files that have begun to offer it. A key that was only withdrawn has none. */
  private readonly newOffers = new Map<string, string[]>();
  /** In a fresh index `newOffers` has every key, until they are too many to hold. Then this stands in for it. */
  private everOffered: KeyFilter | undefined;
  /** Past this many declarations in memory, they are dropped and read again from the index as they are needed. */
  private readonly maxHeld: number;
  private held = 0;
  private catalog: Catalog | undefined;

  constructor(writer: IndexWriter, root: string, maxHeld: number, formerRootName?: string) {
    this.maxHeld = maxHeld;
    this.writer = writer;
    this.rootName = basename(root);
    if (formerRootName !== undefined) this.topics.add(topic.root(formerRootName)).add(topic.root(this.rootName));
  }

  /** Runs `write`, which replaces a path's content with `file`, or with nothing. */
  replace(path: string, file: PackedFile | undefined, write: () => void): void {
    const { writer } = this;
    this.keepWithinBounds();
    const existed = writer.has(path);
    const before = existed ? this.storedUnit(path) : undefined;
    const after = toUnit(path, file?.record.language, file?.facts?.declarations);
    const ties = toTies(file?.ties);
    const oldOffers = offersOf(before, toTies(writer.ties(path)));
    const offers = offersOf(after, ties);
    const oldSymbols = before ? writer.namedSymbols({ path }) : [];
    this.units.set(path, this.hold(after));
    this.ties.set(path, ties);
    if (ties) this.held += HELD_PER_DOCUMENT;
    if (after) this.unlinked.add(path);
    else if (ties?.document || ties?.api) this.untied.add(path);
    for (const key of oldOffers) {
      if (offers.has(key)) continue;
      writer.removeOffer(path, key);
      cached(this.newOffers, key, () => []);
    }
    write();
    for (const key of offers) {
      if (oldOffers.has(key)) continue;
      writer.addOffer(path, key);
      if (this.everOffered) this.everOffered.add(key);
      else addTo(this.newOffers, key, path);
    }
    if (writer.isFresh) return;
    if (oldOffers.has(ROUTES_KEY) || offers.has(ROUTES_KEY)) this.topics.add(topic.routes);
    const changes = existed === (file !== undefined) ? [topic.text(path)] : pathTopics(path);
    for (const changed of changes.concat(changedNameTopics(path, before, after))) this.topics.add(changed);
    for (const changed of changedSymbolTopics(oldSymbols, after ? writer.namedSymbols({ path }) : []))
      this.topics.add(changed);
  }

  /**
   * Links the changed source files, and those whose links depend on what changed. If some paths are `unsettled`,
   * because they are still being read, a file that asks about one of them is left for the next call.
   */
  async link(unsettled: string[], onProgress: (done: number, total: number) => void): Promise<void> {
    const { writer } = this;
    this.catalog = undefined;
    const unsettledTopics = new Set(unsettled.flatMap(pathTopics));
    for (const path of this.dependents()) {
      this.keepWithinBounds();
      (this.unitOf(path) ? this.unlinked : this.untied).add(path);
    }
    const paths = [...this.unlinked, ...(unsettled.length === 0 ? this.untied : [])];
    let yieldedAt = Date.now();
    for (const [index, path] of paths.entries()) {
      this.keepWithinBounds();
      this.catalog ??= this.newCatalog();
      const { catalog } = this;
      const code = this.unitOf(path);
      const { edges, unresolved, topics } = code
        ? linkFile(catalog, code, JSON.parse(unpack(writer.facts(path, "refs") as Uint8Array)) as Reference[])
        : linkTies(catalog, path, this.tiesOf(path) as Ties);
      if (!intersects(topics, unsettledTopics)) {
        writer.putLinks(path, edges, unresolved, topics);
        (code ? this.unlinked : this.untied).delete(path);
      }
      onProgress(index + 1, paths.length);
      if (Date.now() - yieldedAt < YIELD_EVERY_MS) continue;
      // Workers must be fed, and a server must notice that its client has gone.
      await new Promise(setImmediate);
      yieldedAt = Date.now();
    }
  }

  private newCatalog(): Catalog {
    const { writer, rootName } = this;
    return new Catalog({
      rootName,
      paths: writer.paths,
      unit: (path) => this.unitOf(path),
      text: (path) => writer.text(path),
      offering: (key) => this.offering(key),
      symbolsNamed: (name) => writer.namedSymbols({ name }),
      hasSymbol: (node) => writer.hasSymbol(node),
      ties: (path) => this.tiesOf(path),
    });
  }

  /** Only between two files: while one is linked, declarations are compared by identity. */
  private keepWithinBounds(): void {
    if (this.held + (this.catalog?.held ?? 0) <= this.maxHeld) return;
    this.held = 0;
    this.catalog = undefined;
    this.units.clear();
    this.ties.clear();
    this.writer.forgetSymbolIds();
    if (!this.writer.isFresh) return;
    this.everOffered ??= new KeyFilter();
    for (const key of this.newOffers.keys()) this.everOffered.add(key);
    this.newOffers.clear();
  }

  private offering(key: string): string[] {
    const { writer, everOffered } = this;
    if (writer.isFresh && !everOffered) return this.newOffers.get(key) ?? [];
    return everOffered?.mayHold(key) === false ? [] : writer.offering(key);
  }

  private hold(unit: Unit | undefined): Unit | undefined {
    this.held += unit?.sites.length ?? 0;
    return unit;
  }

  private unitOf(path: string): Unit | undefined {
    return cached(this.units, path, () => this.hold(this.storedUnit(path)));
  }

  private dependents(): string[] {
    if (this.writer.isFresh) return [];
    for (const [key, added] of this.newOffers) {
      if (offerChangeMatters(key, this.writer.offering(key).length - added.length)) this.topics.add(topic.offer(key));
    }
    return this.writer.dependents(this.topics);
  }

  private tiesOf(path: string): Ties | undefined {
    return cached(this.ties, path, () => toTies(this.writer.ties(path)));
  }

  private storedUnit(path: string): Unit | undefined {
    return toUnit(path, this.writer.language(path), this.writer.facts(path, "declarations"));
  }
}

function toUnit(path: string, languageId: string | undefined, packed: Uint8Array | undefined): Unit | undefined {
  const language = languageById(languageId);
  return language && packed && new Unit(path, language, JSON.parse(unpack(packed)) as Declaration[]);
}

function toTies(json: string | undefined): Ties | undefined {
  return json === undefined ? undefined : JSON.parse(json);
}

function offersOf(unit: Unit | undefined, ties: Ties | undefined): Set<string> {
  return new Set([...(unit?.offers.keys() ?? []), ...(ties?.offers ?? [])]);
}

function intersects(a: Set<number>, b: Set<number>): boolean {
  if (b.size > 0) for (const item of a) if (b.has(item)) return true;
  return false;
}
