// A plane as a server shows it to strangers: only the wiki's pages, or everything, and never a draft unasked.
import { Catalogue } from "../../retrieve/served/catalogue.js";
import type { Surroundings } from "../../retrieve/served/flavour.js";
import { type FactCache, View } from "../../retrieve/served/view.js";
import type { ReadContext, Reader } from "../reader.js";

/** A folder, or the published planes of a database. */
export interface WikiSource {
  surroundings: Surroundings;
  /** Each answer gets a reader of its own, since a database may move on while others are still being given. */
  snapshot<Result>(work: (reader: Reader, publishedVersion?: string) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

/** One consistent state of the wiki. */
export interface Reading {
  reader: Reader;
  context: ReadContext;
  /** Set for published planes, and the same for every server that reads them. */
  publishedVersion: string | undefined;
  view: View;
  /** What anyone may see, from which the wiki's name and signature come whoever asks. */
  openView: View;
}

export class ServedWiki {
  private readonly facts: FactCache = new Map();
  private readonly catalogues = new Map<
    boolean,
    { version: string | undefined; wikiDir: string; catalogue: Promise<Catalogue> }
  >();

  constructor(
    readonly source: WikiSource,
    readonly options: { isAll: boolean; allowsDrafts: boolean },
  ) {}

  /** `asksForDrafts` counts only if the server allows them. */
  read<Result>(asksForDrafts: boolean, read: (reading: Reading) => Promise<Result>): Promise<Result> {
    return this.source.snapshot((reader, publishedVersion) =>
      reader.read(
        async (context) => {
          const openView = await this.viewOf(context, false);
          const view = asksForDrafts && this.options.allowsDrafts ? await this.viewOf(context, true) : openView;
          return read({ reader, context, publishedVersion, view, openView });
        },
        { isQuietWhenStale: true },
      ),
    );
  }

  /** For the operations that any reader has. This one has no drafts and no namespaces. */
  withReader<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result> {
    return this.source.snapshot((reader) =>
      work({
        ...reader,
        read: (read, options) =>
          reader.read(async (context) => {
            // What the refresh has just read may be a draft.
            const refresh = { ...context.refresh, ingested: [], removed: [], step: undefined };
            return read({ ...context, refresh, plane: (await this.viewOf(context, false)).plane });
          }, options),
      }),
    );
  }

  private async viewOf({ plane, config, version, refresh, projectAt }: ReadContext, hasDrafts: boolean): Promise<View> {
    let kept = this.catalogues.get(hasDrafts);
    if (version === undefined || kept?.version !== version || kept.wikiDir !== config.wikiDir) {
      const scope = { isAll: this.options.isAll, hasDrafts };
      const settingsAt = (path: string): ReadContext["config"] => projectAt?.(path)?.config ?? config;
      const { step } = refresh;
      const earlier =
        step && kept?.version === step.from && version === step.to
          ? { catalogue: await kept.catalogue, changed: step.paths }
          : undefined;
      const catalogue = Catalogue.of(plane, this.source.surroundings, settingsAt, scope, earlier);
      kept = { version, wikiDir: config.wikiDir, catalogue };
      this.catalogues.set(hasDrafts, kept);
      kept.catalogue.then(
        (catalogue) => this.forgetRemoved(catalogue),
        () => this.catalogues.delete(hasDrafts),
      );
    }
    return new View(await kept.catalogue, plane, this.facts);
  }

  private forgetRemoved(catalogue: Catalogue): void {
    for (const path of this.facts.keys()) if (!catalogue.document(path)) this.facts.delete(path);
  }
}
