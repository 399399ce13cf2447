// Valid Kotlin that the grammar rejects. Every change keeps the offsets, from which lines are counted.
import { blank } from "../blank.js";

/** `fun interface`, the `<` of `..<`, a multi-dollar prefix, and the type arguments in `List<*>::size`. */
const UNKNOWN_SYNTAX = /\bfun(?= +interface\b)|(?<=\.\.)<|\$\$(?=")|<[\w*?, ]{1,80}>(?=::)/g;
/** A class header whose primary constructor starts on a later line. */
const SPLIT_HEADER =
  /\bclass +\w+(?:<[^\n/]{1,200}>)?(?:\s{1,80}(?:@[\w.]+(?:\((?:[^\n/()]|\([^\n/()]*\)){0,200}\))?|public|internal|protected|private|actual)){0,8}\s{1,80}constructor\b/g;
/** A line that goes on with `as` or `where`, with the line before it unless that may end in a comment. */
const CONTINUED_LINE = /^(?:(?!\/).)*\n(?=[ \t]*(?:as\??|where) )/gm;
/** The grammar wants a line end before the brace that closes a class body. */
const LINE_WITHOUT_LITERALS = /^[^\n/"'`]*$/gm;
const BINARY_WITH_LEADING_ZERO = /\b0b0(?=[01_])/g;
/** The receiver in `Outer.Inner.() -> Unit`, which the grammar takes only as one name. */
const QUALIFIED_RECEIVER = /\b(?:\w{1,80}\.){1,8}\w{1,80}(?=\.\()/g;
/** A variable named `annotation`, which the grammar may take for the modifier. */
const SOFT_KEYWORD = /(?<![\w.])a(?=nnotation\b(?!\s+class\b))/g;
/** In `class A : B by b {` the grammar takes the body for a lambda that is passed to `b`. */
const LAST_DELEGATE = /^([^\n]{0,300}?[\w>]) by [\w.]+(?:\([^\n()]{0,200}\))?(?= \{)/gm;
/** Arguments that name nothing, and with which the grammar may take an annotated declaration for an expression. */
const ANNOTATION_TEXT = /(?<=@\w{1,80})\("[^"\n\\]{0,200}"\)/g;
// Letters that no program uses stand in for the dot and the "a".
const DOT = "\u01c0";
const LETTER_A = "\u01c1";

/** A name as it was written. */
export function restoreName(name: string): string {
  return name.replaceAll(DOT, ".").replaceAll(LETTER_A, "a");
}

export function prepare(text: string): string {
  const joinLines = (found: string): string => found.replace(/[\r\n]/g, " ");
  return text
    .replace(UNKNOWN_SYNTAX, blank)
    .replace(ANNOTATION_TEXT, blank)
    .replace(LAST_DELEGATE, (found, head: string) => (isProperty(head) ? found : head.padEnd(found.length)))
    .replace(SPLIT_HEADER, joinLines)
    .replace(CONTINUED_LINE, joinLines)
    .replace(QUALIFIED_RECEIVER, (found) => found.replaceAll(".", DOT))
    .replace(SOFT_KEYWORD, LETTER_A)
    .replace(LINE_WITHOUT_LITERALS, (code) => code.replaceAll(" }", "\n}"))
    .replace(BINARY_WITH_LEADING_ZERO, "0x0");
}

function isProperty(line: string): boolean {
  return /\bva[lr]\b/.test(line) && !/\b(?:class|object|constructor)\b/.test(line);
}
