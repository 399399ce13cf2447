import { GIVE_UP } from "../../../quick/token-reader.js";
import type { SyntaxNode } from "../../../syntax.js";
import { listOf } from "./expressions.js";
import type { Lexer } from "./lexer.js";

export function stringLiteral(lexer: Lexer): SyntaxNode {
  const first = oneString(lexer);
  if (!lexer.is("<string>")) return first;
  const parts = [first];
  while (lexer.is("<string>")) parts.push(oneString(lexer));
  return lexer.node("concatenated_string", first.start, parts);
}

function oneString(lexer: Lexer): SyntaxNode {
  const { text, start, end: opening } = lexer;
  const isFormatted = opening > start && /[ft]/i.test(text.slice(start, opening));
  const quote = text.charCodeAt(opening);
  const width = text.charCodeAt(opening + 1) === quote && text.charCodeAt(opening + 2) === quote ? 3 : 1;
  const parts: SyntaxNode[] = [];
  let at = opening + width;
  for (; ; at++) {
    if (at >= text.length) throw GIVE_UP;
    const code = text.charCodeAt(at);
    if (code === quote && (width === 1 || (text.charCodeAt(at + 1) === quote && text.charCodeAt(at + 2) === quote)))
      break;
    if (code === 10 && width === 1) throw GIVE_UP;
    if (code === 92 && isFormatted && text.startsWith("N{", at + 1)) throw GIVE_UP;
    if (code === 92) at += isFormatted && text[at + 1] === "{" ? 0 : 1;
    else if (code === 123 && isFormatted) at = text[at + 1] === "{" ? at + 1 : interpolation(lexer, at, parts);
  }
  if (parts.length === 0 && at > opening + width) parts.push(lexer.node("string_content", opening + width, [], "", at));
  lexer.end = at + width;
  lexer.token = "<string>";
  lexer.next();
  return lexer.node("string", start, parts);
}

/** Reads the expression after a brace. What follows it is read on as text, where a format's own braces are met. */
function interpolation(lexer: Lexer, brace: number, parts: SyntaxNode[]): number {
  const { brackets } = lexer;
  lexer.end = brace + 1;
  lexer.brackets++;
  lexer.next();
  parts.push(lexer.node("interpolation", brace, [listOf(lexer, "expression_list")]));
  if (!["}", "!", ":", "="].includes(lexer.token)) throw GIVE_UP;
  lexer.brackets = brackets;
  return lexer.start;
}
