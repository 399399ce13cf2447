// A plane as if some of its files were not there: in lists, edges, word counts and spelling alike.
import type { Relation } from "../../model/graph.js";
import type { Category, Section, SkippedFile } from "../../model/pages.js";
import type {
  AmbiguousLink,
  FileFilter,
  Handle,
  Link,
  Plane,
  PlaneTotals,
  Shortlist,
  StoredFile,
  StoredSymbol,
  UnresolvedCalls,
} from "../../store/plane.js";

/** The documents to hide. Documents hold no symbols, so hiding their files hides all of them. */
export class Withheld {
  readonly paths: ReadonlySet<string>;
  readonly handles: readonly Handle[];
  readonly termCount: number;

  constructor(documents: StoredFile[]) {
    this.paths = new Set(documents.map(({ path }) => path));
    this.handles = documents.map(({ handle }) => handle);
    this.termCount = documents.reduce((sum, { termCount }) => sum + termCount, 0);
  }
}

/** The pages whose words alone count. Naming them is cheaper than naming all the code around them. */
export class Searched {
  readonly handles: readonly Handle[];
  readonly averageTermCount: number;
  /** By prefix. Only spelling asks, for two letters, so they stay few. */
  readonly terms = new Map<string, string[]>();

  constructor(pages: StoredFile[]) {
    this.handles = pages.map(({ handle }) => handle);
    this.averageTermCount = pages.reduce((sum, { termCount }) => sum + termCount, 0) / Math.max(1, pages.length);
  }
}

/** The edges between shown files that a hidden one took, by answering to the same name. */
export interface RestoredLinks {
  /** By the near end. Where the index has the same edge from another line, the two are one here. */
  in: Map<Handle, Link[]>;
  out: Map<Handle, Link[]>;
  /** For each page, the sources of the edges into it that the index lacks. */
  dependents: Map<Handle, Handle[]>;
  /** Each `path\0target` that only a draft made ambiguous. */
  settled: Set<string>;
}

export const linkKey = ({ near, rel, far }: Link): string => `${near} ${rel} ${far}`;

export class WithholdingPlane implements Plane {
  constructor(
    private readonly whole: Plane,
    private readonly withheld: Withheld,
    private readonly restored: () => Promise<RestoredLinks>,
    /** Without it, a search leaves out only what is withheld. */
    private readonly searched?: Searched,
  ) {}

  async shortlist(terms: Map<string, number>, filter: FileFilter, limit: number, paths?: string[]): Promise<Shortlist> {
    const { whole, searched } = this;
    if (searched) {
      const list = await whole.shortlistAmong(searched.handles, terms, filter, limit, paths);
      return { ...list, averageTermCount: searched.averageTermCount };
    }
    const { handles, termCount } = this.withheld;
    const list = await whole.shortlist(terms, { ...filter, without: handles }, limit, this.open(paths ?? []));
    const fileCount = Math.max(list.fileCount - handles.length, ...list.frequencies.values());
    return {
      fileCount,
      averageTermCount: (Math.round(list.averageTermCount * list.fileCount) - termCount) / Math.max(1, fileCount),
      frequencies: list.frequencies,
      candidates: list.candidates.filter(({ file }) => !this.withheld.paths.has(file.path)),
    };
  }

  shortlistAmong(among: readonly Handle[], ...request: Parameters<Plane["shortlist"]>): Promise<Shortlist> {
    return this.whole.shortlistAmong(this.openAmong(among), ...request);
  }

  termsAmong(among: readonly Handle[], prefix: string): Promise<string[]> {
    return this.whole.termsAmong(this.openAmong(among), prefix);
  }

  async dependents(files: Handle[]): Promise<Map<Handle, Handle[]>> {
    const hidden = new Set(this.withheld.handles);
    const [all, { dependents }] = [await this.whole.dependents(files), await this.restored()];
    const sourcesOf = (file: Handle): Handle[] =>
      (all.get(file) ?? []).filter((source) => !hidden.has(source)).concat(dependents.get(file) ?? []);
    return new Map(files.map((file) => [file, sourcesOf(file)]));
  }

