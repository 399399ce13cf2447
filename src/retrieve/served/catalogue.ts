// Which pages one version of a plane serves to one audience. It lists documents, and reads none of their text.
import { foldName, nameOfDocument } from "../../model/page-names.js";
import { sortByPath } from "../../model/paths.js";
import type { FileFilter, Plane, StoredFile } from "../../store/plane.js";
import { isMarkdown, withoutSuffix } from "./facts.js";
import {
  type Flavour,
  flavourOf,
  isPage,
  type PageRole,
  roleOf,
  type SettingsAt,
  type Surroundings,
} from "./flavour.js";
import { Searched, Withheld } from "./withholding-plane.js";

const ROLE_ORDER: PageRole[] = ["hot", "index", "overview"];

export interface Scope {
  /** Every file of the plane is a page, not only the wiki's Markdown. */
  isAll: boolean;
  hasDrafts: boolean;
}

export class Catalogue {
  /** The Markdown pages that this audience sees, by path. */
  readonly pages: StoredFile[];
  /** The pages that speak for the wiki: one of each role first. */
  readonly hubs: StoredFile[];
  /** The folder that paths count from. */
  readonly base: string;
  readonly withheld: Withheld;
  /** Undefined if every file is served. */
  readonly searched: Searched | undefined;
  /** The paths of the pages that are kept from this audience. */
  readonly drafts: ReadonlySet<string>;
  private readonly documents: Map<string, StoredFile>;
  private readonly results = new Map<string, Promise<unknown>>();
  private names: Map<string, StoredFile> | undefined;

  private constructor(
    documents: StoredFile[],
    readonly flavour: Flavour,
    readonly scope: Scope,
  ) {
    const isServed = (file: StoredFile): boolean => scope.isAll || isPage(flavour, file.path);
    const shown = new Set(documents.filter((file) => isServed(file) && (scope.hasDrafts || !file.draft)));
    const withheld = documents.filter((file) => !shown.has(file));
    this.documents = new Map(documents.map((file) => [file.path, file]));
    this.base = scope.isAll ? "" : flavour.base;
    this.withheld = new Withheld(withheld);
    this.drafts = new Set(withheld.filter(isServed).map(({ path }) => path));
    this.pages = [...shown].filter(isMarkdown);
    this.searched = scope.isAll ? undefined : new Searched(this.pages);
    const hubs = this.pages.filter(({ path }) => roleOf(flavour, path) !== "topic");
    const byRole = ROLE_ORDER.map((role) =>
      hubs.filter(({ path }) => roleOf(flavour, path) === role).sort((a, b) => a.path.length - b.path.length),
    );
    this.hubs = [...byRole.flatMap((files) => files.slice(0, 1)), ...byRole.flatMap((files) => files.slice(1))];
  }

  /** `earlier` is the catalogue of a version that differs only in the given files, and spares listing the others. */
  static async of(
    plane: Plane,
    around: Surroundings,
    settingsAt: SettingsAt,
    scope: Scope,
    earlier?: { catalogue: Catalogue; changed: string[] },
  ): Promise<Catalogue> {
    const documents = await (earlier?.catalogue.documentsAfter(plane, earlier.changed) ??
      plane.filesUnder("", "document"));
    const paths = documents.map(({ path }) => path);
    return new Catalogue(documents, await flavourOf(plane, paths, around, settingsAt), scope);
  }

  /** What a search must keep to. */
  get filter(): FileFilter {
    if (this.scope.isAll) return {};
    const kind = this.flavour.kind === "logseq" ? { category: "document" } : { language: "markdown" };
    return { ...kind, ...(this.base !== "" && { pathPrefix: `${this.base}/` }) };
  }

  shows(path: string): boolean {
    return !this.withheld.paths.has(path) && (this.scope.isAll || this.documents.has(path));
  }

  /** Withheld ones too. */
  document(path: string): StoredFile | undefined {
    return this.documents.get(path);
  }

  /** The page with this path, file name or title. */
  named(name: string): StoredFile | undefined {
    const keyings: ((file: StoredFile) => string)[] = [
      ({ title }) => title ?? "",
      ({ path }) => nameOfDocument(path),
      ({ path }) => withoutSuffix(this.shownPath(path)),
    ];
    // Later entries win: the surer key, and the earlier page.
    this.names ??= new Map(
      keyings.flatMap((keyOf) => this.pages.map((file) => [foldName(keyOf(file)), file] as const).reverse()),
    );
    return name.trim() === "" ? undefined : this.names.get(foldName(withoutSuffix(name)));
  }

  shownPath(path: string): string {
    return this.base === "" ? path : path.slice(this.base.length + 1);
  }

  storedPath(path: string): string {
    return this.base === "" ? path : `${this.base}/${path}`;
  }

  /** Computes something of the whole corpus once. A failure is not kept. */
  once<Result>(key: string, compute: () => Promise<Result>): Promise<Result> {
    const known = this.results.get(key) as Promise<Result> | undefined;
    if (known) return known;
    const result = compute();
    this.results.set(key, result);
    result.catch(() => this.results.delete(key));
    return result;
  }

  private async documentsAfter(plane: Plane, changed: string[]): Promise<StoredFile[]> {
    const paths = new Set(changed);
    const kept = [...this.documents.values()].filter(({ path }) => !paths.has(path));
    return sortByPath(kept.concat((await plane.files(changed)).filter(({ category }) => category === "document")));
  }
}
