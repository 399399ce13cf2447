import { wordSet } from "../../model/collections.js";
import { type FrontMatter, plainKey, textsOf } from "./front-matter.js";

const YES = wordSet("1 true yes y on");
const NO = wordSet("0 false no n off");
const UNREVIEWED = wordSet("draft proposed needsreview rejected");
const WITHHELD = wordSet(
  "draft proposed needsreview blocked unpublished private hidden embargoed confidential internal withheld",
);
const DRAFT_KEY = /\b(?:draft|publish(?:ed)?|(?:review[ _-]?)?state|status)["']?[ \t]*[:=]/i;

/** Whether a page is a draft, or may be one because the lines that would tell cannot be read. */
export function isDraft({ data, unread, problem }: FrontMatter): boolean {
  if (DRAFT_KEY.test(unread)) return true;
  return Object.entries(data).some(([key, value]) => {
    const words = textsOf(value).map(plainKey);
    const says = (set: ReadonlySet<string>): boolean =>
      words.some((word) => set.has(word) || (problem !== undefined && word.split(/\W+/).some((part) => set.has(part))));
    switch (plainKey(key)) {
      case "draft":
        return words.some((word) => !NO.has(word));
      case "publish":
      case "published":
        return says(NO) || (problem !== undefined && !says(YES) && !/^\d{4}/.test(words[0] ?? ""));
      case "reviewstate":
      case "state":
        return says(UNREVIEWED);
      case "status":
        return says(WITHHELD);
      default:
        // A stray quote or indent can fold the next line into this value.
        return problem !== undefined && DRAFT_KEY.test(JSON.stringify(value) ?? "");
    }
  });
}
