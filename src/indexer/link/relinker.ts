import { basename } from "node:path";
import type { Reference } from "../../extract/code/facts.js";
import { LANGUAGES, languageById } from "../../extract/code/languages.js";
import { ROUTES_KEY, type Ties } from "../../extract/ties.js";
import { addTo, cached } from "../../model/collections.js";
import { familyOf } from "../../model/families.js";
import type { PackedFile } from "../../store/packed.js";
import { unpackDeclarations, unpackReferences } from "../../store/packed-facts.js";
import type { IndexWriter } from "../../store/sqlite/writer.js";
import { HashFilter } from "../../text/hash-filter.js";
import { linkTies } from "../ties/link-ties.js";
import { Catalog } from "./catalog.js";
import {
  changedNameTopics,
  changedSymbolTopics,
  offerChangeMatters,
  pathTopics,
  textTopics,
} from "./changed-topics.js";
import { linkFile } from "./link-file.js";
import { mayBeUnsettled, topic } from "./topics.js";
import { Unit } from "./unit.js";

const YIELD_EVERY_MS = 25;
/** About what a document's links and mentions weigh, in declarations. */
const HELD_PER_DOCUMENT = 20;

type OnProgress = (done: number, total: number) => void;

/** Follows one write: notes how each file's declarations change, then links those files and all that they affect. */
export class Relinker {
  private readonly writer: IndexWriter;
  private readonly rootName: string;
  private readonly units = new Map<string, Unit | undefined>();
  private readonly ties = new Map<string, Ties | undefined>();
  /** Packed, from when a file is written until it is linked. */
  private readonly references = new Map<string, Uint8Array | undefined>();
  /** Source files, with their families. */
  private readonly unlinked = new Map<string, string>();
  /** Documents and API pages, which may name anything, and so are linked last. */
  private readonly untied = new Set<string>();
  private readonly topics = new Set<number>();
  /** For each key, the files that have begun to offer it. A key that was only withdrawn has none. */
  private readonly newOffers = new Map<string, string[]>();
  /** Of a fresh index, the topics of all its offers. */
  private readonly everOffered: HashFilter | undefined;
  /** A fresh index is all in memory too, until it is too large to hold. */
  private holdsAll: boolean;
  /** Past this many declarations in memory, they are dropped and read again from the index as they are needed. */
  private readonly maxHeld: number;
  private held = 0;
  private isAbandoned = false;
  private catalog: Catalog | undefined;