  async termsStartingWith(prefix: string): Promise<string[]> {
    const { whole, searched } = this;
    if (!searched) return whole.termsStartingWith(prefix, this.withheld.handles);
    const terms = searched.terms.get(prefix) ?? (await whole.termsAmong(searched.handles, prefix));
    searched.terms.set(prefix, terms);
    return terms;
  }

  filesWithTerms(terms: string[], only?: "unanalysed"): Promise<StoredFile[]> {
    return this.shown(this.whole.filesWithTerms(terms, only));
  }

  files(paths: string[]): Promise<StoredFile[]> {
    return this.whole.files(this.open(paths));
  }

  filesUnder(folder: string, category?: Category): Promise<StoredFile[]> {
    return this.shown(this.whole.filesUnder(folder, category));
  }

  filesEndingWith(tail: string): Promise<StoredFile[]> {
    return this.shown(this.whole.filesEndingWith(tail));
  }

  apiPages(spec?: string): Promise<StoredFile[]> {
    return this.whole.apiPages(spec);
  }

  pagesKnownAs(key: string): Promise<StoredFile[]> {
    return this.shown(this.whole.pagesKnownAs(key));
  }

  sections(paths: string[]): Promise<Map<string, Section[]>> {
    return this.whole.sections(this.open(paths));
  }

  texts(paths: string[]): Promise<Map<string, string>> {
    return this.whole.texts(this.open(paths));
  }

  symbolsIn(paths: string[]): Promise<StoredSymbol[]> {
    return this.whole.symbolsIn(paths);
  }

  symbolsNamed(names: string[]): Promise<StoredSymbol[]> {
    return this.whole.symbolsNamed(names);
  }

  symbols(handles: Handle[]): Promise<StoredSymbol[]> {
    return this.whole.symbols(handles);
  }

  async links(nodes: Handle[], direction: "in" | "out", relations?: readonly Relation[]): Promise<Link[]> {
    const stored = await this.whole.links(nodes, direction, relations);
    const links = stored.filter(({ farPath }) => !this.withheld.paths.has(farPath));
    const byNode = (await this.restored())[direction];
    const restored = nodes
      .flatMap((node) => byNode.get(node) ?? [])
      .filter(({ rel }) => relations?.includes(rel) ?? true);
    return restored.length === 0
      ? links
      : [...new Map([...links, ...restored].map((link) => [linkKey(link), link])).values()];
  }

  async ambiguousLinks(): Promise<AmbiguousLink[]> {
    const { settled } = await this.restored();
    return (await this.shown(this.whole.ambiguousLinks())).filter(
      ({ path, target }) => !settled.has(`${path}\0${target}`),
    );
  }

  unresolvedCalls(name: string): Promise<UnresolvedCalls[]> {
    return this.shown(this.whole.unresolvedCalls(name));
  }

  /** A file that was not read may be a draft, and a secret's name is nobody's business. */
  async skipped(): Promise<SkippedFile[]> {
    const skipped = await this.whole.skipped();
    return skipped.filter(({ path, reason }) => reason !== "secret" && !/\.(?:md[xc]?|markdown|org)$/i.test(path));
  }

  async totals(): Promise<PlaneTotals> {
    const totals = await this.whole.totals();
    const hidden = [...this.withheld.handles];
    if (hidden.length === 0) return totals;
    const edges = (await this.whole.links(hidden, "out")).length + (await this.links(hidden, "in")).length;
    const restored = [...(await this.restored()).dependents.values()].flat().length;
    return { ...totals, edges: totals.edges - edges + restored };
  }

  private open(paths: string[]): string[] {
    return paths.filter((path) => !this.withheld.paths.has(path));
  }

  private openAmong(files: readonly Handle[]): Handle[] {
    const hidden = new Set(this.withheld.handles);
    return files.filter((file) => !hidden.has(file));
  }

  private async shown<Item extends { path: string }>(items: Promise<Item[]>): Promise<Item[]> {
    return (await items).filter(({ path }) => !this.withheld.paths.has(path));
  }
}
