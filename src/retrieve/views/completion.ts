// Finishes the word that someone is still typing, from the words that the index holds.
import { isTestPath } from "../../model/roles.js";
import type { FileFilter, Plane, StoredSymbol } from "../../store/plane.js";
import { exactNameTerm, termsOfWord } from "../../text/terms.js";
import { passes } from "../filter.js";

const MIN_LETTERS = 3;
const MAX_TRIED = 8;
const MAX_DEFINITIONS = 4;
const MAX_FILES = 12;
/** A stem may be this much shorter than a word that is not yet whole. */
const MAX_ENDING = 4;
/** A word that is this much rarer than a longer one is taken for the start of it. */
const RARITY = 10;

/** The term that an unfinished word most likely stands for. Undefined if it is a word as it is. */
export async function completeWord(plane: Plane, word: string): Promise<string | undefined> {
  const own = termsOfWord(word).at(-1);
  const typed = exactNameTerm(word).slice(1);
  if (own === undefined || typed.length < MIN_LETTERS) return undefined;
  const alone = await plane.shortlist(new Map([[own, 1]]), {}, 1);
  // No longer word could be so much more common, and those that start with a common one are slow to list.
  if ((alone.frequencies.get(own) ?? 0) * RARITY > Math.max(alone.fileCount, RARITY)) return undefined;
  const longer = shortestFirst(await plane.termsStartingWith(typed)).slice(0, MAX_TRIED);
  const stems = Array.from({ length: MAX_ENDING }, (_, at) => typed.slice(0, -1 - at)).filter(
    (stem) => stem.length > MAX_ENDING,
  );
  const terms = new Map([own, ...longer, ...stems].map((term) => [term, 1]));
  const { frequencies } = await plane.shortlist(terms, {}, 1);
  const count = (term: string): number => frequencies.get(term) ?? 0;
  const [commonest] = longer.sort((a, b) => count(b) - count(a));
  if (commonest !== undefined) return count(commonest) > count(own) * RARITY ? commonest : undefined;
  return count(own) > 0 ? undefined : stems.find((stem) => count(stem) > 0);
}

/** The symbols whose name starts with a word, however it is cased or joined: the shortest names first. */
export async function definitionsStartingWith(plane: Plane, word: string, filter: FileFilter): Promise<StoredSymbol[]> {
  const start = exactNameTerm(word);
  if (start.length <= MIN_LETTERS) return [];
  const names = shortestFirst(await plane.termsStartingWith(start)).slice(0, MAX_DEFINITIONS);
  const paths = new Set<string>();
  for (const name of names) {
    const files = (await plane.filesWithTerms([name]))
      .filter((file) => file.analysed && passes(file, filter))
      .sort((a, b) => Number(isTestPath(a.path)) - Number(isTestPath(b.path)));
    for (const { path } of files.slice(0, MAX_FILES / MAX_DEFINITIONS)) paths.add(path);
  }
  const rank = ({ name, depth, kind }: StoredSymbol): number =>
    names.indexOf(exactNameTerm(name)) * 10 +
    (name.startsWith(word) ? 0 : 5) +
    (kind === "field" || kind === "attribute" ? 25 : depth);
  const named = (await plane.symbolsIn([...paths])).filter(
    ({ name, key, local, kind }) =>
      !local && kind !== "impl" && !/~\d+$/.test(key) && names.includes(exactNameTerm(name)),
  );
  const outsideTests = named.filter(({ path, test }) => !test && !isTestPath(path));
  return (outsideTests.length > 0 ? outsideTests : named).sort((a, b) => rank(a) - rank(b)).slice(0, MAX_DEFINITIONS);
}

function shortestFirst(terms: string[]): string[] {
  return terms.sort((a, b) => a.length - b.length);
}