  constructor(writer: IndexWriter, root: string, maxHeld: number, formerRootName?: string) {
    this.maxHeld = maxHeld;
    this.writer = writer;
    this.everOffered = writer.isFresh ? new HashFilter() : undefined;
    this.holdsAll = writer.isFresh;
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
    // What a large first build reads would be dropped again before it is linked.
    const isHeld = this.holdsAll || !writer.isFresh;
    if (isHeld) {
      this.units.set(path, this.hold(after));
      this.references.set(path, file?.facts?.references);
      this.ties.set(path, ties);
      if (ties) this.held += HELD_PER_DOCUMENT;
    } else {
      this.units.delete(path);
      this.ties.delete(path);
    }
    if (after) this.unlinked.set(path, after.family);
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
      this.everOffered?.add(topic.offer(key));
      if (isHeld) addTo(this.newOffers, key, path);
    }
    if (writer.isFresh) return;
    if (oldOffers.has(ROUTES_KEY) || offers.has(ROUTES_KEY)) this.topics.add(topic.routes);
    const changes = existed === (file !== undefined) ? textTopics(path) : pathTopics(path);
    for (const changed of changes.concat(changedNameTopics(path, before, after))) this.topics.add(changed);
    for (const changed of changedSymbolTopics(oldSymbols, after ? writer.namedSymbols({ path }) : []))
      this.topics.add(changed);
  }

  /**
   * In a first build, links the files of one family of languages, or without one the documents, while the `unsettled`
   * paths are still being read. A file that asks about one of those is left for `link`.
   */
  async linkEarly(family: string | undefined, unsettled: Iterable<string>, onProgress: OnProgress): Promise<void> {
    const own =
      family === undefined
        ? [...this.untied]
        : [...this.unlinked.keys()].filter((path) => this.unlinked.get(path) === family);
    const unsettledTopics = new Set<number>();
    for (const path of unsettled) for (const each of pathTopics(path)) unsettledTopics.add(each);
    // An import may lead into another family, whose names may not all be in.
    for (const other of LANGUAGES.map(({ id }) => familyOf(id)))
      if (family && other !== family) unsettledTopics.add(topic.family(other));
    await this.linkAll(own, unsettledTopics, onProgress);
  }

  /** Links the changed files, and those whose links depend on what changed. */
  async link(onProgress: OnProgress): Promise<void> {
    for (const path of this.dependents()) {
      this.keepWithinBounds();
      const unit = this.unitOf(path);
      if (unit) this.unlinked.set(path, unit.family);
      else this.untied.add(path);
    }
    await this.linkAll([...this.unlinked.keys(), ...this.untied], new Set(), onProgress);
  }

  /** Ends the linking that is under way, and any later one, since the write has failed. */
  abandon(): void {
    this.isAbandoned = true;
  }

  private async linkAll(paths: string[], unsettledTopics: Set<number>, onProgress: OnProgress): Promise<void> {
    const { writer } = this;
    let yieldedAt = Date.now();
    for (const [index, path] of paths.entries()) {
      if (this.isAbandoned) throw new Error("the write has failed");
      this.keepWithinBounds();
      this.catalog ??= this.newCatalog();
      const { catalog } = this;
      const code = this.unitOf(path);
      const { edges, unresolved, topics } = code
        ? linkFile(catalog, code, this.takeReferences(path))
        : linkTies(catalog, path, this.tiesOf(path) as Ties);
      if (!asksAbout(topics, unsettledTopics)) {
        writer.putLinks(path, edges, unresolved, topics);
        (code ? this.unlinked : this.untied).delete(path);
      }
      onProgress(index + 1, paths.length);
      if (Date.now() - yieldedAt < YIELD_EVERY_MS) continue;
      // Workers must be fed, and a server must notice that its client has gone.
      await new Promise(setImmediate);
      yieldedAt = Date.now();
    }
    this.catalog = undefined;
  }

  private newCatalog(): Catalog {
    const { writer, rootName } = this;
    return new Catalog({
      rootName,
      paths: writer.paths,
      unit: (path) => this.unitOf(path),
      text: (path) => writer.text(path),
      offering: (key, enough) => (this.holdsAll ? (this.newOffers.get(key) ?? []) : writer.offering(key, enough)),
      mayOffer: (asked) => this.everOffered?.mayHold(asked) ?? true,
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
    this.references.clear();
    this.ties.clear();
    this.writer.forgetSymbolIds();
    this.holdsAll = false;
    if (this.writer.isFresh) this.newOffers.clear();
  }

  private hold(unit: Unit | undefined): Unit | undefined {
    this.held += unit?.sites.length ?? 0;
    return unit;
  }

  private unitOf(path: string): Unit | undefined {
    return cached(this.units, path, () => this.hold(this.storedUnit(path)));
  }

  private takeReferences(path: string): Reference[] {
    const packed = this.references.get(path) ?? (this.writer.facts(path, "refs") as Uint8Array);
    this.references.delete(path);
    return unpackReferences(packed);
  }

  private dependents(): string[] {
    if (this.writer.isFresh) return [];
    for (const [key, added] of this.newOffers) {
      if (offerChangeMatters(key, this.writer.offering(key).length - added.length)) this.topics.add(topic.offer(key));
    }
    return this.writer.dependents(this.topics);
  }

  private tiesOf(path: string): Ties | undefined {
    return cached(this.ties, path, () => {
      this.held += HELD_PER_DOCUMENT;
      return toTies(this.writer.ties(path));
    });
  }

  private storedUnit(path: string): Unit | undefined {
    return toUnit(path, this.writer.language(path), this.writer.facts(path, "declarations"));
  }
}

function toUnit(path: string, languageId: string | undefined, packed: Uint8Array | undefined): Unit | undefined {
  const language = languageById(languageId);
  return language && packed && new Unit(path, language, unpackDeclarations(packed));
}

function toTies(json: string | undefined): Ties | undefined {
  return json === undefined ? undefined : JSON.parse(json);
}

function offersOf(unit: Unit | undefined, ties: Ties | undefined): Set<string> {
  return new Set([...(unit?.offers.keys() ?? []), ...(ties?.offers ?? [])]);
}

function asksAbout(topics: Set<number>, unsettled: Set<number>): boolean {
  if (unsettled.size > 0) for (const asked of topics) if (mayBeUnsettled(asked) && unsettled.has(asked)) return true;
  return false;
}
