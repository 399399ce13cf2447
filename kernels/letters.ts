// Spells plain words beyond ASCII as their terms. JavaScript is then asked once for each letter, not for each word.
import { describeLetter } from "./host";

/** As in `src/text/terms.ts`. */
const SMALL = 1;
const CAPITAL = 2;
const MARK = 4;
const OTHER = 5;
const MAX_LETTERS = 60;
export const MAX_SPELT_BYTES = 3 * MAX_LETTERS;

/** By UTF-16 unit, what `describeLetter` gave, or 0. */
const LETTERS = memory.data(4 << 16, 4);

/** Writes the word in small letters without accents, and returns where that ends: 0 if it may have several parts. */
export function spellPlainly(start: usize, end: usize, to: usize): usize {
  let written = to;
  let previous = 0;
  for (let at = start, count = 1; at < end; count++) {
    const lead = load<u8>(at++) as i32;
    if (lead >= 0xf0 || count > MAX_LETTERS) return 0;
    let code = lead < 0x80 ? lead : ((lead & 0x1f) << 6) | (load<u8>(at++) & 0x3f);
    if (lead >= 0xe0) code = (code << 6) | (load<u8>(at++) & 0x3f);
    const letter = letterOf(code);
    const kind = letter >> 16;
    if (kind === OTHER || (kind === CAPITAL && previous !== 0) || (previous === CAPITAL && kind !== SMALL)) return 0;
    // Normalising may swap two marks.
    if (kind === MARK && previous === MARK) return 0;
    written = writeUtf8(letter & 0xffff, written);
    previous = kind;
  }
  return written;
}

function letterOf(code: i32): i32 {
  const place = LETTERS + 4 * code;
  if (load<i32>(place) === 0) store<i32>(place, describeLetter(code));
  return load<i32>(place);
}

function writeUtf8(code: i32, to: usize): usize {
  let at = to;
  if (code >= 0x800) store<u8>(at++, 0xe0 | (code >> 12));
  if (code >= 0x80) store<u8>(at++, code >= 0x800 ? 0x80 | ((code >> 6) & 0x3f) : 0xc0 | (code >> 6));
  store<u8>(at, code >= 0x80 ? 0x80 | (code & 0x3f) : code);
  return at + 1;
}
