// Finds macros such as `LIB_API` and `GUARDED_BY(lock)` by their position: they stand where no name could.
import { wordSet } from "../../../../model/collections.js";
import { isMacroName, isWord, type Span, type Token } from "./tokens.js";

const PRIMITIVES = wordSet("void bool char short int long float double signed unsigned auto");
const SPECIFIERS = wordSet("static extern inline virtual explicit friend constexpr typedef");
const OPENERS = wordSet("class struct union enum template namespace using public private protected");
const QUALIFIERS = wordSet("const volatile noexcept override final");
const CONTROL = wordSet("if else for while do switch case return goto throw new delete sizeof typename operator");
const BOUNDARIES = wordSet("; { } : >");
const MAX_TYPE_TOKENS = 40;

const isName = (text: string): boolean =>
  isWord(text) && ![PRIMITIVES, SPECIFIERS, OPENERS, QUALIFIERS, CONTROL].some((words) => words.has(text));
const endsType = (text: string): boolean => isName(text) || PRIMITIVES.has(text) || /^[*&>]$/.test(text);

export function findDecorations(tokens: Token[]): Span[] {
  const partners = pairBrackets(tokens);
  const at = (index: number): string => tokens[index]?.text ?? ";";
  const spans: Span[] = [];
  const blank = (first: number, last: number): void => {
    spans.push({ start: tokens[first]?.start ?? 0, end: tokens[last]?.end ?? 0 });
  };

  function followsParameters(before: number): boolean {
    let index = before;
    while (QUALIFIERS.has(at(index)) && before - index < QUALIFIERS.size) index--;
    const name = at(index) === ")" ? at((partners.get(index) ?? 0) - 1) : "";
    return isName(name) && !isMacroName(name);
  }

  function isDecoration(before: number, after: number, hasArguments: boolean): boolean {
    const [previous, next] = [at(before), at(after)];
    if (/^(?:class|struct|union)$/.test(previous)) return isName(next) && /^(?:[{:]|final)$/.test(at(after + 1));
    if (followsParameters(before)) return /^[;{:=]$/.test(next) || QUALIFIERS.has(next) || isMacroName(next);
    if (hasArguments) {
      const type = at(before - (at(before - 1) === "const" ? 2 : 1));
      return /^[;={]$/.test(next) && (previous === "]" || (isName(previous) && endsType(type)));
    }
    if (BOUNDARIES.has(previous) || SPECIFIERS.has(previous) || previous === '"C"') return startsDeclaration(at, after);
    return endsType(previous) && isName(next) && at(after + 1) === "(";
  }

  let before = -1;
  for (let index = 0; index < tokens.length; index++) {
    const name = at(index);
    const last = isMacroName(name) ? (at(index + 1) === "(" ? partners.get(index + 1) : index) : undefined;
    if (last !== undefined && isDecoration(before, last + 1, last > index)) {
      blank(index, last);
      index = last;
      continue;
    }
    // `LIB_API(int) f(void)` wraps the type, which is kept.
    if (
      last &&
      last > index &&
      /API|PUBLIC|EXPORT|DECLARE$/.test(name) &&
      isName(at(last + 1)) &&
      at(last + 2) === "("
    ) {
      blank(index, index + 1);
      blank(last, last);
    }
    // The grammars know no call that takes a type.
    const closing = name === "va_arg" && at(index + 3) === "," ? partners.get(index + 1) : undefined;
    if (closing !== undefined) blank(index + 3, closing - 1);
    before = index;
  }
  return spans;
}

/** Whether a declaration with a type of its own starts here, so that the word before it is not that type. */
function startsDeclaration(at: (index: number) => string, start: number): boolean {
  let index = at(start) === "const" ? start + 1 : start;
  if ([PRIMITIVES, SPECIFIERS, OPENERS].some((words) => words.has(at(index)))) return true;
  if (!isName(at(index))) return false;
  let angles = 0;
  for (index++; index < start + MAX_TYPE_TOKENS; index++) {
    const text = at(index);
    if (text === "<") angles++;
    else if (text === ">") angles--;
    else if (text === "::") index++;
    else if (angles === 0 && text !== "*" && text !== "&") return isWord(text);
  }
  return false;
}

function pairBrackets(tokens: Token[]): Map<number, number> {
  const partners = new Map<number, number>();
  const open: number[] = [];
  for (const [index, { text }] of tokens.entries()) {
    if (text === "(") open.push(index);
    const partner = text === ")" ? open.pop() : undefined;
    if (partner !== undefined) partners.set(partner, index).set(index, partner);
  }
  return partners;
}
