// What the words around a reference say about it. A rule file also names what is gone, optional or made up.
import type { RuleFile } from "./rule-files.js";

const words = (list: string): RegExp =>
  new RegExp(`(?<![\\w-])(?:${list.trim().split(/,\s*/).join("|")})(?![\\w-])`, "i");

const GONE =
  words(`(?:was|were|been|is|are|got|now) (?:\\w+ )?(?:removed|deleted|renamed|moved|replaced|dropped|retired|gone|merged),
  no longer, instead, formerly, previously, used to (?:be|live), (?:renamed|moved|migrated|ported|extracted) from, replaces, superseded,
  (?:does not|doesn't|do not|don't|may not|might not) exist, there is no, there's no, re-?introduce, re-?create,
  the (?:old|former|removed|deleted)`);
const OPTIONAL = words("(?:if|when) (?:\\S+ ){0,3}(?:exists?|present), user's (?:workspace|project|repository)");
const GONE_LABEL = /^\W{0,8}(?:removed|deleted|retired|before|old)\b|\((?:removed|deleted|gone)\b/i;
const HYPOTHETICAL =
  words(`e\\.g\\.?, eg, i\\.e\\.?, examples?, for instance, such as, like, say, suppose, imagine, would, could,
  creat(?:e|es|ed|ing), generat(?:e|es|ed|ing), (?:add|make) an?, new, writ(?:es|ten|ing), write (?:\\S+ ){0,4}to, sav(?:e|es|ed), outputs?,
  produc(?:e|es|ed), emit(?:s|ted)?, stored, persist(?:s|ed)?, downloads?, copy, optional(?:ly)?, git-?ignored, untracked, runtime, temporary,
  nam(?:ed|ing), convention, kebab-case, snake_case, camelcase, pascalcase, not, never, no, don't, avoid, instead of, rather than,
  planned, future, todo, proposed, upstream, external, (?:other|another|separate|their|your|user's|users') (?:\\w+ )?(?:repo|repository|project|app), bad, wrong, good`);
const EXAMPLE = words("e\\.g\\.?, examples?, for instance, naming");
const NAMING = words("naming, names? like, named like");
const PLACEHOLDER =
  /(?:^|[/._-])(?:foo|bar|baz|qux|xxx+|xyz|abc|my|your|some|example|sample|placeholder|specific|path[/_-]to|path(?=\/)|test_file|name|filename|yyyy|n{3,})(?:$|[/._-])/i;
const CAMEL_PLACEHOLDER =
  /(?:\b|_)(?:[mM]y|[yY]our|[fF]oo|[sS]ome|[nN]ew)[A-Z]|[a-z]Name\b|Xxx|XX|NNN|(?:^|[/_-])[XYN](?:$|[/._-])|(?:^|\/)file\d?\./;
const ITEM_START = /^\s*(?:[-*+|>#]|\d+[.)]|```|~~~|$)/;
const REACH = 160;
const LINES_BACK = 30;

export function isPlaceholder(name: string): boolean {
  return PLACEHOLDER.test(name) || CAMEL_PLACEHOLDER.test(name);
}

export function isSaidToBeOptional(file: RuleFile, line: number, reference: string): boolean {
  return OPTIONAL.test(sentenceAround(file.lines, line, reference));
}

/** The sentence says that the thing is gone or may be absent, so even a proven absence is no fault. */
export function isSaidToBeGone(file: RuleFile, line: number, reference: string): boolean {
  const sentence = sentenceAround(file.lines, line, reference);
  return (
    OPTIONAL.test(sentence) ||
    GONE.test(sentence) ||
    GONE_LABEL.test(sentence) ||
    GONE_LABEL.test(leadIn(file.lines, line))
  );
}

export function isSaidToBeExample(file: RuleFile, line: number, reference: string): boolean {
  return EXAMPLE.test(sentenceAround(file.lines, line, reference));
}

/** The name shows how files are named, which stays true when the file goes. */
export function showsNaming(file: RuleFile, line: number, reference: string): boolean {
  return !reference.includes("/") && NAMING.test(sentenceAround(file.lines, line, reference));
}

/** The text may speak of an example, or of something to be made. */
export function mayBeHypothetical(file: RuleFile, line: number, reference: string): boolean {
  return HYPOTHETICAL.test(sentenceAround(file.lines, line, reference)) || HYPOTHETICAL.test(leadIn(file.lines, line));
}

/** Without names and paths, whose words say nothing. */
function proseOf(text: string): string {
  return text
    .replace(/`[^`\s]*`|\]\([^)]{0,500}\)|(?<![\w.-])[\w.-]*\/[\w./-]*/g, "…")
    .replaceAll("’", "'")
    .replaceAll("*", "");
}

function sentenceAround(lines: string[], line: number, reference: string): string {
  const [previous = "", own = "", next = ""] = [lines[line - 2], lines[line - 1], lines[line]];
  const head = ITEM_START.test(own) || /^\s*(?:#|```|~~~)/.test(previous) ? "" : `${previous} `;
  const text = head + own + (ITEM_START.test(next) ? "" : ` ${next.trim()}`);
  const at = head.length + Math.max(0, own.indexOf(reference));
  const sentenceEnd = /(?<!e\.g|i\.e|etc|vs)[.!?]\s/;
  const before = text
    .slice(Math.max(0, at - REACH), at)
    .split(sentenceEnd)
    .at(-1);
  const after = text.slice(at + reference.length, at + reference.length + REACH).split(sentenceEnd)[0];
  return proseOf(`${before}…${after}`);
}

/** The nearest line above that announces a list or a code block: one that ends in a colon, or a heading. */
function leadIn(lines: string[], line: number): string {
  const above = lines.slice(Math.max(0, line - 1 - LINES_BACK), line - 1);
  return proseOf(above.findLast((text) => /:\**\s*$|^#{1,6} /.test(text))?.slice(-REACH) ?? "");
}
