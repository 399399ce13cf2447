import { readTexts } from "../../indexer/text-index.js";
import { parseQuestion } from "../../retrieve/ranking/question.js";
import { rankFiles } from "../../retrieve/ranking/rank.js";

/**
 * No two servers' scores compare, so their hits are ranked again, together, from their text.
 * Gives each hit's score from 0 to 1, in the order of the hits.
 */
export async function rescore(
  question: string,
  hits: { title: string; path: string; text: string }[],
): Promise<number[]> {
  // Two servers may well have the same path.
  const pathOf = (index: number): string => `${index}/${hits[index]?.path}`;
  const texts = new Map(hits.map(({ title, text }, index) => [pathOf(index), `# ${title}\n\n${text}`]));
  const ranked = await readTexts(texts, (plane) => rankFiles(plane, parseQuestion(question), {}, hits.length));
  const scores = new Map(ranked.map(({ evidence, score }) => [evidence.file.path, score]));
  return hits.map((_, index) => scores.get(pathOf(index)) ?? 0);
}
