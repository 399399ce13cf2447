// Notes from agents. Each waits as the whole text of its file, outside the index.
import { digestOf } from "../../formats/digest.js";
import { textOf } from "../../formats/fields.js";
import { parseNote, subjectsOf } from "../../formats/note.js";
import { statusOf } from "../../formats/review-status.js";
import { nameOf } from "../../model/paths.js";
import { wikiFolders } from "../../project/wiki-folders.js";
import { readOwnFile } from "../own-files.js";
import type { FileChange, Project, Submission } from "./kind.js";
import { addRecord, readRecords } from "./records.js";

/** A record may come with a clone, so it names a file in the notes folder and never a path. */
const FILE_NAME = /^[\p{L}\p{N}][\p{L}\p{N}\p{M} _.-]*\.md$/u;
const CHANGED = "The note that it replaces has changed since it was proposed. Reject it, and edit that note by hand.";

export function pendingNotes(project: Project): Submission[] {
  const folders = wikiFolders(project.root, project.config);
  return readRecords(project, folders.pendingNotes, (id, fields) => {
    const { file, content: after } = fields;
    if (typeof file !== "string" || !FILE_NAME.test(file))
      throw new SyntaxError('its "file" is not the name of a note');
    if (typeof after !== "string") throw new SyntaxError('it has no "content"');
    const note = parseNote(after);
    const path = `${folders.notes}/${file}`;
    return {
      item: {
        id,
        kind: "note",
        status: statusOf(fields.status),
        title: note.title ?? file,
        target: subjectsOf(note)[0] ?? path,
        by: note.by ?? "unknown-agent",
        created_at: textOf(fields.created_at) ?? "",
      },
      isEditable: true,
      change() {
        const before = readOwnFile(project.root, path);
        const isAsExpected = before === undefined || before === after || digestOf(before) === fields.replaces;
        return { path, before, after, obstacle: isAsExpected ? undefined : CHANGED };
      },
    };
  });
}

/** Call it in turn. An agent that repeats itself gets the id of the note that already waits. */
export function submitNote(project: Project, { path, before, after }: FileChange): string {
  const others = pendingNotes(project);
  const undated = (text: string): string => text.replace(/^(?:created|updated)_at: .*/gm, "");
  const { title } = parseNote(after);
  const same = others.find(({ item, change }) => {
    const other = item.status === "pending" && item.title === title ? change() : undefined;
    return other?.path === path && !other.obstacle && undated(other.after) === undated(after);
  });
  const fields = { file: nameOf(path), replaces: before === undefined ? undefined : digestOf(before), content: after };
  return (
    same?.item.id ??
    addRecord(project.root, wikiFolders(project.root, project.config).pendingNotes, "note", others, fields)
  );
}
