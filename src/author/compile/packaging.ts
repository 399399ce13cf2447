// Takes off what a model puts around a page: a fence, front matter, a title, and words to whoever asked.
import { blocksOf } from "./blocks.js";

const FENCE = /^`{3,}/m;
const FENCED = /^(`{3,})(markdown|md)?\n([\s\S]*)\n\1(?:\n|$)/;
const FRONT_MATTER = /^---\n[\w-]+:[\s\S]*?\n---\n/;
const MARK = /(?:\^\[|\[\^)[^\]\n]{0,200}\]/;
const RULE = /^(?:-{3,}|\*{3,})$/;
const GREETING =
  /^(?:(?:sure|certainly|of course|okay|ok|absolutely)[,.!]|(?:here(?: is|['’]s)|below is|I['’]ve|I have)\b.*\b(?:page|article|markdown|wiki|version)\b)/i;
const FAREWELL = /^(?:let me know|I hope|hope (?:this|that)|feel free|would you like|if you(?:['’]d| would) like)\b/i;

export function withoutPackaging(reply: string): string {
  const blocks = blocksOf(withoutGreeting(unfenced(reply)).replace(FRONT_MATTER, ""));
  const title = blocks.findIndex((block) => block.startsWith("# "));
  // What stands above the title and cites nothing is no part of the page, in any language.
  const start = title >= 0 && title <= 2 && !MARK.test(blocks.slice(0, title).join("\n")) ? title + 1 : 0;
  const page = blocks.slice(start);
  const first = page.findIndex((block) => !RULE.test(block));
  const last = page.findLastIndex((block) => !RULE.test(block) && (MARK.test(block) || !FAREWELL.test(block)));
  return page.slice(first, last + 1).join("\n\n");
}

/** A fence that holds the only citations is the page, and any other is code in it. */
function unfenced(reply: string): string {
  const [whole, , label, inner = ""] = FENCED.exec(reply.slice(Math.max(0, reply.search(FENCE)))) ?? [];
  if (whole === undefined || MARK.test(reply.replace(whole, ""))) return reply;
  const [opening = ""] = inner.split(FENCE, 1);
  const isAlone = whole === reply && (label !== undefined || opening === inner);
  return isAlone || MARK.test(label ? inner : opening) ? inner : reply;
}

function withoutGreeting(text: string): string {
  const [line = ""] = text.split("\n", 1);
  return (GREETING.test(line) && !MARK.test(line) ? text.slice(line.length) : text).trim();
}
