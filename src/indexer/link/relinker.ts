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
import { linkFile } from "./link-file.js";
import { Unit } from "./unit.js";

const YIELD_EVERY_MS = 25;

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

  constructor(writer: IndexWriter, root: string, formerRootName?: string) {
    this.writer = writer;
    this.rootName = basename(root);
    if (formerRootName !== undefined) this.topics.add(topic.root(formerRootName)).add(topic.root(this.rootName));
  }

  /** Runs `write`, which replaces a path's content with `file`, or with nothing. */
  replace(path: string, file: PackedFile | undefined, write: () => void): void {
    const { writer } = this;
    const existed = writer.has(path);
    const before = existed ? this.storedUnit(path) : undefined;
    const after = toUnit(path, file?.record.language, file?.facts?.declarations);
    const ties = toTies(file?.ties);
    const oldOffers = offersOf(before, toTies(writer.ties(path)));
    const offers = offersOf(after, ties);
    const oldSymbols = before ? writer.namedSymbols({ path }) : [];
    this.units.set(path, after);
    this.ties.set(path, ties);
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
      addTo(this.newOffers, key, path);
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
    const { writer, rootName } = this;
    const unit = (path: string): Unit | undefined => cached(this.units, path, () => this.storedUnit(path));
    const catalog = new Catalog({
      rootName,
      paths: writer.paths,
      unit,
      text: (path) => writer.text(path),
      offering: (key) => (writer.isFresh ? (this.newOffers.get(key) ?? []) : writer.offering(key)),
      symbolsNamed: (name) => writer.namedSymbols({ name }),
      hasSymbol: (node) => writer.hasSymbol(node),
      ties: (path) => this.tiesOf(path),
    });
    const unsettledTopics = new Set(unsettled.flatMap(pathTopics));
    for (const path of this.dependents()) (unit(path) ? this.unlinked : this.untied).add(path);
    const paths = [...this.unlinked, ...(unsettled.length === 0 ? this.untied : [])];
    let yieldedAt = Date.now();
    for (const [index, path] of paths.entries()) {
      const code = unit(path);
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
