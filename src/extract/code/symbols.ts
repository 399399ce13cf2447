import type { CodeSymbol } from "../../model/graph.js";
import { countUpTo, type Lines, oneLine } from "../../text/lines.js";
import { sampleTokens } from "../../text/token-sample.js";
import { docParagraph, isLegalNotice } from "../comments.js";
import { isCallable } from "./facts.js";
import type { Draft } from "./scope.js";
import type { SyntaxNode } from "./syntax.js";

export const MAX_SYMBOLS = 50_000;
const MAX_NAME_LENGTH = 200;
const MAX_SIGNATURE_LENGTH = 200;

/** Gives each declaration that has a page its symbol, in source order. */
export function describeSymbols(
  drafts: Draft[],
  comments: SyntaxNode[],
  path: string,
  lines: Lines,
): { symbols: Map<Draft, CodeSymbol>; firstLeftOut?: SyntaxNode } {
  const symbols = new Map<Draft, CodeSymbol>();
  const repeats = new Map<string, number>();
  const commentEnds = comments.map((comment) => comment.end);
  for (const draft of drafts) {
    const { node, name, kind } = draft;
    if (!node || kind === "alias" || name === "" || name.length > MAX_NAME_LENGTH) continue;
    if (symbols.size === MAX_SYMBOLS) return { symbols, firstLeftOut: node };
    let parent: CodeSymbol | undefined;
    let local = false;
    let test = draft.test === true;
    for (let outer = draft.parent; outer; outer = outer.parent) {
      parent ??= symbols.get(outer);
      local ||= isCallable(outer);
      test ||= outer.test === true;
    }
    const qualname = qualnameOf(draft);
    const count = (repeats.get(qualname) ?? 0) + 1;
    repeats.set(qualname, count);
    symbols.set(draft, {
      path,
      key: count === 1 ? qualname : `${qualname}~${count}`,
      name,
      qualname,
      kind,
      signature: signatureOf(draft, node, lines.text),
      doc: docOf(draft.doc ?? commentAbove(node, comments, commentEnds, lines.text)),
      startLine: lines.lineAt(node.start),
      endLine: lines.lineAt(endOfText(draft.lastNode ?? node, lines.text)),
      exported: !local && (draft.exported ?? false) && (parent?.exported ?? true),
      parent: parent?.key,
      depth: (parent?.depth ?? 0) + 1,
      local,
      test,
      tokenCount: sampleTokens(lines.text, node.start, (draft.lastNode ?? node).end),
    });
  }
  return { symbols };
}

function qualnameOf(draft: Draft): string {
  if (draft.qualname !== undefined) return draft.qualname;
  const outer = draft.parent ? qualnameOf(draft.parent) : "";
  const own = draft.extension?.name ?? draft.name;
  return outer && own ? `${outer}.${own}` : outer || own;
}

function signatureOf(draft: Draft, node: SyntaxNode, text: string): string {
  const start = draft.signatureStart ?? node.start;
  const end = draft.body?.start ?? (draft.lastNode ?? node).end;
  const head = text.slice(start, Math.min(end, start + MAX_SIGNATURE_LENGTH * 4));
  const lineEnd = head.indexOf("\n");
  const signature = draft.body ? head.replace(/\s(?:#|\/\/) .*$/gm, "") : lineEnd < 0 ? head : head.slice(0, lineEnd);
  // Trimmed first, most signatures are one clean line already.
  return oneLine(signature.trimEnd(), MAX_SIGNATURE_LENGTH).replace(/ ?(?:[{:;=]|=>)$/, "");
}

/** Some grammars end a node after the line end that follows it. */
function endOfText(node: SyntaxNode, text: string): number {
  let last = node.end - 1;
  while (last > node.start && text.charCodeAt(last) <= 32) last--;
  return last;
}

function docOf(comment: string): string {
  return comment === "" || isLegalNotice(comment) ? "" : docParagraph(comment);
}

/** The run of comments that ends on the line above a node, each on lines of its own. */
function commentAbove(node: SyntaxNode, comments: SyntaxNode[], ends: number[], text: string): string {
  let start = node.start;
  for (let i = countUpTo(ends, start) - 1; i >= 0; i--) {
    const comment = comments[i] as SyntaxNode;
    if (start - comment.end > 200 || !/^[ \t]*\n?[ \t]*$/.test(text.slice(endOfText(comment, text) + 1, start))) break;
    if (!/(?:^|\n)[ \t]*$/.test(text.slice(Math.max(0, comment.start - 200), comment.start))) break;
    start = comment.start;
    if (text.startsWith("/*", start) && comment.text.includes("\n")) break;
  }
  return text.slice(start, node.start);
}
