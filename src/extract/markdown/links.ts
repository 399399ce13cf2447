import { percentDecoded } from "../../text/percent.js";
import type { Link } from "./document.js";

const EXTERNAL = /^(?:[a-z][a-z\d+.-]*:(?!:)|\/\/)/i;
const WIKILINKS = /(!?)\[\[([^[\]\n]{1,500})\]\]/g;

export function pathLink(destination: string, line: number, embed: boolean): Link {
  const external = EXTERNAL.test(destination);
  const [address, anchor] = external ? [destination] : splitAt(destination, "#");
  const target = external ? address : percentDecoded(splitAt(address, "?")[0]);
  return { kind: "path", target, anchor: anchor && percentDecoded(anchor), label: undefined, embed, external, line };
}

/** From the text between the brackets. In a table the bar is written `\|`. */
export function wikilink(inner: string, line: number, embed: boolean): Link {
  const [address, label] = splitAt(inner.replaceAll("\\|", "|"), "|");
  const [target, anchor] = splitAt(address, "#");
  const external = target.includes("://") && !target.startsWith("dendron:");
  return { kind: "wiki", target: target.trim(), anchor: anchor?.trim(), label: label?.trim(), embed, external, line };
}

/** The wikilinks in a text that holds no other markup, such as a front-matter value. */
export function wikilinksIn(text: string, line: number): Link[] {
  return [...text.matchAll(WIKILINKS)].map(([, bang, inner = ""]) => wikilink(inner, line, bang === "!"));
}

function splitAt(text: string, mark: string): [string, string?] {
  const at = text.indexOf(mark);
  return at < 0 ? [text] : [text.slice(0, at), text.slice(at + 1)];
}
