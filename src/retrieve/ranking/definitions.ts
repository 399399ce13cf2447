// Tells the definition that a name in a question means from the others of that name.
import { groupBy } from "../../model/collections.js";
import { isMinorKind } from "../../model/graph.js";
import type { Plane, StoredSymbol } from "../../store/plane.js";
import { exactNameTerm } from "../../text/terms.js";
import type { Evidence } from "./evidence.js";
import type { Question } from "./question.js";

const STANDING = { member: 0.75, minor: 0.5, otherSpelling: 0.5 };

/** Weighs each file's definitions by their standing, and for a bare name notes the symbol that is meant. */
export async function weighDefinitions(plane: Plane, question: Question, candidates: Evidence[]): Promise<void> {
  const { kind, words, names } = question;
  const definers = candidates.filter(({ definitions }) => definitions.length > 0);
  if (kind === "report" || definers.length === 0) return;
  const found = await plane.symbolsNamed(words.filter((word) => names.has(exactNameTerm(word))));
  const byPath = groupBy(found, (symbol) => symbol.path);
  for (const evidence of definers) {
    const symbols = (byPath.get(evidence.file.path) ?? [])
      .map((symbol) => ({ symbol, term: exactNameTerm(symbol.name), standing: standingOf(symbol, words) }))
      .sort((a, b) => b.standing - a.standing);
    for (const definition of evidence.definitions)
      definition.weight *= symbols.find(({ term }) => term === definition.text)?.standing ?? STANDING.otherSpelling;
    if (kind === "name")
      evidence.meant = symbols.find(({ term }) => term === exactNameTerm(words.at(-1) ?? ""))?.symbol;
  }
}

/** A name most likely means a top-level symbol in the same letter case, or a member whose owner is named too. */
function standingOf({ name, qualname, kind, local, depth }: StoredSymbol, words: string[]): number {
  const spelling = words.includes(name) ? 1 : STANDING.otherSpelling;
  const owner = /\b(\w+)\W+\w+\W?$/.exec(qualname)?.[1];
  if (owner !== undefined && owner !== name && words.includes(owner) && !local) return spelling;
  if (local || isMinorKind(kind)) return spelling * STANDING.minor;
  return spelling * (kind === "method" || (depth > 1 && kind === "function") ? STANDING.member : 1);
}
