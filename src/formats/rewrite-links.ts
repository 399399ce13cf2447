// Rewrites the links of a Markdown text, and leaves every other byte, code above all, as it is.
import type { Link } from "../extract/markdown/document.js";
import { pathLink, wikilink } from "../extract/markdown/links.js";
import { blockParser } from "./headings.js";

export interface WrittenLink extends Link {
  /** The Markdown between the brackets. Undefined for a bare address, as in a definition or an HTML tag. */
  text: string | undefined;
  /** Whether it has a title in quotes, which only a Markdown link can keep. */
  hasTitle: boolean;
  isInTable: boolean;
}

/** Another address for the same link, or Markdown to stand in its place. */
export type Rewritten = { address: string } | { markdown: string } | undefined;

const ESCAPE = String.raw`\\.`;
const CODE_SPAN = "(?<!`)(?<ticks>`{1,20})(?!`)(?:[^\\n]|\\n(?!\\n)){1,2000}?(?<!`)\\k<ticks>(?!`)";
const WIKILINK = String.raw`(?<embed>!?)\[\[(?<inner>[^[\]\n]{1,500})\]\](?!\()`;
const TEXT = String.raw`(?<text>(?:\\.|[^[\]\\]|\[[^[\]]{0,500}\]){0,1000})`;
const ADDRESS = String.raw`(?<address><[^<>\n]{0,2000}>|(?:[^\s()]|\([^\s()]{0,200}\)){0,2000})`;
const INLINE = String.raw`(?<image>!?)\[${TEXT}\]\( ?${ADDRESS}(?<title>\s{1,8}(?:"[^"]{0,1000}"|'[^']{0,1000}'))? ?\)`;
const BARE_START = String.raw`^ {0,3}\[[^\]^\n][^\]\n]{0,999}\]:[ \t]{0,8}(?=\S+(?:[ \t]+["'(].*)?$)|<\w+\s[^<>]{0,500}?\b(?:href|src)=["']`;
const BARE = String.raw`(?<before>${BARE_START})(?<bare>[^\s"'<>]{1,2000})`;
const TOKEN = new RegExp([ESCAPE, CODE_SPAN, WIKILINK, INLINE, BARE].join("|"), "gm");

export function rewriteLinks(markdown: string, rewrite: (link: WrittenLink) => Rewritten): string {
  if (!/\]\(|\[\[|\]:|href=|src=/.test(markdown)) return markdown;
  const lines = markdown.split(/(?<=\n)/);
  const code = blockParser
    .parse(markdown, {})
    .flatMap(({ type, map }) => (/^(?:fence|code_block)$/.test(type) && map ? [map] : []));
  let from = 0;
  const parts = [...code, [lines.length, lines.length] as const].map(([start, end]) => {
    const prose = lines.slice(from, start).join("");
    from = end;
    return rewriteProse(prose, rewrite) + lines.slice(start, end).join("");
  });
  return parts.join("");
}

function rewriteProse(prose: string, rewrite: (link: WrittenLink) => Rewritten): string {
  let [result, from, lineStart, lineEnd] = ["", 0, 0, -1];
  for (const { 0: whole, index, groups = {} } of [...prose.matchAll(TOKEN)]) {
    while (lineEnd < index) [lineStart, lineEnd] = [lineEnd + 1, endOfLine(prose, lineEnd + 1)];
    result += prose.slice(from, index) + (rewriteToken(groups, prose[lineStart] === "|", rewrite) ?? whole);
    from = index + whole.length;
  }
  return result + prose.slice(from);
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

function rewriteToken(
  { embed, inner, image, text, address, title = "", before, bare }: Record<string, string | undefined>,
  isInTable: boolean,
  rewrite: (link: WrittenLink) => Rewritten,
): string | undefined {
  const place = { isInTable, hasTitle: title !== "" };
  if (inner !== undefined) {
    const link = wikilink(inner, 0, embed === "!");
    const result = rewrite({ ...link, ...place, text: link.label });
    return result && ("markdown" in result ? result.markdown : `[${link.label ?? link.target}](${result.address})`);
  }
  if (bare !== undefined) {
    const result = rewrite({ ...pathLink(bare, 0, false), ...place, text: undefined });
    return result && "address" in result ? before + result.address : undefined;
  }
  if (text === undefined || address === undefined) return undefined;
  // A badge is an image inside a link.
  const label = text.includes("](") ? rewriteProse(text, rewrite) : text;
  const written = blockParser.utils.unescapeAll(address.replace(/^<(.*)>$/, "$1"));
  const result = rewrite({ ...pathLink(written, 0, image === "!"), ...place, text: label });
  if (result && "markdown" in result) return result.markdown;
  return result || label !== text ? `${image}[${label}](${result?.address ?? address}${title})` : undefined;
}

/** The address of one file as seen from another, both given from the same root. */
export function relativeAddress(from: string, to: string, anchor?: string): string {
  const [folders, steps] = [from.split("/").slice(0, -1), to.split("/")];
  let shared = 0;
  while (shared < Math.min(folders.length, steps.length - 1) && folders[shared] === steps[shared]) shared++;
  return addressOf("../".repeat(folders.length - shared) + steps.slice(shared).join("/"), anchor);
}

/** Only what would end or bend an address is encoded, so that names in other scripts stay readable. */
export function addressOf(path: string, anchor?: string): string {
  const encoded = (text: string): string =>
    text.replace(/[\s%#?()<>[\]"'`\\|:&]/g, (char) =>
      [...Buffer.from(char)].map((byte) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`).join(""),
    );
  return encoded(path) + (anchor ? `#${encoded(anchor)}` : "");
}

/** Plain text as the text of a link. */
export function linkText(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\[\]<`*]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&");
}
