// Notes from agents. Each waits as the whole text of its file, outside the index.
import { digestOf } from "../../formats/digest.js";
import { textOf, withLayoutOf } from "../../formats/fields.js";
import { mergedNote, type Note, parseNote, renderNote, subjectsOf } from "../../formats/note.js";
import { statusOf } from "../../formats/review-status.js";
import { addTo } from "../../model/collections.js";
import { compareText, nameOf } from "../../model/paths.js";
import { wikiFolders } from "../../project/wiki-folders.js";
import { readOwnFile } from "../own-files.js";
import type { FileChange, Project, Submission } from "./kind.js";
import { addRecord, readRecords } from "./records.js";

/** A record may come with a clone, so it names a file in the notes folder and never a path. */
const FILE_NAME = /^[\p{L}\p{N}][\p{L}\p{N}\p{M} _.-]*\.md$/u;
const CHANGED = "The note that it replaces has changed since it was proposed. Reject it, and edit that note by hand.";

export function pendingNotes(project: Project): Submission[] {
  const folders = wikiFolders(project.root, project.config);
  const versions = new Map<string, Note[]>();
  return readRecords(project, folders.pendingNotes, (id, fields) => {
    const { file, content: after } = fields;
    if (typeof file !== "string" || !FILE_NAME.test(file))
      throw new SyntaxError('its "file" is not the name of a note');
    if (typeof after !== "string") throw new SyntaxError('it has no "content"');
    const note = parseNote(after);
    const path = `${folders.notes}/${file}`;
    addTo(versions, path, note);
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
        if (before === undefined || before === after || digestOf(before) === fields.replaces)
          return { path, before, after };
        const live = parseNote(before);
        const follows = versions
          .get(path)
          ?.some((other) => isSameVersion(live, other) && timeOf(other) <= timeOf(note));
        if (!follows) return { path, before, after, obstacle: CHANGED };
        // Only an earlier version from this queue has landed meanwhile, so this one updates it.
        const updated = renderNote({ ...mergedNote(live, note), createdAt: live.createdAt });
        return { path, before, after: withLayoutOf(before, updated) };
      },
    };
  });
}

const timeOf = ({ updatedAt = "" }: Note): number => Date.parse(updatedAt);

/** In all that an update replaces. What a person has added to the front matter is kept anyway. */
function isSameVersion(live: Note, version: Note): boolean {
  return (
    !live.problem && (["updatedAt", "title", "category", "text"] as const).every((key) => live[key] === version[key])
  );
}

/** Call it in turn. An agent that repeats itself gets the id of the version that it sent last. */
export function submitNote(project: Project, { path, before, after }: FileChange): string {
  const others = pendingNotes(project);
  const undated = (text: string): string => text.replace(/^(?:created|updated)_at: .*/gm, "");
  const { title } = parseNote(after);
  const last = others
    .flatMap(({ item, change }) => (item.status === "pending" && item.title === title ? { ...item, ...change() } : []))
    .filter((other) => other.path === path)
    .sort((a, b) => compareText(a.created_at, b.created_at))
    .at(-1);
  if (last && !last.obstacle && undated(last.after) === undated(after)) return last.id;
  const fields = { file: nameOf(path), replaces: before === undefined ? undefined : digestOf(before), content: after };
  return addRecord(project.root, wikiFolders(project.root, project.config).pendingNotes, "note", others, fields);
}
