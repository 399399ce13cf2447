import type { FileRecord } from "../../model/pages.js";

/**
 * Keeps one of a compiled page and the live page that it was made from, in the place of the better: the live one,
 * unless the compiled one holds approved notes. The list is best first.
 */
export function withoutTwins<Hit extends { score: number }>(hits: Hit[], fileOf: (hit: Hit) => FileRecord): Hit[] {
  const live = new Map(hits.map((hit) => [fileOf(hit).path, hit]));
  const noted = new Map(
    hits
      .filter((hit) => fileOf(hit).hasApprovedNotes)
      .reverse()
      .map((hit) => [fileOf(hit).twin, hit]),
  );
  const kept = new Map<Hit, Hit>();
  for (const hit of hits) {
    const { path, twin = path, hasApprovedNotes } = fileOf(hit);
    const shown = hasApprovedNotes ? hit : (noted.get(twin) ?? live.get(twin) ?? hit);
    if (!kept.has(shown)) kept.set(shown, { ...shown, score: hit.score });
  }
  return [...kept.values()];
}
