// reStructuredText: sections, and what Sphinx's roles and directives point at. Patterns are enough for these.

import type { Section } from "../model/pages.js";
import type { Lines } from "../text/lines.js";
import type { Link } from "./markdown/document.js";
import { pathLink } from "./markdown/links.js";
import { type Heading, sectionsOf } from "./markdown/sections.js";

const ADORNMENT = /\n([=~^*+"'`#:._-])\1{1,200}[ \t]*(?=\n|$)/g;
const ROLE = /:(class|func|meth|attr|exc|data|obj|file|doc):`(?:[^`<]{0,200}<([^`<>]{1,200})>|([^`<>]{1,200}))`/g;
const DIRECTIVE =
  /\.\. (auto(?:module|class|function|method|exception|data|attribute)|include|literalinclude):: +(\S+)/g;
const MODULE_ENDINGS = [".py", "/__init__.py"];
const MAX_TITLE_LENGTH = 200;

export interface RestructuredText {
  sections: Section[];
  links: Link[];
  spans: { text: string; line: number; isCode: boolean }[];
}

export function readRestructuredText(lines: Lines): RestructuredText {
  const links: Link[] = [];
  const spans: RestructuredText["spans"] = [];
  for (const { 1: role, 2: titled, 3: bare = "", index } of lines.text.matchAll(ROLE)) {
    const [text, line] = [(titled ?? bare).replace(/^[~!]?\.?(?=\w)/, ""), lines.lineAt(index)];
    if (role === "doc") links.push(pathLink(titled ?? bare, line, false));
    else spans.push({ text: role === "file" ? bare : text, line, isCode: role !== "file" });
  }
  for (const { 1: directive = "", 2: target = "", index } of lines.text.matchAll(DIRECTIVE)) {
    const line = lines.lineAt(index);
    if (directive.endsWith("include")) links.push(pathLink(target, line, true));
    else if (directive !== "automodule") spans.push({ text: target, line, isCode: true });
    else for (const end of MODULE_ENDINGS) spans.push({ text: target.replaceAll(".", "/") + end, line, isCode: false });
  }
  return { sections: sectionsOf(headingsOf(lines), lines.count), links, spans };
}

/** Each style of underline, with or without an overline, takes the next level when it is first met. */
function headingsOf(lines: Lines): Heading[] {
  const styles: string[] = [];
  const headings: Heading[] = [];
  for (const { 0: match, 1: mark = "", index } of lines.text.matchAll(ADORNMENT)) {
    const line = lines.lineAt(index);
    const [title, above] = [lines.slice(line), line > 1 ? lines.slice(line - 1).trim() : ""];
    const hasOverline = above === match.trim();
    // Two marks underline only a title as short, and a comment in a box of # is common in .txt files.
    const longest = match.trim().length > 2 ? MAX_TITLE_LENGTH : 2;
    const isTitle = /[\p{L}\p{N}]/u.test(title) && title.length <= longest && !(mark === "#" && title[0] === "#");
    if (!isTitle || !(hasOverline || (/^\S/.test(title) && /^(?:$|\.\. |(.)\1+$)/.test(above)))) continue;
    const style = hasOverline ? mark + mark : mark;
    if (!styles.includes(style)) styles.push(style);
    const plain = title.replace(/:[\w:]{1,80}:(?=`)|`/g, "").trim();
    headings.push({ title: plain, level: styles.indexOf(style) + 1, line: hasOverline ? line - 1 : line });
  }
  return headings;
}
