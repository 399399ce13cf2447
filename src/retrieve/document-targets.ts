// The ways to name a document or an API page other than by its path.
import { foldName, keysOfName, pageKey } from "../model/page-names.js";
import type { Section } from "../model/pages.js";
import type { Plane, StoredFile } from "../store/plane.js";

/** A slug, `concepts/<slug>`, a front-matter id, an alias or a title, with or without `[[ ]]`. */
export async function pagesCalled(plane: Plane, written: string): Promise<StoredFile[]> {
  const name = written.replace(/^\[\[([^|]*)(?:\|.*)?\]\]$/s, "$1");
  for (const key of new Set([
    pageKey.id(name),
    ...keysOfName(name),
    pageKey.apiName(name.replace(/^[a-z]+(?= \/)/, (method) => method.toUpperCase())),
  ])) {
    const pages = await plane.pagesKnownAs(key);
    if (pages.length > 0) return pages;
  }
  if (!name.includes("/")) return [];
  const markdown = [...(await plane.filesEndingWith(`${name}.md`)), ...(await plane.filesEndingWith(`${name}.mdx`))];
  return markdown.length > 0 ? markdown : plane.filesEndingWith(`${name}.rst`);
}

/** By its anchor, or as Obsidian has it by its heading's words. */
export function sectionCalled(sections: Section[], written: string): Section | undefined {
  const name = foldName(written);
  return (
    sections.find(({ anchor }) => anchor === written) ??
    sections.find(({ anchor, title }) => foldName(anchor) === name || foldName(title) === name)
  );
}
