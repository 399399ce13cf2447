import { saturate, type TermMatch } from "./evidence.js";

const WINDOW_LINES = 40;
const STEP = 10;
const HALFWAY = 1;

export interface Window {
  first: number;
  last: number;
  score: number;
}

/** The stretch of lines that holds the most of the question, between two limits. */
export function bestWindow(matches: TermMatch[], from: number, to: number): Window {
  const span = WINDOW_LINES / STEP;
  const scores = new Float64Array(Math.floor(Math.max(0, to - from) / STEP) + 1);
  const counts = new Uint32Array(scores.length);
  for (const { lines, weight } of matches) {
    if (lines.length === 0) continue;
    for (const line of lines) {
      if (line < from || line > to) continue;
      const step = Math.floor((line - from) / STEP);
      for (let start = Math.max(0, step - span + 1); start <= step; start++)
        counts[start] = (counts[start] as number) + 1;
    }
    for (let start = 0; start < counts.length; start++) {
      if (counts[start] === 0) continue;
      scores[start] = (scores[start] as number) + weight * saturate(counts[start] as number, HALFWAY);
      counts[start] = 0;
    }
  }
  let best = 0;
  for (let start = 1; start < scores.length; start++)
    if ((scores[start] as number) > (scores[best] as number)) best = start;
  const first = from + best * STEP;
  return { first, last: Math.min(to, first + WINDOW_LINES - 1), score: scores[best] as number };
}
