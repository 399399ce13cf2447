// Puts documents in the sources folder: one file for each origin, however often it is ingested.
import { lstatSync } from "node:fs";
import { join, resolve } from "node:path";
import { readFrontMatter } from "../../extract/markdown/front-matter.js";
import { textOf } from "../../formats/fields.js";
import { slugForTitle } from "../../formats/slug.js";
import { originOf, renderSourceFile, type SourceFile } from "../../formats/source-file.js";
import { addTo } from "../../model/collections.js";
import { WikiplaneError } from "../../model/errors.js";
import type { Ingested } from "../../model/ingest.js";
import { realPathOf } from "../../project/files.js";
import { sha256 } from "../../text/hash.js";
import { oneLine } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import { checkSourcesAreOurs, inTurn, writeOwnFile } from "../own-files.js";
import { appendLog } from "../wiki/listings.js";
import { listSourceIds, readSource } from "../wiki/sources.js";
import { orWarn, type Wiki } from "../wiki/wiki.js";
import { unreadable } from "./document.js";
import { isUrl } from "./web.js";

const SHORT_TEXT = 50;
/** Plain text is put in a fence, which does not count against its size. */
const FENCE_BYTES = 1024;
const TITLE_LENGTH = 300;

interface Shelved {
  id: string;
  origin: string;
  title: string | undefined;
}

export class Shelf {
  private readonly wiki: Wiki;
  /** The ingested sources, by their origin's key. */
  private readonly known = new Map<string, Shelved[]>();
  private readonly names = new Set<string>();

  constructor(wiki: Wiki) {
    checkSourcesAreOurs(wiki.root, wiki.config);
    this.wiki = wiki;
    for (const id of listSourceIds(wiki, { recursive: true, exclude: [] })) this.learn(id);
  }

  /** The id of the source that came from a URL or a path. */
  idOf(origin: string): string | undefined {
    const ids = (this.known.get(this.keyOf(origin)) ?? []).map(({ id }) => id);
    if (ids.length <= 1) return ids[0];
    throw new WikiplaneError("ambiguous", `Several sources came from ${origin}.`, `Name one: ${ids.join(", ")}.`);
  }

  /** It does not wait for the wiki's lock, which a compile holds for as long as it runs. */
  async put(document: SourceFile, warnings: string[] = []): Promise<Ingested> {
    const { root, layout, config } = this.wiki;
    if (document.text.trim() === "")
      throw unreadable(
        "holds no text",
        document.sourceType === "web" ? "If the page needs scripts, save it from a browser." : "Check the file.",
      );
    if (Buffer.byteLength(document.text) > config.maxSourceKb * 1024 + FENCE_BYTES)
      throw new WikiplaneError(
        "limit",
        `has more than ${config.maxSourceKb} KiB of text ("maxSourceKb").`,
        "Split it.",
      );
    const text = redactSecrets(document.text);
    const title = oneLine(redactSecrets(document.title), TITLE_LENGTH) || "untitled";
    const source = redactSecrets(document.source);
    const { sourceType, wasDraft } = document;
    const notes = [
      ...warnings,
      ...(text === document.text ? [] : ['What looks like a secret was replaced by "[redacted]".']),
      ...(text.trim().length < SHORT_TEXT ? ["It has very little text."] : []),
    ];
    return inTurn(root, () => {
      const { id, origin } = this.placeFor(title, source);
      const path = `${layout.sources}/${id}`;
      const earlier = readSource(this.wiki, id)?.text;
      const file = renderSourceFile({ title, source: origin, sourceType, text, wasDraft }, earlier, new Date());
      if (file !== earlier) {
        writeOwnFile(root, path, file);
        appendLog(this.wiki, "ingest", title, { Source: origin, Saved: path, Chars: text.length });
      }
      if (!this.known.get(this.keyOf(origin))?.some((one) => one.id === id)) this.record({ id, origin, title });
      const writeStatus = earlier === undefined ? "created" : file === earlier ? "unchanged" : "updated";
      const result = {
        filename: id,
        charCount: text.length,
        truncated: false,
        source,
        sourceType,
        writeStatus,
      } as const;
      return notes.length > 0 ? { ...result, warnings: notes } : result;
    });
  }

  private placeFor(title: string, origin: string): { id: string; origin: string } {
    const slug = slugForTitle(title);
    const marked = `${slug}-${sha256(origin).slice(0, 8)}`;
    for (let count = 0; ; count++) {
      const id = `${count === 0 ? slug : count === 1 ? marked : `${marked}-${count}`}.md`;
      // Another process may have put it there since the folder was read.
      if (
        !this.names.has(id) &&
        lstatSync(join(this.wiki.root, this.wiki.layout.sources, id), { throwIfNoEntry: false })
      )
        this.learn(id);
      // What was redacted may be a document's key, so there the title must be the same too.
      const same = this.known
        .get(this.keyOf(origin))
        ?.findLast((one) => !origin.includes("[redacted]") || one.title === title);
      const place = same ?? (this.names.has(id) ? undefined : { id, origin });
      if (place) return place;
    }
  }

  private learn(id: string): void {
    const text = orWarn(this.wiki, () => readSource(this.wiki, id))?.text ?? "";
    // A note that a person put here may name a `source` too, and is not ours to replace.
    const origin = /^ingestedAt:/m.test(text.slice(0, 16_384)) ? originOf(text) : undefined;
    this.record({ id, origin, title: origin && textOf(readFrontMatter(text).data.title) });
  }

  private record({ id, origin, title }: Omit<Shelved, "origin"> & { origin: string | undefined }): void {
    this.names.add(id.normalize("NFC").toLowerCase());
    if (origin !== undefined) addTo(this.known, this.keyOf(origin), { id, origin, title });
  }

  /** The same for each way to spell one file or page. */
  private keyOf(origin: string): string {
    if (isUrl(origin)) return URL.canParse(origin) ? new URL(origin).href : origin;
    return /^[a-z]{2,}:/i.test(origin) ? origin : realPathOf(resolve(this.wiki.root, origin));
  }
}
