// A parser for valid JavaScript, TypeScript and JSX, several times as fast as the grammars. It gives the nodes that the
// extractor reads, by the grammars' names. At a syntax error or rare syntax it gives up and tree-sitter takes the file.
import { GIVE_UP } from "../../../quick/token-reader.js";
import type { SyntaxNode, SyntaxTree } from "../../../syntax.js";
import { Reader } from "./reader.js";
import { statement } from "./statements.js";

/** `grammar` names the dialect: "javascript", "typescript" or "tsx". */
export function parseQuickly(text: string, grammar: string): SyntaxTree | undefined {
  const reader = new Reader(text, grammar);
  const statements: SyntaxNode[] = [];
  try {
    reader.moveTo(/^#!.*/.exec(text)?.[0].length ?? 0);
    while (!reader.is("<end>")) statements.push(statement(reader));
    reader.next();
    return { root: reader.node("program", 0, statements), comments: reader.comments, flaw: undefined };
  } catch (error) {
    if (error === GIVE_UP) return undefined;
    throw error;
  }
}
