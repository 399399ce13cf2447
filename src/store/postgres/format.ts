// How a plane's values are written into the tables.
import { sha1 } from "../../text/hash.js";

/**
 * The version of what SQL cannot migrate: the terms that text is split into, term vectors, packed texts, records and
 * symbols, page keys, and the functions below. Raise it when a reader of one release would misread another's; a test
 * notices. Planes of another format are left out of reads until they are published again.
 */
export const PLANE_FORMAT = 1;

/** In place of a symbol's key. */
export const FILE_ITSELF = "0";
/** A lexeme may have 2,046 bytes. */
const MAX_TERM_LENGTH = 200;
/** A `tsvector` may have 1 MB, so a file with a huge vocabulary gets several. */
const MAX_PART_LENGTH = 200_000;

/** A `bigint` for a path, key or name of any length. Publishers thus agree on ids without asking for them. */
export function keyOf(text: string): string {
  return BigInt.asIntN(64, BigInt(`0x${sha1(text).slice(0, 16)}`)).toString();
}

/** Symbols are found in any case of the ASCII letters, as in SQLite. */
export function symbolNameKey(name: string): string {
  return keyOf(name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()));
}

/** For a column that is compared. PostgreSQL has no zero byte in text; the true value is in the row's JSON. */
export function storable(text: string): string {
  return text.replaceAll("\0", "\ufffd");
}

export function storedTerm(term: string): string {
  const short = term.length > MAX_TERM_LENGTH ? term.slice(0, MAX_TERM_LENGTH / 2) + sha1(term) : term;
  // Half of a surrogate pair comes back from the server as U+FFFD.
  return /[\ud800-\udfff]/.test(short) ? Buffer.from(short).toString() : short;
}

/** A lexeme is a term, "_" and the term's impact in the file, from 1 to 9. */
export function splitLexeme(lexeme: string): [term: string, impact: number] {
  return [lexeme.slice(0, -2), Number(lexeme.at(-1))];
}

export function lexemesOf(postings: string): string[] {
  const lexemes = postings.split(" ").filter(Boolean);
  return [...new Set(lexemes.map((lexeme) => storedTerm(lexeme.slice(0, -2)) + lexeme.slice(-2)))];
}

/** Every `tsvector` holds this too, which lets the full-text index skip other planes' files. */
export function planeLexeme(plane: number): string {
  return `@${plane}`;
}

/** The lexemes of each `tsvector` of a file, with spaces between them. */
export function partsOf(lexemes: string[], plane: number): string[] {
  const parts: string[] = [];
  let part = planeLexeme(plane);
  for (const lexeme of lexemes) {
    if (part.length > MAX_PART_LENGTH) {
      parts.push(part);
      part = planeLexeme(plane);
    }
    part += ` ${lexeme}`;
  }
  return [...parts, part];
}

/** A `tsquery` for any of the lexemes, as they are. */
export function anyOf(lexemes: string[]): string {
  return `(${lexemes.map((lexeme) => `'${lexeme.replace(/['\\]/g, "\\$&")}'`).join("|")})`;
}
