// An ingested source: front matter, a blank line and the text, whose lines citations count from the top.
import { isDraft } from "../extract/markdown/draft.js";
import { fieldOf, readFrontMatter } from "../extract/markdown/front-matter.js";
import type { SourceType } from "../model/ingest.js";
import { textOf, withFields, withLayoutOf } from "./fields.js";

export interface SourceFile {
  title: string;
  /** The URL or path that it came from, which is its identity. */
  source: string;
  sourceType: SourceType;
  text: string;
  /** The document says so, in front matter that is no longer at the top of its text. */
  wasDraft?: boolean;
}

/** The keys that someone added to `earlier` are kept. Its time is kept too if nothing else would change. */
export function renderSourceFile(
  { text, wasDraft, ...own }: SourceFile,
  earlier: string | undefined,
  now: Date,
): string {
  const { data, bodyStart } = readFrontMatter(earlier ?? "");
  const { truncated, originalChars: _, ...kept } = data;
  const body = text.replace(/^\s*\n/, "").trimEnd();
  // The document's own front matter is only text here, so that it is a draft must be said again above it.
  const saysDraft = (document: string): boolean => isDraft(readFrontMatter(document));
  if (wasDraft || saysDraft(body)) kept.draft ??= true;
  else if (kept.draft === true && saysDraft(earlier?.slice(bodyStart) ?? "")) kept.draft = undefined;
  const isSame =
    !truncated && kept.draft === data.draft && Object.entries(own).every(([key, value]) => textOf(kept[key]) === value);
  if (earlier !== undefined && isSame && earlier.slice(bodyStart).trim() === body.trim()) return earlier;
  const fields = { title: own.title, source: own.source, ingestedAt: now.toISOString(), sourceType: own.sourceType };
  // The body is added by hand, because the indentation of its first line counts.
  return withLayoutOf(earlier, `${withFields({ ...fields, ...kept, ...fields }, "").trimEnd()}\n\n${body}\n`);
}

/** Where a source came from, if it was ingested. */
export function originOf(text: string): string | undefined {
  return textOf(fieldOf(readFrontMatter(text).data, "source"));
}
