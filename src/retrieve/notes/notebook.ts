// The notes in the index, and where their subjects are now.
import { type Anchor, type Note, parseNote, subjectsOf, titleOf } from "../../formats/note.js";
import { fileId, nodeId } from "../../model/ids.js";
import type { NoteEdge, ShownNote } from "../../model/notes.js";
import { stemOf } from "../../model/paths.js";
import type { Plane, StoredFile } from "../../store/plane.js";
import { findTargets, targetId } from "../targets.js";
import { Anchors, pathsIn } from "./anchors.js";

const FULL_ID = /^(?:file|dir|sym|api):/;

export interface NoteFile {
  file: StoredFile;
  note: Note;
}

interface Whereabouts {
  id: string;
  isChanged: boolean;
  isMissing: boolean;
}

/** By the hash of their content, so that a server parses each once. */
let parsed = new Map<string, Note>();

export async function readNotes(plane: Plane, files: StoredFile[]): Promise<NoteFile[]> {
  const known = parsed;
  const texts = await plane.texts(files.filter((file) => !known.has(file.contentHash)).map((file) => file.path));
  const notes = files.map((file) => ({
    file,
    note: known.get(file.contentHash) ?? parseNote(texts.get(file.path) ?? ""),
  }));
  parsed = new Map(notes.map(({ file, note }) => [file.contentHash, note]));
  return notes;
}

export function describeNote({
  file,
  note,
}: NoteFile): Pick<ShownNote, "note_id" | "page_id" | "title" | "by" | "date"> {
  const time = Date.parse(note.updatedAt ?? note.createdAt ?? "");
  return {
    note_id: note.id ?? stemOf(file.path),
    page_id: fileId(file.path),
    title: note.title ?? (titleOf(note.text) || stemOf(file.path)),
    by: note.by ?? null,
    date: new Date(Number.isNaN(time) ? file.modifiedMs : time).toISOString(),
  };
}

/** For one read. */
export class Notebook {
  readonly notes: NoteFile[];
  private readonly plane: Plane;
  private readonly anchors: Anchors;

  constructor(plane: Plane, notes: NoteFile[]) {
    this.plane = plane;
    this.notes = notes;
    this.anchors = new Anchors(plane);
  }

  /** Newest first. */
  async about(pageIds: string[]): Promise<ShownNote[]> {
    const mayConcern = await this.sieve(pageIds);
    const shown: ShownNote[] = [];
    for (const entry of this.notes.filter(({ note }) => note.links.length === 0)) {
      for (const subject of subjectsOf(entry.note).filter((id) => mayConcern(entry.note, id))) {
        const { id, isChanged, isMissing } = await this.whereIs(entry.note, subject);
        const isAsked = (pageId: string): boolean => (pageId === id ? !isMissing : isPartOf(id, pageId));
        if (!pageIds.some(isAsked)) continue;
        const moved = subject.startsWith("sym:") && id !== subject && { moved_from: subject };
        shown.push({
          ...describeNote(entry),
          about: id,
          text: entry.note.text,
          outdated: isChanged || isMissing,
          ...moved,
        });
      }
    }
    return shown.sort((a, b) => Date.parse(b.date) - Date.parse(a.date));
  }

  async edgesOf(pageId: string): Promise<NoteEdge[]> {
    const mayConcern = await this.sieve([pageId]);
    const edges: NoteEdge[] = [];
    for (const { file, note } of this.notes) {
      const self = fileId(file.path);
      // The index has a note's own edges already, except those whose symbol has moved.
      const own = [["mentions", note.about] as const, ...Object.entries(note.relations)].flatMap(([rel, ids]) =>
        ids.map((to) => ({ from: self, rel, to })),
      );
      for (const link of [...note.links, ...own]) {
        if (![link.from, link.to].some((id) => mayConcern(note, id))) continue;
        const [from, to] = [await this.whereIs(note, link.from), await this.whereIs(note, link.to)];
        if (
          from.isMissing ||
          to.isMissing ||
          (link.from === self && (to.id === link.to || !link.to.startsWith("sym:")))
        )
          continue;
        if (from.id === pageId) edges.push({ id: to.id, rel: link.rel, direction: "out" });
        if (to.id === pageId) edges.push({ id: from.id, rel: link.rel, direction: "in" });
      }
    }
    return edges;
  }

  async whereIs(note: Note, subject: string): Promise<Whereabouts> {
    const missing = { id: subject, isChanged: false, isMissing: true };
    const anchor = note.anchors.find(({ of }) => of === subject);
    if (anchor) {
      const found = await this.anchors.locate(anchor);
      return found ? { id: nodeId(found.symbol), isChanged: found.isChanged, isMissing: false } : missing;
    }
    const [target, other] = await findTargets(this.plane, subject.replace(/^\[\[|\]\]$/g, ""));
    return target && !other ? { id: targetId(target), isChanged: false, isMissing: false } : missing;
  }

  /** A quick test that spares looking for most subjects. */
  private async sieve(pageIds: string[]): Promise<(note: Note, subject: string) => boolean> {
    const pathsOf = (id: string): string[] => [id.slice(id.indexOf(":") + 1), ...pathsIn(id)];
    const paths = new Set(pageIds.flatMap(pathsOf));
    const names = new Set((await this.plane.symbolsIn([...paths])).map((symbol) => symbol.name));
    const texts = [...(await this.plane.texts([...paths])).values()];
    const mayBeHere = ({ name, words }: Anchor): boolean =>
      names.has(name) || (words.length > 0 && texts.some((text) => words.every((word) => text.includes(word))));
    return (note, subject) =>
      !FULL_ID.test(subject) ||
      pathsOf(subject).some((path) => paths.has(path)) ||
      note.anchors.some((anchor) => anchor.of === subject && mayBeHere(anchor));
  }
}

/** A symbol, an operation or a section of that file. */
function isPartOf(id: string, pageId: string): boolean {
  return pageId.startsWith("file:") && id.startsWith(`${pageId.slice("file:".length)}#`, id.indexOf(":") + 1);
}
