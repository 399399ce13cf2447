// What a pack says about its pages beside their text: people's notes, and links that lead nowhere.
import { groupBy } from "../../model/collections.js";
import type { ContextPack } from "../../model/context-pack.js";
import { pageIdOf } from "../../model/ids.js";
import { oneLine } from "../../text/lines.js";
import { notesAbout } from "../notes.js";
import { ATTACHMENT, followLinks } from "../views/follow-links.js";
import type { Chosen } from "./primary.js";
import { ownPath } from "./wiki.js";

const NOTES_PER_PAGE = 3;
const NOTE_LENGTH = 600;
const LINKS_CHECKED = 40;
const MAX_GAPS = 10;
const MAX_CHECKED_LENGTH = 100_000;

export async function addNotes(chosen: Chosen[]): Promise<void> {
  for (const [home, pages] of groupBy(chosen, ({ home }) => home)) {
    const ids = pages.map(({ evidence: { file } }) => pageIdOf({ ...file, path: ownPath(home, file.path) }));
    const notes = await notesAbout(home.plane, home.notesFolder, ids);
    const inPack = (id: string): string => id.replace(":", () => `:${home.prefix}`);
    for (const { page, evidence } of pages) {
      const path = ownPath(home, evidence.file.path);
      const own = notes.filter(({ about }) => `${about.slice(about.indexOf(":") + 1)}#`.startsWith(`${path}#`));
      if (own.length === 0) continue;
      page.notes = own.slice(0, NOTES_PER_PAGE).map(({ page_id, about, text, outdated }) => ({
        id: inPack(page_id),
        about: inPack(about),
        text: oneLine(text, NOTE_LENGTH),
        outdated,
      }));
    }
  }
}

/** Whether it is a note that a better page already shows in full. */
export function isShownAbove({ page }: Chosen, at: number, chosen: Chosen[]): boolean {
  return chosen
    .slice(0, at)
    .some((above) => above.page.notes?.some(({ id, text }) => id === page.id && !text.endsWith("…")));
}

export async function danglingLinks(chosen: Chosen[]): Promise<ContextPack["gaps"]> {
  const gaps: ContextPack["gaps"] = [];
  for (const { page, home, evidence, lines } of chosen) {
    if (!/\.mdx?$/i.test(evidence.file.path) || !lines.text.includes("[[")) continue;
    const { readMarkdown } = await import("../../extract/markdown/index.js");
    const wikilinks = readMarkdown(evidence.file.path, lines.text.slice(0, MAX_CHECKED_LENGTH)).links.filter(
      ({ kind, embed, external, target }) =>
        kind === "wiki" && !embed && !external && target !== "" && !ATTACHMENT.test(target),
    );
    const links = [...new Map(wikilinks.map((link) => [link.target, link])).values()].slice(0, LINKS_CHECKED);
    const found = await followLinks(home.plane, ownPath(home, evidence.file.path), links);
    for (const { target } of links.filter((_, at) => found[at]?.paths.length === 0))
      gaps.push({ code: "dangling-link", message: `[[${oneLine(target, 100)}]] names no page.`, pageId: page.id });
  }
  return gaps.slice(0, MAX_GAPS);
}

/** What could not be read of a page, such as its front matter. */
export function pageWarnings(chosen: Chosen[]): ContextPack["gaps"] {
  const gaps = chosen.flatMap(({ page, evidence }) =>
    (evidence.file.warnings ?? []).map(({ line, message }) => ({
      code: "page-warning",
      message: oneLine(`Line ${line}: ${message}.`, 200),
      pageId: page.id,
    })),
  );
  return gaps.slice(0, MAX_GAPS);
}
