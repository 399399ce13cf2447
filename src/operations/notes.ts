import { type NewNote, reviseNote, type SavedNote, saveNote } from "../author/notes/save-note.js";
import { asInline } from "../formats/inert-text.js";
import { type Anchor, firstLineOf, subjectsOf, titleOf } from "../formats/note.js";
import { distinct } from "../model/collections.js";
import { WikiplaneError } from "../model/errors.js";
import { relationName } from "../model/graph.js";
import type { LinkResult, Memory, NoteResult, RememberResult } from "../model/notes.js";
import { git } from "../project/git.js";
import { notesFolder } from "../project/wiki-folders.js";
import { Anchors } from "../retrieve/notes/anchors.js";
import { describeNote } from "../retrieve/notes/notebook.js";
import { openNotebook } from "../retrieve/notes.js";
import { requireTarget, targetId } from "../retrieve/targets.js";
import type { Plane } from "../store/plane.js";
import { oneLine } from "../text/lines.js";
import { projectOf, storableLine, storableText } from "./authoring.js";
import { pageId, wholeNumber } from "./input.js";
import type { Workspace } from "./workspace.js";

const AUTHOR_LENGTH = 80;
const SUMMARY_LENGTH = 300;
const MAX_LINKS = 100;

interface Signed {
  /** By default git's `user.name`, or else the user's login. */
  by?: string;
  /** Waits for review, unless the user's own config trusts agents' notes. */
  fromAgent?: boolean;
}

export interface RememberInput extends Signed {
  text: string;
  /** The same title and category update the same note. By default the first line. */
  title?: string;
  /** `note` by default; `decision`, `lesson` and `concept` are usual. */
  category?: string;
  /** Pages that it is about. Unknown ones are skipped, and listed. */
  links?: string[];
  /** The relation to those pages; `references` by default. */
  rel?: string;
  /** Where the fact comes from. */
  source?: string;
}

export async function remember(workspace: Workspace, input: RememberInput): Promise<RememberResult> {
  const fact = storableText(workspace, "text", input.text);
  const chosenTitle = storableLine(workspace, "title", input.title, 200);
  const title = chosenTitle ?? titleOf(fact);
  const category = storableLine(workspace, "category", input.category, 64) ?? "note";
  const source = storableLine(workspace, "source", input.source, 2000);
  const rel = relationOf(input.rel);
  const wanted = distinct([input.links ?? []].flat());
  if (wanted.length > MAX_LINKS) throw new WikiplaneError("limit", `A note takes at most ${MAX_LINKS} links.`);
  const subjects: Subject[] = [];
  const skipped: string[] = [];
  for (const written of wanted) {
    try {
      subjects.push(await findSubject(workspace, written));
    } catch (error) {
      if (!(error instanceof WikiplaneError) || !["not-found", "ambiguous", "outside-root"].includes(error.code))
        throw error;
      workspace.notify(`A link was skipped. ${error.message}`);
      skipped.push(written);
    }
  }
  const linked = distinct(subjects.map(({ id }) => id));
  const { id, by, status, ...place } = await save(workspace, input, subjects, {
    identity: `${title}::${category}`,
    isTitleCut: chosenTitle === undefined && title !== firstLineOf(fact),
    title,
    category,
    about: linked,
    relations: linked.length > 0 ? { [rel]: linked } : {},
    text: source ? `${fact}\n\n> Source: ${source}` : fact,
  });
  return { page_id: id, title, category, status, asserted_by: by, linked, skipped_links: skipped, ...place };
}

export interface NoteInput extends Signed {
  id: string;
  text: string;
}

/** Attaches a note to a page. The page's own file is never touched. */
export async function note(workspace: Workspace, input: NoteInput): Promise<NoteResult> {
  const text = storableText(workspace, "text", input.text);
  const subject = await findSubject(workspace, input.id);
  const content = {
    identity: `${subject.id}\n${text}`,
    title: titleOf(text),
    category: "note",
    about: [subject.id],
    text,
  };
  const { id, by, status, ...place } = await save(workspace, input, [subject], content);
  return { page_id: subject.id, status: status === "pending" ? status : "noted", by, note_id: id, ...place };
}

export interface LinkInput extends Pick<Signed, "by"> {
  from: string;
  to: string;
  /** Any word; `references` by default. */
  rel?: string;
}

/** Asserts an edge between two pages, in a note of its own. */
export async function link(workspace: Workspace, input: LinkInput): Promise<LinkResult> {
  const rel = relationOf(input.rel);
  const [from, to] = [await findSubject(workspace, input.from), await findSubject(workspace, input.to)];
  if (from.id === to.id) throw new WikiplaneError("usage", `Both ends are ${from.id}.`, "Link two different pages.");
  const title = `${from.id} ${rel} ${to.id}`;
  const links = [{ from: from.id, rel, to: to.id }];
  const content = { identity: `\n${title}`, title, category: "link", links, text: asInline(title) };
  const { by, path } = await save(workspace, { by: input.by }, [from, to], content);
  return { src: from.id, dst: to.id, rel, status: "linked", by, path };
}

