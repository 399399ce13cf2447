// A note: a Markdown file whose front matter says what it is about.
import { textsOf } from "../extract/markdown/front-matter.js";
import { distinct, wordSet } from "../model/collections.js";
import { isRecord } from "../text/json.js";
import { oneLine } from "../text/lines.js";
import { readFields, textOf, withFields } from "./fields.js";

const TITLE_LENGTH = 80;
const KEYS = wordSet("id title category by created_at updated_at about relations links anchors agent_text");

/** What a symbol was when the note was written, to know it again elsewhere and to see that it has changed. */
export interface Anchor {
  /** Its id then. */
  of: string;
  name: string;
  /** Digests. */
  signature: string;
  body: string;
  /** A few words of its body, by which the index finds it under another name in another file. */
  words: string[];
  /** Digests of the ids of the symbols that already looked like it, and so are not where it has gone. */
  unlike: string[];
}

/** An edge between two other pages. */
interface NoteLink {
  from: string;
  rel: string;
  to: string;
}

export interface Note {
  id?: string;
  title?: string;
  category: string;
  by?: string;
  createdAt?: string;
  updatedAt?: string;
  about: string[];
  /** Edges from the note itself. */
  relations: Record<string, string[]>;
  links: NoteLink[];
  anchors: Anchor[];
  /** A digest of the text, if an agent wrote it: an agent may replace its own words, but not a person's. */
  agentText?: string;
  text: string;
  /** The front matter as it stands, with the keys that mean nothing to us. */
  fields?: Record<string, unknown>;
  problem?: string;
}

export function parseNote(source: string): Note {
  const { fields, body, problem } = readFields(source, KEYS);
  const relations = Object.entries(isRecord(fields.relations) ? fields.relations : {});
  return {
    id: textOf(fields.id),
    title: textOf(fields.title),
    category: textOf(fields.category) ?? "note",
    by: textOf(fields.by),
    createdAt: textOf(fields.created_at),
    updatedAt: textOf(fields.updated_at),
    about: textsOf(fields.about),
    relations: Object.fromEntries(relations.map(([rel, ids]) => [rel, textsOf(ids)])),
    links: recordsOf(fields.links).flatMap((link) => {
      const [from, rel, to] = [link.from, link.rel, link.to].map(textOf);
      return from && to ? { from, rel: rel ?? "references", to } : [];
    }),
    anchors: recordsOf(fields.anchors).flatMap((anchor) => {
      const [of, name, signature, code] = [anchor.of, anchor.name, anchor.signature, anchor.body].map(textOf);
      const [words, unlike] = [spaced(anchor.words), spaced(anchor.unlike)];
      return of && name && signature && code ? { of, name, signature, body: code, words, unlike } : [];
    }),
    agentText: textOf(fields.agent_text),
    text: body,
    fields,
    problem,
  };
}

export function renderNote(note: Note): string {
  const unlessEmpty = <Value extends object>(value: Value): Value | undefined =>
    Object.keys(value).length > 0 ? value : undefined;
  const known = {
    id: note.id,
    title: note.title,
    category: note.category,
    by: note.by,
    created_at: note.createdAt,
    updated_at: note.updatedAt,
    about: unlessEmpty(note.about),
    relations: unlessEmpty(note.relations),
    links: unlessEmpty(note.links),
    anchors: unlessEmpty(
      note.anchors.map(({ words, unlike, ...anchor }) => ({
        ...anchor,
        ...(words.length > 0 && { words: words.join(" ") }),
        ...(unlike.length > 0 && { unlike: unlike.join(" ") }),
      })),
    ),
    agent_text: note.agentText,
  };
  return withFields({ ...known, ...note.fields, ...known }, note.text);
}

/** The new text, about all that either was about. */
export function mergedNote(old: Note | undefined, note: Note): Note {
  if (!old) return note;
  const rels = distinct([...Object.keys(old.relations), ...Object.keys(note.relations)]);
  const targets = ({ relations }: Note, rel: string): string[] =>
    (Object.hasOwn(relations, rel) && relations[rel]) || [];
  return {
    ...note,
    fields: old.fields,
    links: [
      ...new Map([...old.links, ...note.links].map((link) => [`${link.from}\n${link.rel}\n${link.to}`, link])).values(),
    ],
    about: distinct([...old.about, ...note.about]),
    relations: Object.fromEntries(rels.map((rel) => [rel, distinct([...targets(old, rel), ...targets(note, rel)])])),
    anchors: [...old.anchors.filter(({ of }) => !note.anchors.some((anchor) => anchor.of === of)), ...note.anchors],
  };
}

/** The first line, for a note that has no title of its own. */
export function titleOf(text: string): string {
  return oneLine(firstLineOf(text), TITLE_LENGTH);
}

export function firstLineOf(text: string): string {
  return (text.replace(/^#+ /, "").split("\n", 1)[0] ?? "").trim().replace(/\s+/g, " ");
}

/** Every page that it names. */
export function subjectsOf({ about, relations, links }: Note): string[] {
  return distinct([...about, ...Object.values(relations).flat(), ...links.flatMap(({ from, to }) => [from, to])]);
}

function spaced(value: unknown): string[] {
  return textsOf(value).flatMap((text) => text.split(/\s+/));
}

function recordsOf(value: unknown): Record<string, unknown>[] {
  return [value].flat().filter(isRecord);
}
