// The served pages, for as long as one read lasts.
import { pageKey } from "../../model/page-names.js";
import type { Plane, StoredFile } from "../../store/plane.js";
import type { Catalogue } from "./catalogue.js";
import { factsOf, isMarkdown, type PageFacts, plainFacts, withoutSuffix } from "./facts.js";
import { type PageRole, roleOf } from "./flavour.js";
import { restoredLinks } from "./restored-links.js";
import { type RestoredLinks, WithholdingPlane } from "./withholding-plane.js";

export const TEXTS_AT_ONCE = 200;

export interface ShownPage {
  file: StoredFile;
  id: string;
  /** From the wiki's own folder. */
  path: string;
  role: PageRole;
  facts: PageFacts;
}

/** By path. It outlives versions, so that an edit costs one page's parse. */
export type FactCache = Map<string, { contentHash: string; facts: PageFacts }>;

export class View {
  /** Holds nothing that is withheld. */
  readonly plane: Plane;

  constructor(
    readonly catalogue: Catalogue,
    /** Only for telling where the links of served pages lead. */
    readonly wholePlane: Plane,
    private readonly known: FactCache,
  ) {
    this.plane = new WithholdingPlane(wholePlane, catalogue.withheld, () => this.restoredLinks(), catalogue.searched);
  }

  restoredLinks(): Promise<RestoredLinks> {
    return this.catalogue.once("restored links", () => restoredLinks(this));
  }

  /** `texts` are any that the caller has read already. */
  async pages(files: StoredFile[], texts?: Map<string, string>): Promise<ShownPage[]> {
    const facts = files.map((file) => {
      const known = this.known.get(file.path);
      return isMarkdown(file) ? (known?.contentHash === file.contentHash ? known.facts : undefined) : plainFacts(file);
    });
    const unread = [...files.entries()].filter(([at]) => !facts[at]);
    for (let start = 0; start < unread.length; start += TEXTS_AT_ONCE) {
      const batch = unread.slice(start, start + TEXTS_AT_ONCE);
      const read = texts ?? (await this.plane.texts(batch.map(([, { path }]) => path)));
      for (const [at, { path, contentHash }] of batch) {
        facts[at] = factsOf(path, read.get(path) ?? "");
        this.known.set(path, { contentHash, facts: facts[at] });
      }
    }
    return files.map((file, at) => {
      const path = this.catalogue.shownPath(file.path);
      const own = facts[at] as PageFacts;
      return {
        file,
        path,
        id: own.ownId || withoutSuffix(path),
        role: roleOf(this.catalogue.flavour, file.path),
        facts: own,
      };
    });
  }

  async pagesAt(paths: string[]): Promise<ShownPage[]> {
    const shown = paths.filter((path) => this.catalogue.shows(path));
    const others = shown.filter((path) => !this.catalogue.document(path));
    const documents = shown.flatMap((path) => this.catalogue.document(path) ?? []);
    return this.pages(others.length > 0 ? documents.concat(await this.plane.files(others)) : documents);
  }

  /** The page at this path, or else those with this id, of which there should be one. */
  async find(key: string): Promise<ShownPage[]> {
    const claimants = (await this.plane.pagesKnownAs(pageKey.id(key))).map(({ path }) => path);
    const pages = await this.pagesAt([...new Set([...this.pathsFor(key), ...claimants])]);
    const exact = pages.filter(({ path }) => path === key);
    return exact.length > 0 ? exact : pages.filter(({ id }) => id === key);
  }

  /** Only by its path, so that nothing which a draft says can be guessed at. */
  isWithheld(key: string): boolean {
    return this.pathsFor(key).some((path) => this.catalogue.drafts.has(path));
  }

  /** The first pages of all: the Markdown, and then any other files. */
  async firstFiles(count: number): Promise<StoredFile[]> {
    const { pages, scope } = this.catalogue;
    if (!scope.isAll || pages.length >= count) return pages.slice(0, count);
    return pages.concat((await this.otherFiles()).slice(0, count - pages.length));
  }

  otherFiles(): Promise<StoredFile[]> {
    return this.catalogue.once("other files", async () =>
      (await this.plane.filesUnder("")).filter((file) => !isMarkdown(file)),
    );
  }

  pageCount(): Promise<number> {
    const { pages, scope } = this.catalogue;
    return this.catalogue.once("page count", async () =>
      scope.isAll ? (await this.plane.shortlist(new Map(), {}, 1)).fileCount : pages.length,
    );
  }

  private pathsFor(key: string): string[] {
    return [key, `${key}.md`, `${key}.org`].map((path) => this.catalogue.storedPath(path));
  }
}
