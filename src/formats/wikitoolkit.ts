// WikiToolkit's memories, notes and links, which exist nowhere but in its store, as our notes.
import { addTo, distinct, wordSet } from "../model/collections.js";
import { relationName } from "../model/graph.js";
import { isRecord } from "../text/json.js";
import { digestOf } from "./digest.js";
import { readFields, textOf } from "./fields.js";
import { asInline } from "./inert-text.js";
import { type Note, titleOf } from "./note.js";

type Row = Record<string, unknown>;

export interface WikiToolkitRows {
  pages: Row[];
  edges: Row[];
}

export interface BroughtNote extends Note {
  kind: "memory" | "note" | "link";
  id: string;
  title: string;
  /** The line that opened a note in its page's body. */
  opening?: string;
}

const MEMORY_ID = /^mem-[0-9a-f]{12}$/;
const NOTE_START = /\n\n(?=> \*\*Note \()/;
const NOTE = /^> \*\*Note \((\d{4}-\d\d-\d\d), (.{0,200}?)\):\*\* ([\s\S]*)$/;
const EXTRACTED = wordSet("contains references defines calls extends implements uses embeds tagged");

/** Each gets the id that `remember`, `note` or `link` would give it, so that it is imported once. */
export function notesOf({ pages, edges }: WikiToolkitRows): BroughtNote[] {
  const isMemory = ({ origin }: Row): boolean => (textOf(origin) ?? "ingest") !== "ingest";
  const memoryIds = new Map(
    pages.filter(isMemory).map(({ concept_id }) => {
      const id = String(concept_id);
      return [id, MEMORY_ID.test(id) ? id : `mem-${digestOf(id)}`];
    }),
  );
  const ownEdges = new Map<string, { rel: string; to: string }[]>();
  const links = edges.flatMap(({ src, dst, rel: written }): BroughtNote[] => {
    const [from = "", to = ""] = [String(src), String(dst)].map((id) => memoryIds.get(id) ?? id);
    const rel = relationName(textOf(written) ?? "references");
    const title = `${from} ${rel} ${to}`;
    if (!memoryIds.has(String(src)))
      return [
        { ...blank("link", `\n${title}`), category: "link", title, links: [{ from, rel, to }], text: asInline(title) },
      ];
    addTo(ownEdges, from, { rel, to });
    return [];
  });
  const notes = pages.flatMap((page) => {
    const id = memoryIds.get(String(page.concept_id));
    return id === undefined ? notesOn(page) : memoryOf(page, id, ownEdges.get(id) ?? []);
  });
  return [...new Map([...notes, ...links].map((note) => [note.id, note])).values()];
}

/** The `memory` backend keeps Markdown files, which record neither a page's origin nor an edge's provenance. */
export function rowsOfPageFiles(texts: string[]): WikiToolkitRows {
  const rows: WikiToolkitRows = { pages: [], edges: [] };
  for (const text of texts) {
    const { fields, body } = readFields(text, new Set());
    const id = textOf(fields.id);
    if (id === undefined) continue;
    const isMemory = MEMORY_ID.test(id);
    const category = fields.category ?? [fields.tags].flat()[0];
    rows.pages.push({
      ...fields,
      concept_id: id,
      category,
      body,
      updated_at: fields.timestamp,
      origin: isMemory ? "memory" : "ingest",
    });
    for (const { concept, rel } of [fields.relates_to].flat().filter(isRecord)) {
      if (isMemory || !EXTRACTED.has(String(rel))) rows.edges.push({ src: id, dst: concept, rel });
    }
  }
  return rows;
}

function memoryOf(page: Row, id: string, edges: { rel: string; to: string }[]): BroughtNote {
  const text = textOf(page.body) ?? textOf(page.summary) ?? "";
  const targetsOf = (rel: string): string[] => distinct(edges.filter((edge) => edge.rel === rel).map(({ to }) => to));
  return {
    ...blank("memory", ""),
    id,
    title: textOf(page.title) ?? (titleOf(text) || id),
    category: textOf(page.category) ?? "note",
    by: textOf(page.asserted_by),
    createdAt: textOf(page.created_at),
    updatedAt: textOf(page.updated_at),
    about: distinct(edges.map(({ to }) => to)),
    relations: Object.fromEntries(edges.map(({ rel }) => [rel, targetsOf(rel)])),
    text,
  };
}

/** They were appended to the body of the page that they are about. */
function notesOn({ concept_id, body }: Row): BroughtNote[] {
  const subject = String(concept_id);
  const blocks = (textOf(body) ?? "").replaceAll("\r\n", "\n").split(NOTE_START);
  return blocks.flatMap((block) => {
    const [, day, by, written] = NOTE.exec(block) ?? [];
    const text = written?.trim();
    if (!text) return [];
    const dates = { createdAt: day, updatedAt: day };
    return {
      ...blank("note", `${subject}\n${text}`),
      ...dates,
      by,
      title: titleOf(text),
      about: [subject],
      text,
      opening: block.split("\n", 1)[0],
    };
  });
}

function blank(kind: BroughtNote["kind"], identity: string): Omit<BroughtNote, "title" | "text"> {
  return { kind, id: `mem-${digestOf(identity)}`, category: "note", about: [], relations: {}, links: [], anchors: [] };
}
