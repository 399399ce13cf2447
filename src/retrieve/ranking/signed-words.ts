// The index holds `C++`, `C#` and `C` as one term. The text of the shortlisted files tells them apart.
import type { Plane } from "../../store/plane.js";
import { Lines } from "../../text/lines.js";
import { exactNameTerm, termsOfWord } from "../../text/terms.js";
import type { Evidence, TermMatch } from "./evidence.js";
import type { Question } from "./question.js";

/** A word with any signs that end it. A `#` before a name or a number, as in `Store#save`, only joins the two. */
const WORD = /(\w+)(\+\+(?![a-z_+])|#(?![\w#]))?/gi;

/** A word that is asked with signs counts only on the lines that write it so, unless no file does. */
export async function keepSignedWords(plane: Plane, question: Question, candidates: Evidence[]): Promise<void> {
  // A report pastes code, where `i++` is no subject.
  const asked = question.kind === "report" ? [] : wordsIn(question.text);
  const signed = new Set(asked.filter(({ signs }) => signs).map(({ term }) => term));
  if (signed.size === 0) return;
  const spellings = new Set(asked.map(({ spelling }) => spelling));
  const holders = candidates.filter(({ matches }) =>
    matches.some(({ text, lines }) => signed.has(text) && lines.length > 0),
  );
  const texts = await plane.texts(holders.map(({ file }) => file.path));
  const linesByFile = new Map([...texts].map(([path, text]) => [path, new Lines(text)]));

  for (const term of signed) {
    const narrowed = candidates.flatMap((evidence) => {
      const match = evidence.matches.find(({ text }) => text === term);
      if (!match) return [];
      const lines = linesByFile.get(evidence.file.path);
      const isAsAsked = (line: number): boolean =>
        wordsIn(lines?.slice(line, line) ?? "").some((word) => word.term === term && spellings.has(word.spelling));
      return { evidence, match, kept: new Set([...new Set(match.lines)].filter(isAsAsked)) };
    });
    if (narrowed.every(({ kept }) => kept.size === 0)) continue;
    const ownWords = asked.filter((word) => word.term === term).map(({ word }) => exactNameTerm(word));
    for (const { evidence, match, kept } of narrowed) {
      const narrow = (one: TermMatch): void => {
        one.lines = one.lines.filter((line) => kept.has(line));
        one.nameLines = one.nameLines.filter((line) => kept.has(line));
      };
      narrow(match);
      for (const definition of evidence.definitions) if (ownWords.includes(definition.text)) narrow(definition);
      evidence.definitions = evidence.definitions.filter(({ nameLines }) => nameLines.length > 0);
    }
  }
}

function wordsIn(text: string): { word: string; signs: string; spelling: string; term: string | undefined }[] {
  return Array.from(text.matchAll(WORD), ([whole, word = "", signs = ""]) => ({
    word,
    signs,
    spelling: whole.toLowerCase(),
    term: termsOfWord(word).at(-1),
  }));
}
