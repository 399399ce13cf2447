// Finds names and texts that are nearly the same, without comparing each with every other.
import { slugForTitle } from "../../formats/slug.js";
import { addTo } from "../../model/collections.js";

/** Two texts that share most of their phrases almost surely share one of their few lowest hashes. */
const KEYS_PER_TEXT = 4;
/** A phrase that many pages have must not make the work quadratic. */
const COMPARED_PER_KEY = 6;
const FEWEST_PHRASES = 12;
const FIRST_IDEOGRAPH = 0x2e80;
/** Its last letter makes no plural, as in CORS and macOS. */
const ACRONYM = /\b[A-Za-z]{1,20}[A-Z]S\b/g;

/** The same for names that differ by articles, plurals, spacing, or the order around an "and". */
export function nameKey(name: string): string {
  const acronyms = new Set(name.match(ACRONYM)?.map((word) => word.toLowerCase()));
  const words = slugForTitle(name)
    .split("-")
    .filter((word, at) => at > 0 || !/^(?:the|an?)$/.test(word))
    .map((word) => (word.length > 3 && !acronyms.has(word) ? stemOfNoun(word) : word));
  // The hyphen in "1-2" is no matter of spacing.
  return (
    words
      .join(" ")
      .split(" and ")
      .sort()
      .join("&")
      .replace(/(?<!\d) | (?!\d)/g, "") || name
  );
}

/** What a singular and its plural share. "Caches" and "batches" end alike, so the singular loses its "e" too. */
function stemOfNoun(word: string): string {
  if (word === "https" || word === "news") return word;
  return word
    .replace(/ies$|(?<=cook|mov|zomb|calor)ie$/, "y")
    .replace(/(?<=.{2}(?:x|ch|sh|ss|us))es?$|(?<![su])s$/, "");
}

/** Each item that shares at least `least` of its three-word phrases with an earlier one: that one, itself and the share. */
export function similarPairs<Item>(
  items: Item[],
  textOf: (item: Item) => string,
  least: number,
): [Item, Item, number][] {
  const buckets = new Map<number, { item: Item; phrases: Int32Array }[]>();
  return items.flatMap((item): [Item, Item, number][] => {
    const phrases = phrasesOf(textOf(item));
    if (phrases.length < FEWEST_PHRASES) return [];
    const keys = [...phrases.subarray(0, KEYS_PER_TEXT)];
    const earlier = new Set(keys.flatMap((key) => buckets.get(key)?.slice(-COMPARED_PER_KEY) ?? []));
    const entry = { item, phrases };
    for (const key of keys) addTo(buckets, key, entry);
    for (const other of earlier) {
      const share = overlap(phrases, other.phrases);
      if (share >= least) return [[other.item, item, share]];
    }
    return [];
  });
}

/** Their hashes, ascending and each once. An ideograph counts as a word. */
function phrasesOf(text: string): Int32Array {
  const lower = text.toLowerCase();
  const hashes: number[] = [];
  let word = 0;
  let last = 0;
  let beforeLast = 0;
  for (let at = 0; at <= lower.length; at++) {
    const code = at < lower.length ? lower.charCodeAt(at) : 0;
    const isLetter = (code >= 97 && code <= 122) || (code >= 48 && code <= 57) || code >= 0xc0;
    if (isLetter) word = Math.imul(word ^ code, 0x01000193);
    if (word === 0 || (isLetter && code < FIRST_IDEOGRAPH)) continue;
    if (beforeLast !== 0)
      hashes.push(Math.imul(Math.imul(beforeLast, 31) + Math.imul(last, 17) + word, 0x9e3779b1) >> 2);
    beforeLast = last;
    last = word;
    word = 0;
  }
  const sorted = new Int32Array(hashes).sort();
  let distinct = 0;
  for (let at = 0; at < sorted.length; at++)
    if (at === 0 || sorted[at] !== sorted[at - 1]) sorted[distinct++] = sorted[at] as number;
  return sorted.subarray(0, distinct);
}

function overlap(a: Int32Array, b: Int32Array): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const difference = (a[i] as number) - (b[j] as number);
    if (difference === 0) shared++;
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return shared / (a.length + b.length - shared);
}
