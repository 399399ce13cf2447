// Whether each page still matches what it was written from. It is worked out on each read, and never stored.
import type { readCitationMarks } from "../../formats/citations.js";
import { type CompileState, ownersBySlug } from "../../formats/compile-state.js";
import { readOrigin } from "../../formats/page-origin.js";
import type { WikiPage } from "../../formats/wiki-page.js";
import { cached } from "../../model/collections.js";
import type { Freshness } from "../../model/context-pack.js";
import type { FollowedCitation } from "../../model/wiki.js";
import { CitedFiles } from "./cited-files.js";
import { isSelected, sourceStanding } from "./sources.js";
import { baselineReader, orWarn, readSettings, readState, type Wiki } from "./wiki.js";

/** Reads each file once and only when it is needed, so make one for each answer. */
export class PageStandings {
  readonly state: CompileState;
  readonly cited: CitedFiles;
  private readonly wiki: Wiki;
  private readonly owners: Map<string, string[]>;
  private readonly baselineOf: ReturnType<typeof baselineReader>;
  private readonly isSource: (id: string) => boolean;
  private readonly sources = new Map<string, ReturnType<typeof sourceStanding>>();
  private readonly followed = new Map<string, FollowedCitation[]>();

  constructor(wiki: Wiki) {
    this.wiki = wiki;
    this.state = readState(wiki);
    this.cited = new CitedFiles(wiki);
    this.baselineOf = baselineReader(wiki);
    this.owners = ownersBySlug(this.state);
    const selection = orWarn(wiki, () => readSettings(wiki).sources);
    this.isSource = (id) => !selection || isSelected(selection, id);
  }

  /** A concept goes by the sources that own it, and a page about code by the lines that it cites. */
  freshnessOf(page: WikiPage): Freshness {
    if (!page.isOrphaned && (page.staleAfterMs ?? Number.POSITIVE_INFINITY) <= Date.now()) return "stale";
    if (page.directory === "code") return page.isOrphaned ? "orphaned" : this.freshnessOfCode(page);
    if (page.directory !== "concepts" || this.state.status !== "ok") return "unverified";
    if (page.isOrphaned) return "orphaned";
    const owners = this.ownersOf(page).map((id) => (this.isWrittenFrom(page, id) ? "same" : this.standingOf(id)));
    if (owners.length === 0) return "unverified";
    if (owners.every((standing) => standing === "gone")) return "orphaned";
    const isFrozen = this.state.frozenSlugs.includes(page.slug);
    return owners.every((standing) => standing === "same") && !isFrozen ? "fresh" : "stale";
  }

  /** `marks` spares reading those of its body again. */
  citationsOf(page: WikiPage, marks?: ReturnType<typeof readCitationMarks>): FollowedCitation[] {
    if (!page.body.includes("^[")) return [];
    return cached(this.followed, page.id, () =>
      this.cited.follow(page.directory, page.body, this.baselineOf(page), marks),
    );
  }

  /** The ids of the sources that the state says it comes from. */
  ownersOf({ directory, slug }: WikiPage): string[] {
    return directory === "concepts" ? (this.owners.get(slug) ?? []) : [];
  }

  standingOf(id: string): ReturnType<typeof sourceStanding> {
    return cached(this.sources, id, () =>
      this.isSource(id) ? sourceStanding(this.wiki, id, this.state.sources.get(id)?.hash ?? "") : "gone",
    );
  }

  /** A source stays pending while any of its pages has failed or waits for review, and its other pages may be done. */
  private isWrittenFrom(page: WikiPage, id: string): boolean {
    if (this.state.sources.get(id)?.hash !== "" || !this.isSource(id)) return false;
    const hash = readOrigin(this.baselineOf(page)?.origin)?.sources.find(({ file }) => file === id)?.hash;
    return !!hash && cached(this.sources, `${id}\0${hash}`, () => sourceStanding(this.wiki, id, hash)) === "same";
  }

  private freshnessOfCode(page: WikiPage): Freshness {
    const citations = this.citationsOf(page);
    if (citations.every(({ status }) => status === "unverified")) return "unverified";
    if (citations.every(({ file }) => !this.cited.textOf(page.directory, file))) return "orphaned";
    return citations.some(({ status }) => status === "changed" || status === "gone") ? "stale" : "fresh";
  }
}
