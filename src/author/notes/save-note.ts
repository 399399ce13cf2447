// Turns a note into a file, or into a submission for review.
import { digestOf } from "../../formats/digest.js";
import { withLayoutOf } from "../../formats/fields.js";
import { firstLineOf, mergedNote, type Note, parseNote, renderNote } from "../../formats/note.js";
import { WikiplaneError } from "../../model/errors.js";
import { listProjectFolder } from "../../project/files.js";
import { userSwitch } from "../../project/user-config.js";
import { notesFolder } from "../../project/wiki-folders.js";
import { checkIsOurs, inTurn, readOwnFile, writeOwnFile } from "../own-files.js";
import type { Project } from "../review/kind.js";
import { pendingNotes, submitNote } from "../review/pending-notes.js";

const SLUG_LENGTH = 40;

export interface NewNote extends Note {
  /** What makes two notes the same note, so that saving it again updates it. */
  identity: string;
  title: string;
  /** The title is only the start of the first line. If another note's begins the same way, the whole line counts. */
  isTitleCut?: boolean;
  isFromAgent: boolean;
}

export interface SavedNote {
  id: string;
  path: string;
  status: "created" | "updated" | "pending";
  reviewId?: string;
}

export function saveNote(project: Project, note: NewNote): Promise<SavedNote> {
  const { root, config } = project;
  const folder = notesFolder(config);
  checkIsOurs(root, folder, config);
  return inTurn(root, () => {
    const { id, path } = placeFor(project, folder, note);
    const before = readOwnFile(root, path);
    const old = before === undefined ? undefined : editableNote(path, before);
    const now = new Date().toISOString();
    const agentText = note.isFromAgent ? digestOf(note.text) : undefined;
    const dates = { createdAt: old?.createdAt ?? now, updatedAt: now };
    const after = withLayoutOf(before, renderNote({ ...mergedNote(old, note), id, ...dates, agentText }));
    const replacesPerson = old !== undefined && old.agentText !== digestOf(old.text);
    if (note.isFromAgent && (replacesPerson || !userSwitch("trustAgentNotes"))) {
      return { id, path, status: "pending", reviewId: submitNote(project, { path, before, after }) };
    }
    writeOwnFile(root, path, after);
    return { id, path, status: old ? "updated" : "created" };
  });
}

function placeFor(
  project: Project,
  folder: string,
  { identity, title, text, isTitleCut }: NewNote,
): Pick<SavedNote, "id" | "path"> {
  const names = listProjectFolder(project.root, folder);
  const placeOf = (key: string): Pick<SavedNote, "id" | "path"> => {
    const hex = digestOf(key);
    return {
      id: `mem-${hex}`,
      path: `${folder}/${names.find((name) => name.endsWith(`${hex}.md`)) ?? fileNameOf(title, hex)}`,
    };
  };
  const usual = placeOf(identity);
  if (!isTitleCut) return usual;
  const own = placeOf(`${identity}\n${firstLineOf(text)}`);
  const waiting = pendingNotes(project).flatMap(({ item, change }) =>
    item.status === "pending" && item.title === title ? change() : [],
  );
  const textsAt = (path: string): string[] =>
    [
      readOwnFile(project.root, path) ?? [],
      waiting.filter((one) => one.path === path).map(({ after }) => after),
    ].flat();
  const isTaken = textsAt(usual.path).some((other) => firstLineOf(parseNote(other).text) !== firstLineOf(text));
  return isTaken || textsAt(own.path).length > 0 ? own : usual;
}

export function reviseNote({ root }: Project, path: string, revise: (note: Note) => Note): Promise<void> {
  return inTurn(root, () => {
    const text = readOwnFile(root, path);
    if (text === undefined) throw new WikiplaneError("not-found", `${path} is gone.`);
    const revised = renderNote({ ...revise(editableNote(path, text)), updatedAt: new Date().toISOString() });
    writeOwnFile(root, path, withLayoutOf(text, revised));
  });
}

/** Rewriting front matter that was only partly understood would lose the rest. */
function editableNote(path: string, text: string): Note {
  const note = parseNote(text);
  if (!note.problem) return note;
  throw new WikiplaneError("conflict", `${path} has broken front matter (${note.problem}).`, "Mend it first.");
}

export function fileNameOf(title: string, hex: string): string {
  const words = title
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ["note"];
  const slug = words.join("-");
  return `${slug.length > SLUG_LENGTH ? slug.slice(0, SLUG_LENGTH + 1).replace(/-[^-]*$/, "") : slug}-${hex}.md`;
}
