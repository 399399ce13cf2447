// What a question's terms are worth, and where a file holds them. Signals and passages are computed from this alone.
import { cached } from "../../model/collections.js";
import type { Shortlist, StoredFile, StoredSymbol } from "../../store/plane.js";
import { type PathTerms, pathTerms, routeTerms } from "../../text/path-terms.js";
import { fieldHash, linesOf } from "../../text/term-vector.js";
import { termsOfWord } from "../../text/terms.js";
import { fitOfPlace } from "./clues.js";
import type { Question } from "./question.js";
import { abbreviates, otherForms } from "./word-forms.js";

const WEIGHT = { joined: 0.5, otherForm: 0.7 };
/** A word that most files hold is still the subject of the question, and of one of them. */
const LEAST_RARITY = 0.5;
const MAX_KNOWN_PATHS = 4000;
/** A server shortlists the same files for question after question. */
const knownPaths = new Map<string, PathTerms>();

interface WeightedTerm {
  text: string;
  /** Its rarity, times its weight in the question. */
  weight: number;
}

export interface TermMatch extends WeightedTerm {
  lines: number[];
  /** The lines of definitions or headings with the term in their name. */
  nameLines: number[];
}

/** Something that the question points at, and how surely, from 0 to 1. */
export interface Pointer {
  fit: number;
  line: number | undefined;
}

export interface Evidence {
  file: StoredFile;
  /** Its length beside the average file's. */
  relativeLength: number;
  matches: TermMatch[];
  /** The question's names that the file defines. */
  definitions: TermMatch[];
  /** The weight of the question's terms in the file's name and folders, and the share of its name that they cover. */
  path: { inName: number; inFolders: number; covered: number };
  /** Where the file holds a phrase of the question. */
  phrase?: Pointer;
  /** Where the question names the file by its path. `isAll` if it says nothing else. */
  place?: Pointer & { isAll: boolean };
  /** The symbol that a bare name means. */
  meant?: StoredSymbol;
}

interface SoughtTerm extends WeightedTerm {
  /** The term itself, then the other forms of it that the index holds. */
  forms: { text: string; inText: number; inName: number }[];
}

/** Every term to look for, with its weight in the question. */
export function searchTerms(question: Question): Map<string, number> {
  const forms = [...question.terms].flatMap(([term, weight]) =>
    formsToSeek(question, term).map((form): [string, number] => [form, weight * WEIGHT.otherForm]),
  );
  return new Map([...forms, ...ownTerms(question)]);
}

function ownTerms({ terms, compounds, initials, names }: Question): Map<string, number> {
  const joined = [...compounds, ...initials].map((term): [string, number] => [term, WEIGHT.joined]);
  return new Map([...joined, ...terms, ...names]);
}

/** A name is meant as it is written, and a report has words enough. */
function formsToSeek({ kind, terms }: Question, term: string): string[] {
  return kind === "words" && terms.has(term) ? otherForms(term).filter((form) => !terms.has(form)) : [];
}

export function gatherEvidence(question: Question, shortlist: Shortlist): Evidence[] {
  const terms = soughtTerms(question, shortlist);
  const inQuestion = partFinder(question, terms);
  const names = terms.filter(({ text }) => question.names.has(text));
  const words = terms.filter(({ text }) => !question.names.has(text) && !question.initials.includes(text));
  return shortlist.candidates.map(({ file, vector }) => ({
    file,
    relativeLength: file.termCount / (shortlist.averageTermCount || 1),
    matches: words.map((term) => matchOf(term, vector)),
    definitions: names.map((term) => matchOf(term, vector)).filter(({ nameLines }) => nameLines.length > 0),
    path: matchPath(file, inQuestion),
    place: surest(
      question.places.map((place) => ({
        fit: fitOfPlace(place, file.path),
        line: place.line,
        isAll: question.kind === "name",
      })),
    ),
  }));
}

