// The linker's only window on other files. It notes every topic that it is asked about, so that after a change
// exactly those files can be linked again whose result may differ. That is what makes an update equal a fresh build.
import type { ProjectFiles } from "../../extract/code/language.js";
import { ROUTES_KEY, type Ties } from "../../extract/ties.js";
import { cached, groupBy } from "../../model/collections.js";
import type { NodeRef } from "../../model/graph.js";
import { compareText, nameOf } from "../../model/paths.js";
import type { NamedSymbol } from "../../store/packed.js";
import { hashText } from "../../text/hash.js";
import { hashNamespace, topic } from "./topics.js";
import type { Site, Unit } from "./unit.js";

/** The index as it stands after the changed files have been written. */
interface LinkSource {
  rootName: string;
  paths: Pick<ReadonlySet<string>, "has" | "keys">;
  unit(path: string): Unit | undefined;
  text(path: string): string | undefined;
  /** The files that offer a key, in any order. It may stop after `enough`. */
  offering(key: string, enough?: number): string[];
  /** False if it is certain that no file offers a key of that topic. */
  mayOffer(topic: number): boolean;
  symbolsNamed(name: string): NamedSymbol[];
  hasSymbol(node: NodeRef): boolean;
  ties(path: string): Ties | undefined;
}

/** Where more files offer a key, one topic stands for them all, or each user of the key would note each of them. */
export const MAX_FILES_NOTED = 8;

interface Remembered {
  value: unknown;
  topics: number[];
  /** The serial number of the last set of topics to which they were added. */
  chargedTo: number;
}

const NO_PATHS: string[] = [];

export class Catalog implements ProjectFiles {
  private readonly source: LinkSource;
  private readonly units = new Map<string, Unit | undefined>();
  private readonly offerers = new Map<string, string[]>();
  private readonly offeredKeys = new Map<string, boolean>();
  private readonly manifests = new Map<unknown, Map<string, unknown>>();
  private readonly tails = new Map<string, string[]>();
  private readonly remembered = new Map<string, Remembered>();
  private readonly namespaceHashes = new Map<string, number>();
  private readonly symbols = new Map<string, NamedSymbol[]>();
  private rememberedTopics = 0;
  private byName: Map<string, string[]> | undefined;
  private topics = new Set<number>();
  private serial = 1;
  private lastSerial = 1;
  private own: Unit | undefined;

  constructor(source: LinkSource) {
    this.source = source;
  }

  /** About what its own look-ups take in memory, counted in declarations. */
  get held(): number {
    return (
      this.remembered.size / 2 +
      (this.offerers.size + this.offeredKeys.size + this.symbols.size) / 4 +
      this.rememberedTopics / 16
    );
  }

  /** Begins with a file. What it asks of itself is not noted, since any change to it links it again. */
  start(unit: Unit): void {
    this.takeTopics();
    this.own = unit;
  }

  /** The topics asked about since the last call. */
  takeTopics(): Set<number> {
    const { topics } = this;
    this.topics = new Set();
    this.serial = ++this.lastSerial;
    this.own = undefined;
    return topics;
  }

  /** Computes once for all files, and charges each of them with the topics that it took. */
  remember<Value>(key: string, compute: () => Value): Value {
    let entry = this.remembered.get(key);
    if (!entry) {
      const { own, serial } = this;
      const outer = this.takeTopics();
      entry = { value: compute(), topics: [...this.topics], chargedTo: 0 };
      this.remembered.set(key, entry);
      this.rememberedTopics += entry.topics.length;
      this.topics = outer;
      this.serial = serial;
      this.own = own;
    }
    if (entry.chargedTo !== this.serial) for (const asked of entry.topics) this.topics.add(asked);
    entry.chargedTo = this.serial;
    return entry.value as Value;
  }

  unit(path: string): Unit | undefined {
    const unit = this.load(path);
    this.topics.add(topic.name(unit?.pathHash ?? hashText(path), ""));
    this.topics.add(unit ? unit.familyTopic : topic.path(path));
    return unit;
  }

  /** Notes that a declaration is being read. */
  touch(site: Site): Site {
    if (site.unit !== this.own) this.topics.add(topic.name(site.unit.pathHash, site.topic));
    return site;
  }

  membersOf(site: Site, name: string): Site[] | undefined {
    if (site.unit !== this.own) this.topics.add(topic.name(site.unit.pathHash, name));
    return site.members?.get(name);
  }

  /** Most names that are sought in a namespace are not there, which this tells without making a key. */
  mayBeOffered(namespace: string, name: string): boolean {
    return this.mayOffer(
      topic.qualified(
        cached(this.namespaceHashes, namespace, () => hashNamespace(namespace)),
        name,
      ),
    );
  }

