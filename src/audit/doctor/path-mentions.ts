// Everything in a rule file that may be a path.
import { fileTypeOf } from "../../extract/file-types.js";
import type { Link } from "../../extract/markdown/document.js";
import { groupBy, wordSet } from "../../model/collections.js";
import { nameOf, suffixOf } from "../../model/paths.js";
import type { RuleFile, TextLine } from "./rule-files.js";

const WORD = /[^\s`"'“”‘’,;=|:#…、。，：（）]+/g;
const PATH = /^[\p{L}\p{N}_@+.()[\]/\\ -]+$/u;
const URL = /\b[a-z][a-z+]{1,15}:\/\/\S+|\b(?:mailto|git@[\w.]{1,60}):\S+/gi;
const LOCATION = /(?:::.+|:[\w.,:-]{1,200}(?:\(\))?|#[\w.-]+)$/s;
const VARIABLE_ROOT = /\$\{?(?:CLAUDE_PROJECT_DIR|CLAUDE_SKILL_DIR|workspaceFolder)\}?"?\//g;
const BRANCH = /^([\s│|]*(?:(?:[├└][─-]+|[|`+\\]--+)\s*)?)([\p{L}\p{N}_.@[][^\s#]*)/u;
const OTHER_SUFFIXES = wordSet(
  ".lock .example .env .png .svg .jpg .gif .pdf .csv .snap .prisma .tpl .tmpl .j2 .ipynb .jsonl",
);
const MAX_PATH_LENGTH = 300;

export interface PathMention {
  /** `span` is a whole code span; `word` stands in a command or a sentence; `code` in a block of another language. */
  form: "link" | "import" | "span" | "word" | "code" | "tree";
  line: number;
  written: string;
  /** With forward slashes; in a tree, with the folders above it. */
  path: string;
}

export function pathMentions(file: RuleFile): PathMention[] {
  const diagrams = [...groupBy(file.code, ({ block }) => block).values()].filter(isDiagram).flatMap(treeEntries);
  const all = [
    ...file.links.flatMap((link) => linkMention(file, link)),
    ...file.imports.map(({ text, line }) => mention("import", text, line)),
    ...diagrams,
    ...file.spans.flatMap((span) => (span.linked ? wordsIn(span, "code") : spanMentions(span))),
    ...file.code.flatMap((row) => wordsIn(row, row.isShell && !row.isPlain ? "word" : "code")),
    ...file.prose.flatMap((row) => wordsIn(row, "word")),
  ].filter(({ path }) => path.length <= MAX_PATH_LENGTH && PATH.test(path) && /[\p{L}\p{N}]/u.test(path));
  // The surest form of a reference comes first, and decides.
  return [...groupBy(all, ({ line, written }) => `${line} ${written}`).values()].flatMap((same) => same.slice(0, 1));
}

export function hasFileSuffix(path: string): boolean {
  return (
    OTHER_SUFFIXES.has(suffixOf(path)) || (suffixOf(path) !== "" && fileTypeOf(nameOf(path)).language !== undefined)
  );
}

/** Where and how a link's target is written: encoded or not, in place or in a definition. */
export function placeOfLink({ lines }: RuleFile, { line }: Link, target: string): TextLine {
  const forms = [target, target.replaceAll(" ", "%20"), encodeURI(target.replace(/\p{Cs}/gu, ""))];
  const inPlace = forms.find((form) => lines[line - 1]?.includes(form));
  if (inPlace !== undefined) return { text: inPlace, line };
  for (const text of forms) {
    const index = lines.findIndex((row) => /^ {0,3}\[[^\]]+\]:/.test(row) && row.includes(text));
    if (index >= 0) return { text, line: index + 1 };
  }
  return { text: target, line };
}

function mention(form: PathMention["form"], written: string, line: number): PathMention {
  return { form, line, written, path: written.replaceAll("\\", "/") };
}

function linkMention(file: RuleFile, link: Link): PathMention[] {
  // Cursor writes its links to files with a scheme of its own.
  const isCursor = link.target.startsWith("mdc:");
  if (link.kind !== "path" || (link.external && !isCursor)) return [];
  const target = link.target.replace(/^mdc:/, "").replace(LOCATION, "");
  const { text, line } = placeOfLink(file, link, target);
  return [{ ...mention("link", target, line), written: text }];
}

function spanMentions({ text, line }: TextLine): PathMention[] {
  const bare = text.replace(LOCATION, "").replace(/^@(?=\S+\.md$)/, "");
  if (!PATH.test(bare) || bare.includes(" ")) {
    const whole = bare.includes("/") && hasFileSuffix(bare) ? [mention("code", bare, line)] : [];
    return [...whole, ...wordsIn({ text, line }, "word")];
  }
  return [mention("span", bare, line)];
}

function wordsIn({ text, line }: TextLine, form: PathMention["form"]): PathMention[] {
  return (text.replace(URL, " ").replace(VARIABLE_ROOT, " ").replaceAll("$(", " ").match(WORD) ?? []).flatMap(
    (word) => {
      if (word.length > MAX_PATH_LENGTH) return [];
      const bare = word.replace(/^(?:\*\*(?!\/)|[([])+|(?:(?<!\/)\*\*|[)\].!?\\])+$/g, "");
      if (!/^(?![@-]).*(?:\/|\.[a-z])/i.test(bare)) return [];
      // The path in front of a glob has to be there too.
      const fixed = /^([^*{<$]+\/)[^/]*\*/.exec(bare)?.[1];
      return [fixed ? mention("code", fixed, line) : mention(form, bare, line)];
    },
  );
}

function isDiagram(rows: RuleFile["code"]): boolean {
  return rows.some(({ text, isPlain }) => /[├└]─/.test(text) || (isPlain && /^\s*[\w./-]+\/(?:\s|$)/.test(text)));
}

/** The entries of a drawn folder tree, each below the last one that is indented less. */
function treeEntries(rows: TextLine[]): PathMention[] {
  const open: { indent: number; path: string }[] = [];
  return rows.flatMap(({ text, line }) => {
    const [, lead = "", name] = BRANCH.exec(text) ?? [];
    if (name === undefined) return [];
    while ((open.at(-1)?.indent ?? -1) >= lead.length) open.pop();
    const path = [open.at(-1)?.path ?? [], name].flat().join("/").replaceAll("//", "/");
    open.push({ indent: lead.length, path });
    return /[./]/.test(name) || /[├└]/.test(lead) ? [{ form: "tree" as const, line, written: name, path }] : [];
  });
}
