// Porter's stemmer, on lower-case ASCII in place. A test holds it to `stem` in `src/text/terms.ts`.

const SHORTEST_STEMMED: usize = 4;
/** Each ending, and then what it becomes. An ending stands before any shorter one that it ends with. */
// biome-ignore format: pairs
const DOUBLE_SUFFIXES: StaticArray<string> = [
  "ational", "ate", "tional", "tion", "enci", "ence", "anci", "ance", "izer", "ize", "bli", "ble", "alli", "al",
  "entli", "ent", "eli", "e", "ousli", "ous", "ization", "ize", "ation", "ate", "ator", "ate", "alism", "al",
  "iveness", "ive", "fulness", "ful", "ousness", "ous", "aliti", "al", "iviti", "ive", "biliti", "ble", "logi", "log",
];
// biome-ignore format: pairs
const DERIVING_SUFFIXES: StaticArray<string> = [
  "icate", "ic", "ative", "", "alize", "al", "iciti", "ic", "ical", "ic", "ful", "", "ness", "",
];
// biome-ignore format: a list of words
const LAST_SUFFIXES: StaticArray<string> = [
  "al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ment", "ent", "ou", "ism", "ate", "iti", "ous",
  "ive", "ize",
];

let start: usize = 0;
let end: usize = 0;

/** Returns where the stem ends, which is never after the word did. */
export function stem(wordStart: usize, wordEnd: usize): usize {
  if (wordEnd - wordStart < SHORTEST_STEMMED) return wordEnd;
  start = wordStart;
  end = wordEnd;
  if (endsWith("sses") || endsWith("ies")) end -= 2;
  else if (endsWith("s") && !endsWith("ss")) end--;
  dropTense();
  if (endsWith("y") && hasVowel(end - 1)) replace(1, "i");
  replaceSuffix(DOUBLE_SUFFIXES);
  replaceSuffix(DERIVING_SUFFIXES);
  dropLastSuffix();
  if (endsWith("e") && measure(end - 1) > (isShortSyllable(end - 1) ? 1 : 0)) end--;
  if (endsWith("ll") && measure(end) > 1) end--;
  return end;
}

function dropTense(): void {
  if (endsWith("eed")) {
    if (measure(end - 3) > 0) end--;
    return;
  }
  const length = endsWith("ed") ? 2 : endsWith("ing") ? 3 : 0;
  if (length === 0 || !hasVowel(end - length)) return;
  end -= length;
  const isDoubled = end - start > 1 && load<u8>(end - 1) === load<u8>(end - 2) && !isAmong(end - 1, "aeiouylsz");
  if (isDoubled) end--;
  else if (endsWith("at", 0) || endsWith("bl", 0) || endsWith("iz", 0) || isShortSyllable(end)) replace(0, "e");
}

function replaceSuffix(pairs: StaticArray<string>): void {
  for (let at = 0; at < pairs.length; at += 2) {
    if (!endsWith(pairs[at])) continue;
    if (measure(end - pairs[at].length) > 0) replace(pairs[at].length, pairs[at + 1]);
    return;
  }
}

function dropLastSuffix(): void {
  let length = endsWith("sion") || endsWith("tion") ? 3 : 0;
  for (let at = 0; length === 0 && at < LAST_SUFFIXES.length; at++)
    if (endsWith(LAST_SUFFIXES[at])) length = LAST_SUFFIXES[at].length;
  if (length > 0 && measure(end - length) > 1) end -= length;
}

/** `leastBefore` letters must stand before the ending. */
function endsWith(ending: string, leastBefore: i32 = 1): bool {
  const from = end - ending.length;
  if (((end - start) as i32) < ending.length + leastBefore) return false;
  for (let at = ending.length - 1; at >= 0; at--) if (load<u8>(from + at) !== ending.charCodeAt(at)) return false;
  return true;
}

function replace(length: i32, ending: string): void {
  end -= length;
  for (let at = 0; at < ending.length; at++) store<u8>(end++, ending.charCodeAt(at));
}

function isAmong(address: usize, letters: string): bool {
  for (let at = 0; at < letters.length; at++) if (load<u8>(address) === letters.charCodeAt(at)) return true;
  return false;
}

/** A y is a vowel after a consonant. */
function isVowel(at: usize): bool {
  return isAmong(at, "aeiou") || (at > start && isAmong(at, "y") && !isVowel(at - 1));
}

function hasVowel(upTo: usize): bool {
  for (let at = start; at < upTo; at++) if (isVowel(at)) return true;
  return false;
}

/** How often a consonant follows a vowel. */
function measure(upTo: usize): i32 {
  let count = 0;
  let wasVowel = false;
  for (let at = start; at < upTo; at++) {
    const vowel = isVowel(at);
    if (wasVowel && !vowel) count++;
    wasVowel = vowel;
  }
  return count;
}

/** Consonants, one vowel and a consonant, as in `hop`. */
function isShortSyllable(upTo: usize): bool {
  return upTo - start > 2 && !hasVowel(upTo - 2) && isVowel(upTo - 2) && !isAmong(upTo - 1, "aeiouwxy");
}
