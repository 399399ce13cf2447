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

export function estimateTokens(text: string, start = 0, end = text.length): number {
  let tokens = 0;
  let previous = 0;
  let run = 0;
  for (let i = start; i < end; i++) {
    const code = text.charCodeAt(i);
    if (code >= 128) {
      tokens += code < 0x530 ? 0.7 : 1.4;
      previous = 0;
      continue;
    }
    const kind = CLASSES[code] as number;
    run = kind === previous ? run + 1 : 1;
    if (kind === LOWER) tokens += run === 1 ? (previous === UPPER ? 0 : 1) : run > 6 ? 0.25 : 0;
    else if (kind === UPPER) tokens += run === 1 ? 1 : 0.3;
    else if (kind === DIGIT) tokens += run % 3 === 1 ? (previous === SPACE ? 2 : 1) : 0;
    else if (kind === SPACE) tokens += run === 2 ? 1 : 0;
    else if (kind === NEWLINE) tokens += run === 1 ? (previous === MARK ? 0.2 : 1) : 0;
    else tokens += run === 1 ? (previous === SPACE ? 1 : 0.7) : 0.35;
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
