// Finds the files that agents take instructions from, and reads each real file once.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { CodeSpan, Link } from "../../extract/markdown/document.js";
import { readMarkdown } from "../../extract/markdown/index.js";
import { patternMatcher } from "../../indexer/walk.js";
import { wordSet } from "../../model/collections.js";
import { folderOf, joinPath, sortByPath, suffixOf } from "../../model/paths.js";
import { AGENTWIKI_PAGES } from "../../project/layout.js";
import type { Tree } from "./tree.js";

/** A skill or a page often describes some other project, so less is held against it. */
type Kind = "rules" | "skill" | "page";

const KINDS: [Kind, RegExp][] = [
  [
    "rules",
    /(?:^|\/)(?:CLAUDE(?:\.local)?|AGENTS(?:\.override)?|GEMINI)\.[mM][dD]$|^(?:[Cc]laude|[Aa]gents|[Gg]emini)\.md$/,
  ],
  ["rules", /(?:^|\/)\.github\/(?:copilot-instructions|instructions\/.+\.instructions)\.md$/i],
  ["rules", /(?:^|\/)\.(?:(?:cursor|claude|windsurf|devin)\/rules\/.+\.mdc?|cursorrules|windsurfrules)$/i],
  ["skill", /(?:^|\/)SKILL\.md$|(?:^|\/)\.claude\/(?:commands|agents)\/.+\.md$/],
];
const WIKI_SUBFOLDERS = ["concepts", "queries", "reference", "code", "notes"];
/** Files in these folders are data, or another project's. */
const FOREIGN = /(?:^|\/)(?:node_modules|vendor|third[_-]party|testdata|_*fixtures?_*|__snapshots__)\//;
/** A template's rule file describes the project that will be made from it. */
const TEMPLATE = /(?:^|\/)(?:templates?|assets)\//;
/** Clients read these whether or not git ignores them. */
const LOCAL_FILES = [
  "CLAUDE.md",
  "CLAUDE.local.md",
  "AGENTS.md",
  "AGENTS.override.md",
  "GEMINI.md",
  ".claude/CLAUDE.md",
];
const LOCAL_FOLDERS = [".claude/rules", ".claude/skills", ".agents/skills", ".cursor/rules"];
const SHELLS = wordSet("sh bash zsh fish shell console shell-session terminal powershell pwsh ps1 cmd bat");
const PLAIN = wordSet("text txt plain plaintext tree");
const IMPORT = /(?<=^|[\s(])@((?:\.{1,2}\/)*\.?[\p{L}\p{N}_][\p{L}\p{N}_./-]*)/gu;
const MAX_LINE_LENGTH = 4000;

export interface TextLine {
  text: string;
  line: number;
}

export interface RuleFile {
  /** Its real path. */
  path: string;
  /** The paths by which clients find it, which may be links. */
  names: string[];
  kind: Kind;
  text: string;
  lines: string[];
  links: Link[];
  spans: CodeSpan[];
  /** Lines of code blocks and front matter; `block` is the block's first line. A block without a language is both shell and plain. */
  code: (TextLine & { block: number; isShell: boolean; isPlain: boolean })[];
  /** The other lines, without code spans, link targets and comments. */
  prose: TextLine[];
  /** What follows an `@`. */
  imports: TextLine[];
}

export function readRuleFiles(tree: Tree, onNotice: (message: string) => void): RuleFile[] {
  const excluded = patternMatcher(tree.config.exclude);
  const files = new Map<string, RuleFile | undefined>();
  const add = (name: string, kind: Kind): void => {
    const path = tree.realPath(name);
    if (path === undefined || excluded.ignores(name)) return;
    if (files.has(path)) return void files.get(path)?.names.push(name);
    const text = tree.text(path);
    if (text === undefined) onNotice(`${path} was not checked: it is not a readable text file within "maxFileKb".`);
    files.set(path, text === undefined ? undefined : parse(path, name, kind, text));
  };
  const pageFolders = [AGENTWIKI_PAGES, ...WIKI_SUBFOLDERS.map((folder) => `${tree.config.wikiDir}/${folder}`)];
  for (const name of new Set([...tree.files, ...localPaths(tree, [...LOCAL_FOLDERS, ...pageFolders])])) {
    const isPage = name.endsWith(".md") && pageFolders.some((folder) => name.startsWith(`${folder}/`));
    const kind = KINDS.find(([, pattern]) => pattern.test(name))?.[0] ?? (isPage ? "page" : undefined);
    if (kind && !isForeign(name) && !TEMPLATE.test(name)) add(name, kind);
  }
  // The loop also visits what it adds, and so follows imports to any depth.
  for (const file of files.values()) {
    for (const { text } of file?.kind === "rules" ? file.imports : []) {
      const name = joinPath(folderOf(file?.path ?? ""), text);
      if (suffixOf(name) === ".md" && !name.startsWith("../")) add(name, "rules");
    }
  }
  return sortByPath([...files.values()].filter((file) => file !== undefined));
}

export function isForeign(path: string): boolean {
  return FOREIGN.test(path);
}

function localPaths(tree: Tree, folders: string[]): string[] {
  const seen = new Set<string>();
  const below = (folder: string): string[] => {
    const real = tree.realPath(folder);
    if (real === undefined || real === "" || seen.has(real) || isForeign(`${folder}/`)) return [];
    seen.add(real);
    try {
      return readdirSync(join(tree.root, folder), { withFileTypes: true }).flatMap((entry) => {
        const path = `${folder}/${entry.name}`;
        return entry.isFile() || suffixOf(path).startsWith(".md") ? path : below(path);
      });
    } catch {
      return [];
    }
  };
  return [...LOCAL_FILES.filter((path) => tree.exists(path)), ...folders.flatMap(below)];
}

function parse(path: string, name: string, kind: Kind, text: string): RuleFile {
  const { links, codeSpans, fences, frontMatter } = readMarkdown(path, text);
  const code = fences.flatMap(({ language, text: body, line }) =>
    body
      .replace(/\n$/, "")
      .split("\n")
      .map((row, index) => ({
        text: row.slice(0, MAX_LINE_LENGTH),
        line: line + index,
        block: line,
        isShell: language === "" || SHELLS.has(language),
        isPlain: language === "" || PLAIN.has(language),
      })),
  );
  const header = text.split("\n", frontMatter.bodyLine - 1);
  for (const [index, row] of header.entries())
    code.push({ text: row.slice(0, MAX_LINE_LENGTH), line: index + 1, block: 1, isShell: false, isPlain: false });
  const inCode = new Set(code.map(({ line }) => line));
  const prose = text
    .split("\n")
    .map((row, index) => (inCode.has(index + 1) ? "" : row.slice(0, MAX_LINE_LENGTH)))
    .join("\n")
    .replace(
      /^[\s>]{0,16}?(?:```|~~~).*|`[^`\n]*(?:\n[^`\n]+)?`|<!--[\s\S]*?(?:-->|$(?![\s\S]))|\]\([^)\n]{0,500}\)|^ {0,3}\[[^\]\n]+\]:.*/gm,
      (hidden) => hidden.replace(/[^\n]+/g, "…"),
    )
    .split("\n")
    .flatMap((row, index) => (row.trim() === "" ? [] : { text: row, line: index + 1 }));
  const imports = prose.flatMap(({ text: row, line }) =>
    [...row.matchAll(IMPORT)].map(([, target = ""]) => ({ text: target.replace(/(?<!\.)\.+$/, ""), line })),
  );
  const spans = codeSpans.filter((span) => span.text.length <= MAX_LINE_LENGTH);
  return { path, names: [name], kind, text, lines: text.split("\n"), links, spans, code, prose, imports };
}
