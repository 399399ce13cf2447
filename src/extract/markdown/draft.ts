import { wordSet } from "../../model/collections.js";
import { type FrontMatter, plainKey, readFrontMatter, textsOf } from "./front-matter.js";

const YES = wordSet("1 true yes y on");
const NO = wordSet("0 false no n off nil");
const UNREVIEWED = wordSet("draft proposed needsreview rejected");
const WITHHELD = wordSet(
  "draft proposed needsreview blocked unpublished private hidden embargoed confidential internal withheld",
);
/** The keys that tell a draft, by what they hold. */
const TELLING_KEYS = new Map<string, "flag" | "status" | "review" | "release">([
  ["draft", "flag"],
  ["status", "status"],
  ["state", "review"],
  ["reviewstate", "review"],
  ["publish", "release"],
  ["published", "release"],
]);
const DRAFT_KEY = /\b(?:draft|publish(?:ed)?|(?:review[ _-]?)?state|status)["']?[ \t]*[:=]/i;
/** `#+key: value`, `:key: value` in a drawer, or Logseq's `key:: value`. */
const ORG_PROPERTY = /^[ \t]{0,8}(?:#\+|:|(?=[\w-]{1,80}::))([\w-]{1,80})::?(.*)/gm;
const HEAD_LENGTH = 16_384;

/** For a document that is not read as Markdown: Org, HTML or AsciiDoc, or one that the parser failed on. */
export function isDraftText(path: string, text: string, mayParse: boolean): boolean {
  const head = text.slice(0, HEAD_LENGTH);
  const unknown = { data: {}, unread: "", problem: undefined };
  if (/\.org$/i.test(path)) {
    const properties = [...head.replace(/^\*+ [\s\S]*/m, "").matchAll(ORG_PROPERTY)];
    if (properties.some(([, key = "", value]) => isDraft({ ...unknown, data: { [key]: value } }))) return true;
  }
  return isDraft(mayParse ? readFrontMatter(text) : { ...unknown, unread: head });
}

/** Whether a page is a draft, or may be one because the lines that would tell cannot be read. */
export function isDraft({ data, unread, problem }: Pick<FrontMatter, "data" | "unread" | "problem">): boolean {
  if (DRAFT_KEY.test(unread)) return true;
  return Object.entries(data).some(([key, value]) => {
    const kind = TELLING_KEYS.get(plainKey(key));
    // A stray quote or indent can fold the next line into this value.
    if (!kind) return problem !== undefined && DRAFT_KEY.test(JSON.stringify(value) ?? "");
    // In a vault, a status is often a link or a tag.
    const words = textsOf(value).map((text) => plainKey(text).replace(/^#?\[\[([^\]]*)\]\]$|^#/, "$1"));
    const says = (set: ReadonlySet<string>): boolean =>
      words.some((word) => set.has(word) || (problem !== undefined && word.split(/\W+/).some((part) => set.has(part))));
    if (kind === "flag") return words.some((word) => !NO.has(word));
    if (kind === "status") return says(WITHHELD);
    if (kind === "review") return says(UNREVIEWED);
    return says(NO) || (problem !== undefined && !says(YES) && !/^\d{4}/.test(words[0] ?? ""));
  });
}
