const MAX_LENGTH = 64;
const MIN_PART = 3;
const LENGTH_FOR_TWO_SLIPS = 6;

/** The known words that a mistyped one most likely means: the nearest by spelling, else those that it is a part of. */
export function nearMisses(written: string, known: string[]): string[] {
  if (written.length > MAX_LENGTH) return [];
  const plain = (word: string): string => word.toLowerCase().replace(/[_-]/g, "");
  const word = plain(written);
  const distances = known.map((each) => editDistance(word, plain(each)));
  const least = Math.min(...distances);
  if (least <= (word.length < MIN_PART ? 0 : word.length < LENGTH_FOR_TWO_SLIPS ? 1 : 2))
    return known.filter((_, at) => distances[at] === least);
  return word.length < MIN_PART ? [] : known.filter((each) => each.split("-").some((part) => part.startsWith(word)));
}

/** The fewest letters to add, drop, change or swap with a neighbour. */
export function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, at) => at);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const change = (above[j - 1] as number) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const cheapest = Math.min(above[j] as number, row[j - 1] as number, isSwap ? (older[j - 2] as number) : change);
      row.push(Math.min(change, cheapest + 1));
    }
    [older, above] = [above, row];
  }
  return above[b.length] as number;
}