/** Says that a note still holds: it is tied afresh to its subjects, where and as they are now. */
export async function confirmNote(workspace: Workspace, written: string): Promise<NoteResult> {
  const id = pageId(workspace.root, written);
  const { entry, subjects } = await workspace.read(async ({ plane, config }) => {
    const notebook = await openNotebook(plane, notesFolder(config));
    const entry = notebook?.notes.find((one) =>
      [describeNote(one).note_id, describeNote(one).page_id, one.file.path].includes(id),
    );
    if (!notebook || !entry)
      throw new WikiplaneError("not-found", `There is no note "${id}".`, "`wikiplane memories` lists them.");
    const subjects = new Map<string, Subject>();
    for (const subject of subjectsOf(entry.note)) {
      const now = await notebook.whereIs(entry.note, subject);
      if (now.isMissing)
        throw new WikiplaneError(
          "not-found",
          `${subject} is gone.`,
          `Name its new id in ${entry.file.path}, or delete that file.`,
        );
      subjects.set(subject, await subjectIn(plane, now.id));
    }
    return { entry, subjects };
  });
  const current = (subject: string): string => subjects.get(subject)?.id ?? subject;
  await reviseNote(projectOf(workspace), entry.file.path, (old) => ({
    ...old,
    about: distinct(old.about.map(current)),
    relations: Object.fromEntries(Object.entries(old.relations).map(([rel, ids]) => [rel, distinct(ids.map(current))])),
    links: old.links.map(({ from, rel, to }) => ({ from: current(from), rel, to: current(to) })),
    anchors: anchorsOf([...subjects.values()]),
  }));
  const { note_id, page_id, by } = describeNote(entry);
  return {
    page_id: [...subjects.values()][0]?.id ?? page_id,
    status: "confirmed",
    by: by ?? "",
    note_id,
    path: entry.file.path,
  };
}

export interface MemoriesInput {
  category?: string;
  /** Only notes whose subject has changed or is gone. */
  outdated?: boolean;
  /** 50 by default. */
  limit?: number;
}

/** Newest first. */
export async function memories(workspace: Workspace, input: MemoriesInput = {}): Promise<Memory[]> {
  const limit = wholeNumber("limit", input.limit ?? 50, 1);
  const category = input.category?.trim().toLowerCase();
  return workspace.read(async ({ plane, config }) => {
    const notebook = await openNotebook(plane, notesFolder(config));
    if (!notebook) return [];
    const entries = notebook.notes
      .filter((entry) => !category || entry.note.category.toLowerCase() === category)
      .map((entry) => ({ ...entry, ...describeNote(entry) }))
      .sort((a, b) => Date.parse(b.date) - Date.parse(a.date));
    const rows: Memory[] = [];
    for (const { file, note: saved, note_id, page_id, title, by, date } of entries) {
      const about: Memory["about"] = [];
      for (const subject of subjectsOf(saved)) {
        const { id, isChanged, isMissing } = await notebook.whereIs(saved, subject);
        const state = isMissing ? "missing" : isChanged ? "changed" : "current";
        about.push({ id, state, ...(subject.startsWith("sym:") && id !== subject && { moved_from: subject }) });
      }
      const outdated = about.some(({ state }) => state !== "current");
      if (input.outdated && !outdated) continue;
      if (rows.length === limit) {
        workspace.notify(`There are more than ${limit}; raise the limit for the rest.`);
        break;
      }
      rows.push({
        concept_id: note_id,
        node_id: page_id,
        title,
        category: saved.category,
        summary: oneLine(saved.text, SUMMARY_LENGTH),
        source_id: file.path,
        token_count: file.tokenCount,
        updated_at: date,
        origin: "memory",
        asserted_by: by,
        content_hash: file.contentHash,
        about,
        outdated,
      });
    }
    return rows;
  });
}

interface Subject {
  id: string;
  anchor: Anchor | undefined;
}

function findSubject(workspace: Workspace, written: string): Promise<Subject> {
  const id = pageId(workspace.root, written);
  return workspace.read(({ plane }) => subjectIn(plane, id));
}

async function subjectIn(plane: Plane, id: string): Promise<Subject> {
  const target = await requireTarget(plane, id);
  const anchor = target.kind === "symbol" ? await new Anchors(plane).take(target.symbol) : undefined;
  return { id: targetId(target), anchor };
}

function anchorsOf(subjects: Subject[]): Anchor[] {
  return [...new Map(subjects.map(({ id, anchor }) => [id, anchor])).values()].filter((anchor) => anchor !== undefined);
}

async function save(
  workspace: Workspace,
  { by: given, fromAgent = false }: Signed,
  subjects: Subject[],
  content: Pick<NewNote, "identity" | "title" | "category" | "text"> & Partial<NewNote>,
): Promise<Omit<SavedNote, "reviewId"> & { by: string; review_id?: string }> {
  const by =
    storableLine(workspace, "author", given, AUTHOR_LENGTH) ?? (fromAgent ? "agent" : await userName(workspace.root));
  const whole = {
    about: [],
    relations: {},
    links: [],
    ...content,
    anchors: anchorsOf(subjects),
    by,
    isFromAgent: fromAgent,
  };
  const { reviewId, ...saved } = await saveNote(projectOf(workspace), whole);
  return { ...saved, by, ...(reviewId && { review_id: reviewId }) };
}

async function userName(root: string): Promise<string> {
  const fromGit = (await git(root, ["config", "user.name"])).output.toString();
  return oneLine(fromGit, AUTHOR_LENGTH) || process.env.USER || process.env.USERNAME || "user";
}

function relationOf(written: string | undefined): string {
  if (written === undefined) return "references";
  if (/[\p{L}\p{N}]/u.test(written)) return relationName(written);
  throw new WikiplaneError("usage", "The relation must be a word, such as requires or supersedes.");
}