  /** Spares listing the files, of which a namespace may have thousands. */
  isOffered(key: string): boolean {
    return (
      this.mayOffer(topic.offer(key)) && cached(this.offeredKeys, key, () => this.source.offering(key, 1).length > 0)
    );
  }

  offerCount(key: string): number {
    return this.pathsOffering(key).length;
  }

  /** A type that hundreds of files reopen is asked for again and again, so the list is kept. Do not change it. */
  offered(key: string): Site[] {
    const paths = this.pathsOffering(key);
    if (paths.length <= MAX_FILES_NOTED) {
      const sites: Site[] = [];
      for (const path of paths) for (const site of this.unit(path)?.offers.get(key) ?? []) sites.push(this.touch(site));
      return sites;
    }
    return this.remember(key, () => {
      const sites = paths.flatMap((path) => this.load(path)?.offers.get(key) ?? []);
      for (const site of sites) this.topics.add(topic.anywhere(site.topic));
      return sites;
    });
  }

  /** The members of that name in all that is offered under a key, in the same order. */
  membersOfOffered(key: string, name: string): Site[] {
    this.topics.add(topic.anywhere(name));
    const byName = this.remember(`members ${key}`, () =>
      groupBy(
        this.offered(key).flatMap(({ members }) => [...(members?.values() ?? [])].flat()),
        ({ declaration }) => declaration.name,
      ),
    );
    return byName.get(name) ?? [];
  }

  isRootName(name: string, spell = (rootName: string): string => rootName): boolean {
    this.topics.add(topic.root(name));
    return name === spell(this.source.rootName);
  }

  has(path: string): boolean {
    this.topics.add(topic.path(path));
    return this.source.paths.has(path);
  }

  endingWith(tail: string): readonly string[] {
    this.topics.add(topic.tail(tail, 2));
    return this.pathsEndingWith(tail);
  }

  read<Parsed>(path: string, parse: (text: string) => Parsed): Parsed | undefined {
    this.topics.add(topic.text(path));
    return this.source.paths.has(path) ? this.parsed(path, parse) : undefined;
  }

  /** One topic stands for them all, or each file of a monorepo would note each of its manifests. */
  readAll<Parsed>(name: string, parse: (text: string) => Parsed | undefined): ReadonlyMap<string, Parsed> {
    return this.remember(`all\0${name}`, () => {
      this.topics.add(topic.texts(name));
      const all = this.pathsEndingWith(name).map((path) => [path, this.parsed(path, parse)] as const);
      return new Map(all.flatMap(([path, parsed]) => (parsed === undefined ? [] : [[path, parsed]])));
    });
  }

  /** The project's own symbols of a name, by path: not local ones, nor those of tests, examples and copied code. */
  symbolsNamed(name: string): NamedSymbol[] {
    this.topics.add(topic.symbol(name));
    return cached(this.symbols, name, () => this.source.symbolsNamed(name));
  }

  hasSymbol(node: NodeRef): boolean {
    this.topics.add(topic.text(node.path));
    return this.source.hasSymbol(node);
  }

  ties(path: string): Ties | undefined {
    this.topics.add(topic.text(path));
    return this.source.ties(path);
  }

  /** One topic stands for all of them, since an operation may be handled anywhere. */
  routeFiles(): [string, Ties][] {
    this.topics.add(topic.routes);
    return this.pathsOffering(ROUTES_KEY).map((path) => [path, this.source.ties(path) as Ties]);
  }

  pathsOffering(key: string): string[] {
    if (!this.mayOffer(topic.offer(key))) return NO_PATHS;
    return cached(this.offerers, key, () => this.source.offering(key).sort(compareText));
  }

  private mayOffer(asked: number): boolean {
    this.topics.add(asked);
    return this.source.mayOffer(asked);
  }

  private pathsEndingWith(tail: string): string[] {
    return cached(this.tails, tail, () => {
      this.byName ??= groupBy(this.source.paths.keys(), nameOf);
      const ending = `/${tail}`;
      return (this.byName.get(nameOf(tail)) ?? [])
        .filter((path) => path === tail || path.endsWith(ending))
        .sort(compareText);
    });
  }

  private parsed<Parsed>(path: string, parse: (text: string) => Parsed): Parsed | undefined {
    const known = cached(this.manifests, parse, () => new Map<string, unknown>());
    return cached(known, path, () => {
      const text = this.source.text(path);
      try {
        return text === undefined ? undefined : parse(text);
      } catch {
        return undefined;
      }
    }) as Parsed | undefined;
  }

  private load(path: string): Unit | undefined {
    return cached(this.units, path, () => this.source.unit(path));
  }
}
