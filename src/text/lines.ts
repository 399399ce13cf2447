/** Maps between offsets and 1-based lines of a text whose line ends are "\n". */
export class Lines {
  readonly text: string;
  private readonly starts: number[] = [0];

  constructor(text: string) {
    this.text = text;
    for (let at = text.indexOf("\n"); at >= 0 && at + 1 < text.length; at = text.indexOf("\n", at + 1)) {
      this.starts.push(at + 1);
    }
  }

  get count(): number {
    return this.text === "" ? 0 : this.starts.length;
  }

  lineAt(offset: number): number {
    return Math.max(1, countUpTo(this.starts, offset));
  }

  /** Lines `first` to `last`, inclusive, without the final line end. */
  slice(first: number, last = first): string {
    const end = this.starts[last] ?? this.text.length;
    return this.text.slice(this.starts[first - 1] ?? end, this.text[end - 1] === "\n" ? end - 1 : end);
  }
}

/** How many of the ascending numbers are at most `limit`. */
export function countUpTo(ascending: ArrayLike<number>, limit: number): number {
  let low = 0;
  let high = ascending.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ascending[middle] as number) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** One line of at most `maxLength` characters, with white space collapsed and no control characters. */
export function oneLine(text: string, maxLength: number): string {
  if (text.length <= maxLength && !/[^!-~ ]|^ | $| {2}/.test(text)) return text;
  const line = text
    .trimStart()
    .slice(0, maxLength * 8)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return line.length <= maxLength ? line : `${line.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function firstSentence(text: string): string {
  const end = /(?<!\b(?:e\.g|i\.e|etc|vs))[.!?](?=\s+[A-Z`])|。/.exec(text);
  return end ? text.slice(0, end.index + 1) : text;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}
