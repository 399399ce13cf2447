// Notes, for the answers that show them. A project without any pays one look at the index.
import type { NoteEdge, ShownNote } from "../model/notes.js";
import { suffixOf } from "../model/paths.js";
import type { Plane } from "../store/plane.js";
import { oneLine } from "../text/lines.js";
import type { Notebook } from "./notes/notebook.js";

const SHOWN_LENGTH = 600;

/** The notes on some pages, newest first. A file has those on its symbols and sections too. */
export async function notesAbout(plane: Plane, folder: string, pageIds: string[]): Promise<ShownNote[]> {
  return (await openNotebook(plane, folder))?.about(pageIds) ?? [];
}

/** The asserted edges of a page that the index does not hold: links between other pages, and what followed a move. */
export async function linksOf(plane: Plane, folder: string, pageId: string): Promise<NoteEdge[]> {
  return (await openNotebook(plane, folder))?.edgesOf(pageId) ?? [];
}

export async function openNotebook(plane: Plane, folder: string): Promise<Notebook | undefined> {
  const files = (await plane.filesUnder(folder)).filter((file) => suffixOf(file.path) === ".md");
  if (files.length === 0) return undefined;
  const { Notebook, readNotes } = await import("./notes/notebook.js");
  return new Notebook(plane, await readNotes(plane, files));
}

/** One line. It names its subject, unless that is the page on which it is shown. */
export function noteLine({ about, date, by, text, outdated, page_id }: ShownNote, shownOn = about): string {
  const subject = about === shownOn ? "" : ` on ${oneLine(about.slice(about.indexOf("#") + 1), 200)}`;
  const signed = [date.slice(0, 10), ...(by ? [oneLine(by, 80)] : [])].join(", ");
  const line = oneLine(text, SHOWN_LENGTH);
  const warning = outdated ? " (possibly outdated: the code has changed since)" : "";
  return `> **Note${subject} (${signed}):** ${line}${warning}${outdated || line.endsWith("…") ? ` [${page_id}]` : ""}`;
}
