import type { CodeSymbol } from "../model/graph.js";
import { oneLine } from "../text/lines.js";
import { ownName } from "../text/path-terms.js";
import { exactNameTerm } from "../text/terms.js";
import { docParagraph, isLegalNotice } from "./comments.js";
import type { FileType } from "./file-types.js";

const MAX_SUMMARY_LENGTH = 240;
const HEAD_LENGTH = 6000;
const LEADING_COMMENT = /\s*(?!\s)(?:#!.*|<\?php|(\/\*[\s\S]*?\*\/|(?:[ \t]*(?:\/\/|#(?![a-z[!])|--|;;).*\n)+))/y;

/** One line on what a file is. `doc` is what the file says of itself. */
export function summarise(
  path: string,
  type: FileType,
  text: string,
  symbols: CodeSymbol[],
  doc: string | undefined,
): string {
  const head = text.slice(0, HEAD_LENGTH);
  const summary =
    type.category === "document"
      ? (doc ?? documentSummary(head, type))
      : docParagraph(doc ?? "") || headComment(head) || symbolSummary(path, symbols) || description(head);
  return oneLine(summary || (head.split("\n").find((line) => /[\p{L}\p{N}]/u.test(line)) ?? ""), MAX_SUMMARY_LENGTH);
}

function headComment(head: string): string {
  LEADING_COMMENT.lastIndex = 0;
  for (let match = LEADING_COMMENT.exec(head); match; match = LEADING_COMMENT.exec(head)) {
    const paragraph = match[1] && !isLegalNotice(match[1]) ? docParagraph(match[1]) : "";
    if (paragraph) return paragraph;
  }
  return "";
}

/** The doc of the symbol that the file is named after, or else the names that it offers. */
function symbolSummary(path: string, symbols: CodeSymbol[]): string {
  const top = symbols.filter((symbol) => symbol.depth === 1);
  const fileName = exactNameTerm(ownName(path));
  const namesake = top.find((symbol) => symbol.doc && (top.length === 1 || exactNameTerm(symbol.name) === fileName));
  if (namesake) return namesake.doc;
  const exported = top.filter((symbol) => symbol.exported);
  const names = [...new Set((exported.length > 0 ? exported : top).map((symbol) => symbol.name))];
  return names.length === 0
    ? ""
    : `Defines ${names.slice(0, 6).join(", ")}${names.length > 6 ? ` and ${names.length - 6} more` : ""}`;
}

function description(head: string): string {
  return /^[ \t]{0,4}"?description"?[ \t]*[:=][ \t]*"(.{1,400}?)",?$/m.exec(head)?.[1] ?? "";
}

function documentSummary(head: string, { language }: FileType): string {
  const title = language === "html" ? /<title[^>]{0,100}>([^<]{1,400})/i.exec(head)?.[1] : undefined;
  return title ?? firstTextLine(head);
}

/** The first line that says something once its markup is gone. */
export function firstTextLine(text: string): string {
  const head = text.slice(0, HEAD_LENGTH).replace(/<!--[\s\S]*?(?:-->|$)/g, "");
  const plain = (line: string): string =>
    line
      .replace(/<[^<>]*>|\[?!\[[^[\]]*\]\([^()]*\)(?:\]\([^()]*\))?|^\.\. .*|^\s*#+/g, "")
      .replace(/\[([^[\]]*)\]\([^()]*\)/g, "$1");
  for (let start = 0, end = 0; start < head.length; start = end + 1) {
    end = head.indexOf("\n", start);
    if (end < 0) end = head.length;
    const line = plain(head.slice(start, end));
    if (/[\p{L}\p{N}]/u.test(line)) return line;
  }
  return "";
}
