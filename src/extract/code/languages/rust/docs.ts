import type { SyntaxNode } from "../../syntax.js";

const DOC_LINES = /(?:^[ \t]*\/\/\/(?!\/).*\n)+/m;
const ENDS_IN_DOC = /(?:\/\/\/.{0,300}|\*\/)\n[ \t]*$/;
const LOOK_BACK = 300;

/** An item's doc comment, where that starts below its first attribute. */
export function docAmong([first]: SyntaxNode[], item: SyntaxNode): string | undefined {
  const list = item.parent;
  if (!first || !list) return undefined;
  const between = (start: number, end: number): string =>
    list.text.slice(Math.max(0, start - list.start), end - list.start);
  const doc = DOC_LINES.exec(between(first.end, item.start))?.[0];
  return doc && !ENDS_IN_DOC.test(between(first.start - LOOK_BACK, first.start)) ? doc : undefined;
}
