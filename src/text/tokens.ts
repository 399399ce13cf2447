// Estimates what a text costs a language model. A real tokenizer takes half a second to load, so this counts the
// runs that tokenizers split at, and leans high: a budget must hold.

const LOWER = 1;
const UPPER = 2;
const DIGIT = 3;
const SPACE = 4;
const NEWLINE = 5;
const MARK = 6;

const CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  if (code >= 97 && code <= 122) return LOWER;
  if (code >= 65 && code <= 90) return UPPER;
  if (code >= 48 && code <= 57) return DIGIT;
  if (code === 10) return NEWLINE;
  return code === 32 || code === 9 ? SPACE : MARK;
});

const KINDS = 7;
/** What a run costs at its start, by the kind before it and its own. */
const START_COSTS = Float64Array.from({ length: KINDS * KINDS }, (_, at) => {
  const [previous, kind] = [Math.floor(at / KINDS), at % KINDS];
  if (kind === LOWER) return previous === UPPER ? 0 : 1;
  if (kind === DIGIT) return previous === SPACE ? 2 : 1;
  if (kind === NEWLINE) return previous === MARK ? 0.2 : 1;
  if (kind === MARK) return previous === SPACE ? 1 : 0.7;
  return kind === UPPER ? 1 : 0;
});
/** What each further character of a run costs, for the kinds where that is fixed. */
const REPEAT_COSTS = Float64Array.from({ length: KINDS }, (_, kind) =>
  kind === UPPER ? 0.3 : kind === MARK ? 0.35 : 0,
);

/** Letters that English rarely has inside a word mark other languages and random strings, which split finer. */
const RARE_LETTER_COSTS = Float32Array.from({ length: 128 }, (_, code) =>
  "jkqz".includes(String.fromCharCode(code)) ? 0.45 : 0,
);

/** What one UTF-16 unit costs, by its script. */
function costOfNonAscii(code: number): number {
  if (code < 0x370) return 1.2; // Accented Latin
  if (code < 0x400) return 1.05; // Greek
  if (code < 0x530) return 0.6; // Cyrillic
  if (code >= 0x600 && code < 0x700) return 1; // Arabic
  if (code >= 0x3000 && code < 0x3100) return 1; // Kana and CJK punctuation
  if ((code >= 0x530 && code < 0x590) || (code >= 0x980 && code < 0xe00) || (code >= 0xe80 && code < 0x1e00)) return 2;
  return 1.35;
}

export function estimateTokens(text: string, start = 0, end = text.length): number {
  let tokens = 0;
  let previous = 0;
  let run = 0;
  for (let i = start; i < end; i++) {
    const code = text.charCodeAt(i);
    if (code >= 128) {
      tokens += costOfNonAscii(code);
      previous = 0;
      continue;
    }
    const kind = CLASSES[code] as number;
    if (kind === previous) {
      run++;
      if (kind === LOWER) tokens = tokens + (RARE_LETTER_COSTS[code] as number) + (run > 6 ? 0.25 : 0);
      else if (kind === SPACE) tokens += run === 2 ? 1 : 0;
      else if (kind === DIGIT) tokens += run % 3 === 1 ? 1 : 0;
      else tokens += REPEAT_COSTS[kind] as number;
      continue;
    }
    // Hashes and base64 change between digits and cases after every letter or two.
    if (run <= 2 && kind <= DIGIT && (previous === DIGIT || (previous === LOWER && kind === UPPER))) tokens += 0.5;
    if (kind === LOWER && previous !== SPACE) tokens += RARE_LETTER_COSTS[code] as number;
    tokens += START_COSTS[previous * KINDS + kind] as number;
    run = 1;
    previous = kind;
  }
  return Math.ceil(tokens);
}

/** How many of the items fit a budget together, taken in order. */
export function countThatFit<Item>(items: readonly Item[], budget: number, textOf: (item: Item) => string): number {
  let left = budget;
  const over = items.findIndex((item) => {
    left -= estimateTokens(textOf(item)) + 1;
    return left < 0;
  });
  return over < 0 ? items.length : over;
}
