// How every store scores a file for the shortlist, so that the same files reach the final ranking.

/** What a term adds to a file in which it has that impact, from 1 to 9. */
export function pointsOf(rarity: number, impact: number): number {
  // Holding a term at all counts for a good part, so that files with more of the terms come first.
  return rarity * (2 + impact);
}

/** A whole number, so that sums do not depend on their order. */
export function rarityOf(weight: number, frequency: number, fileCount: number): number {
  return Math.ceil(100 * weight * Math.log(1 + fileCount / (frequency + 0.5)));
}
