import { fieldOf, textsOf } from "../../../extract/markdown/front-matter.js";
import { servedPages } from "../../../operations/wiki/freshness.js";
import { frontMatterOf, isMarkdown, withoutRepeats } from "../../../retrieve/served/facts.js";
import type { ShownPage } from "../../../retrieve/served/view.js";
import { percentDecoded } from "../../../text/percent.js";
import type { Scene } from "./discovery.js";

const SUMMARY_LENGTH = 360;

export const NO_SUCH_PAGE = { found: false };

export async function pageReply(scene: Scene, key: string, fields: string[]): Promise<object> {
  const { view } = scene;
  const [page, ...others] = await view.find(key);
  if (!page) return view.isWithheld(key) ? { found: false, reason: "not approved for serving" } : NO_SUCH_PAGE;
  const { file, id, path, role, facts } = page;
  const whole = (await view.plane.texts([file.path])).get(file.path) ?? "";
  const { data, bodyStart } = isMarkdown(file) ? frontMatterOf(file.path, whole) : { data: {}, bodyStart: 0 };
  const standing = (await standingsOf(scene, [page]))(page);
  const body = standing.show(whole.slice(bodyStart));
  const text = isMarkdown(file) ? body.trim() : body;
  const field = (...keys: string[]): string => textsOf(fieldOf(data, ...keys))[0] ?? "";
  const reply = {
    id,
    title: facts.title,
    path,
    role,
    text,
    summary: isMarkdown(file) ? summaryOf(text, SUMMARY_LENGTH) : file.summary,
    frontmatter: data,
    review_state: facts.reviewState,
    status: field("status"),
    source_refs: facts.sourceRefs,
    tags: facts.tags,
    links: withoutRepeats(facts.links.map(([target]) => target)),
    headings: facts.headings,
    updated_at: field("updated_at", "last_updated"),
    ...standing.fields,
    ...(others.length > 0 && { same_id_as: others.map((other) => other.path) }),
  };
  return fields.length === 0 ? reply : onlyFields(reply, fields);
}

export interface Standing {
  /** What a reader should know before relying on the page. Each key is there only where it applies. */
  fields: object;
  /** Puts a compiled page's citations at today's lines. */
  show(text: string): string;
}

export async function standingsOf(
  { reader, context }: Scene,
  pages: ShownPage[],
): Promise<(page: ShownPage) => Standing> {
  const compiled = await servedPages(
    reader,
    context,
    pages.map(({ file }) => file.path),
  );
  return ({ file: { path, draft } }) => {
    const { freshness, show = (text: string): string => text } = compiled.get(path) ?? {};
    return { fields: { ...(draft && { draft }), ...(freshness && { freshness }), ...reader.originOf?.(path) }, show };
  };
}

/** From a URL. An id is only ever looked up in the index, so none can lead out of the wiki. */
export function decodedId(written: string): string {
  return percentDecoded(written).replaceAll("\0", " ");
}

export function onlyFields(reply: object, fields: string[]): object {
  return Object.fromEntries(Object.entries(reply).filter(([name]) => fields.includes(name)));
}

/** The opening on one line, without heading marks. */
export function summaryOf(body: string, length: number): string {
  const line = body
    .slice(0, length * 8)
    .replace(/^#{1,6}[ \t]+/gm, "")
    .replace(/\s+/g, " ")
    .trim();
  return line.length <= length
    ? line
    : `${line
        .slice(0, length - 3)
        .replace(/[\ud800-\udbff]$/, "")
        .trimEnd()}...`;
}
