// The grammars read code as if there were no preprocessor. This blanks the uses of it that they cannot follow.
import { findDecorations } from "./decorations.js";
import { type Span, type Token, tokenize } from "./tokens.js";

interface Branch {
  directive: Token;
  /** Open brackets where it starts, and the fewest that were open within it. */
  depth: number;
  lowest: number;
}

interface Conditional {
  branches: Branch[];
  isBalanced: boolean;
  /** Each directive stands where a statement could, which is where the grammars accept one. */
  isBetweenStatements: boolean;
}

export function prepare(text: string): string {
  const tokens = tokenize(text);
  const code = tokens.filter((token) => !token.text.startsWith("#"));
  let prepared = "";
  for (const { start, end } of [...findConditionals(tokens), ...findDecorations(code)].sort(
    (a, b) => a.start - b.start,
  )) {
    prepared += text.slice(prepared.length, start);
    prepared += text.slice(prepared.length, end).replace(/[^\r\n]/g, " ");
  }
  // Outside its class, the grammar takes `A::A() = default;` for an assignment.
  return (prepared + text.slice(prepared.length)).replace(/(?<=(?:\)|noexcept) )= default;/g, "{        }");
}

function findConditionals(tokens: Token[]): Span[] {
  const spans: Span[] = [];
  const open: Conditional[] = [];
  let depth = 0;
  let previous = ";";
  for (const token of tokens) {
    const branch = open.at(-1)?.branches.at(-1);
    if (!token.text.startsWith("#")) {
      previous = token.text;
      if (previous === "{" || previous === "(") depth++;
      else if (previous === "}" || previous === ")") depth--;
      if (branch) branch.lowest = Math.min(branch.lowest, depth);
      continue;
    }
    if (token.text.trimEnd() === "#") spans.push(token);
    const keyword = /^#\s*(if|el|endif)/.exec(token.text)?.[1];
    if (keyword === "if") open.push({ branches: [], isBalanced: true, isBetweenStatements: true });
    const conditional = keyword && open.at(-1);
    if (!conditional) continue;
    conditional.isBetweenStatements &&= /^[;{}]$/.test(previous) && !token.text.includes("__has_include");
    if (branch && keyword !== "if") {
      conditional.isBalanced &&= depth === branch.depth && branch.lowest === depth;
      if (keyword === "el") depth = branch.depth;
    }
    conditional.branches.push({ directive: token, depth, lowest: depth });
    if (keyword !== "endif") continue;
    open.pop();
    for (const span of unreadableParts(conditional)) spans.push(span);
  }
  return spans;
}

/** All branches are kept if they can follow one another. If each opens the same bracket, only the first is. */
function unreadableParts({ branches, isBalanced, isBetweenStatements }: Conditional): Span[] {
  const directives: Span[] = branches.map((branch) => branch.directive);
  const [first, second] = branches.map((branch) => branch.directive);
  const last = directives.at(-1);
  if (!first || !second || !last) return [];
  if (/^#\s*if\s+0\s*(?:$|\/[/*])/.test(first.text)) return [{ start: first.start, end: second.end }, ...directives];
  if (!isBalanced) return [first, { start: second.start, end: last.end }];
  return isBetweenStatements ? [] : directives;
}
