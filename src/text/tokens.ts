// Estimates what a text costs a language model. A real tokenizer takes half a second to load, so this counts the
// runs that tokenizers split at, and leans high: a budget must hold.

const LOWER = 1;
const UPPER = 2;
const DIGIT = 3;
const SPACE = 4;
const NEWLINE = 5;
const MARK = 6;

/** Letters that English rarely has inside a word mark other languages and random strings, which split finer. */
const RARE_LETTERS = "jkqz";
const RARE_LETTER_COST = 0.45;

/** A state is the kind of the last character and the length of its run, and counts in rows of the tables below. */
const RUNS = 8;
const stateOf = (kind: number, run: number): number => (kind * RUNS + run) * 128;
const START = stateOf(0, 1);
/** By state and ASCII character, filled as they are met. A look-up spares the processor a guess at each character. */
const costs = new Float64Array(stateOf(MARK + 1, 0));
const nextStates = new Uint16Array(costs.length);

function kindOf(code: number): number {
  if (code >= 97 && code <= 122) return LOWER;
  if (code >= 65 && code <= 90) return UPPER;
  if (code >= 48 && code <= 57) return DIGIT;
  if (code === 10) return NEWLINE;
  return code === 32 || code === 9 ? SPACE : MARK;
}

function learn(state: number, code: number): void {
  const kind = kindOf(code);
  const previous = Math.floor(state / 128 / RUNS);
  const run = (state / 128) % RUNS;
  const isRare = RARE_LETTERS.includes(String.fromCharCode(code)) && previous !== SPACE;
  const cost = kind === previous ? costInRun(kind, run + 1) : costOfStart(kind, previous, run);
  costs[state + code] = cost + (isRare ? RARE_LETTER_COST : 0);
  // Past seven, only the place of a digit in its group of three matters.
  const longer = run + 1 < RUNS ? run + 1 : kind === DIGIT ? run - 2 : run;
  nextStates[state + code] = stateOf(kind, kind === previous ? longer : 1);
}

function costInRun(kind: number, place: number): number {
  if (kind === LOWER) return place > 6 ? 0.25 : 0;
  if (kind === SPACE) return place === 2 ? 1 : 0;
  if (kind === DIGIT) return place % 3 === 1 ? 1 : 0;
  return kind === UPPER ? 0.3 : kind === MARK ? 0.35 : 0;
}

function costOfStart(kind: number, previous: number, previousRun: number): number {
  if (kind === SPACE) return 0;
  if (kind === NEWLINE) return previous === MARK ? 0.2 : 1;
  if (kind === MARK) return previous === SPACE ? 1 : 0.7;
  if (kind === LOWER && previous === UPPER) return 0;
  if (kind === DIGIT && previous === SPACE) return 2;
  // Hashes and base64 change between digits and cases after every letter or two.
  return previousRun <= 2 && (previous === DIGIT || (previous === LOWER && kind === UPPER)) ? 1.5 : 1;
}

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
  let state = START;
  for (let i = start; i < end; i++) {
    const code = text.charCodeAt(i);
    if (code < 128) {
      if (nextStates[state + code] === 0) learn(state, code);
      tokens += costs[state + code] as number;
      state = nextStates[state + code] as number;
    } else {
      tokens += costOfNonAscii(code);
      state = START;
    }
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
