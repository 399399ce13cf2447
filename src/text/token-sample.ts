import { estimateTokens } from "./tokens.js";

const SAMPLE_LENGTH = 150;
const CHARACTERS_PER_SAMPLE = 1500;

/** About what a stretch of text costs, judged from a tenth of it. Good enough to show, never to keep a budget. */
export function sampleTokens(text: string, start = 0, end = text.length): number {
  const count = Math.ceil((end - start) / CHARACTERS_PER_SAMPLE);
  const stride = (end - start) / count;
  if (!(stride > SAMPLE_LENGTH)) return estimateTokens(text, start, end);
  let tokens = 0;
  for (let sample = 0; sample < count; sample++) {
    const from = start + Math.floor(sample * stride + (stride - SAMPLE_LENGTH) / 2);
    tokens += estimateTokens(text, from, from + SAMPLE_LENGTH);
  }
  return Math.ceil((tokens * stride) / SAMPLE_LENGTH);
}