function soughtTerms(question: Question, { fileCount, frequencies }: Shortlist): SoughtTerm[] {
  return [...ownTerms(question)].flatMap(([text, weight]) => {
    const others = formsToSeek(question, text).filter((form) => frequencies.get(form));
    const frequency = frequencies.get(text) || Math.max(0, ...others.map((form) => frequencies.get(form) ?? 0));
    if (frequency === 0) return [];
    const rarity = LEAST_RARITY + Math.log(1 + (fileCount - frequency + 0.5) / (frequency + 0.5));
    const forms = [text, ...others].map((form) => ({
      text: form,
      inText: fieldHash(form, "text"),
      inName: fieldHash(form, "name"),
    }));
    return [{ text, weight: weight * rarity, forms }];
  });
}

function matchOf({ text, weight, forms }: SoughtTerm, vector: Uint8Array): TermMatch {
  const match: TermMatch = { text, weight, lines: [], nameLines: [] };
  for (const form of forms) {
    const lines = linesOf(vector, form.inText);
    if (form.text !== text && lines.length > 0 && match.lines.length === 0) match.weight *= WEIGHT.otherForm;
    match.lines = merge(match.lines, lines);
    match.nameLines = merge(match.nameLines, linesOf(vector, form.inName));
  }
  return match;
}

function merge(a: number[], b: number[]): number[] {
  return a.length === 0 ? b : b.length === 0 ? a : a.concat(b).sort((x, y) => x - y);
}

type PartFinder = (part: string) => WeightedTerm | undefined;

/** Finds the term of the question that a part of a path stands for. */
function partFinder({ kind, words }: Question, terms: SoughtTerm[]): PartFinder {
  const inOtherForm = ({ text, weight }: WeightedTerm): WeightedTerm => ({ text, weight: weight * WEIGHT.otherForm });
  const found = new Map<string, WeightedTerm | undefined>();
  for (const term of terms) for (const form of term.forms) found.set(form.text, inOtherForm(term));
  for (const term of terms) found.set(term.text, term);
  const longWords = kind === "report" ? [] : words;
  return (part) =>
    cached(found, part, () => {
      const word = longWords.find((candidate) => abbreviates(part, candidate.toLowerCase()));
      const text = word && termsOfWord(word).at(-1);
      const term = terms.find((candidate) => candidate.text === text);
      return term && inOtherForm(term);
    });
}

function matchPath({ path, api }: StoredFile, inQuestion: PartFinder): Evidence["path"] {
  if (knownPaths.size > MAX_KNOWN_PATHS) knownPaths.clear();
  const { name, all } = api ? routeTerms(api.key) : cached(knownPaths, path, () => pathTerms(path));
  const counted = new Set<string>();
  const weigh = (parts: string[]): number =>
    parts.reduce((total, part) => {
      const term = inQuestion(part);
      if (!term || counted.has(term.text)) return total;
      counted.add(term.text);
      return total + term.weight;
    }, 0);
  // A name of several parts ends with all of them as one term.
  const parts = name.length > 2 ? name.slice(0, -1) : name;
  const isWhole = name.length > 2 && inQuestion(name.at(-1) ?? "") !== undefined;
  const covered = isWhole ? 1 : parts.filter(inQuestion).length / (parts.length || 1);
  return { inName: weigh(name), inFolders: weigh(all), covered };
}

/** Of equals the last, which in a report is often the innermost frame. */
function surest<Found extends Pointer>(pointers: Found[]): Found | undefined {
  const fit = Math.max(0, ...pointers.map((pointer) => pointer.fit));
  return fit > 0 ? pointers.findLast((pointer) => pointer.fit === fit) : undefined;
}

/** What a file holds of the question on some of its lines. */
export function onlyOnLines(evidence: Evidence, isKept: (line: number) => boolean): Evidence {
  const cut = (match: TermMatch): TermMatch => ({
    ...match,
    lines: match.lines.filter(isKept),
    nameLines: match.nameLines.filter(isKept),
  });
  const definitions = evidence.definitions.map(cut).filter(({ nameLines }) => nameLines.length > 0);
  return { ...evidence, matches: evidence.matches.map(cut), definitions };
}

/** The evidence of a file that holds nothing of the question. */
export function noEvidence(file: StoredFile): Evidence {
  const path = { inName: 0, inFolders: 0, covered: 0 };
  return { file, relativeLength: 1, matches: [], definitions: [], path };
}

/** BM25's diminishing return on repeats, from 0 towards 1. */
export function saturate(count: number, halfway: number): number {
  return count / (count + halfway);
}
