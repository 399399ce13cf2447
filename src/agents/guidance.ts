// What agents are told: the rule block, the skill and the slash command.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hashText } from "../text/hash.js";
import { blockIn, MARKDOWN_MARKERS, putBlock, removeBlock } from "./edits/block.js";
import type { Draft } from "./edits/draft.js";
import type { Piece, PieceKind } from "./edits/piece.js";
import { Refusal } from "./edits/refusal.js";

const RULES = `## wikiplane

wikiplane keeps a current index of this project's code and docs. Ask it before searching or reading whole files.

- Find where something is: \`wiki_query\`, or \`wikiplane query "<question>"\`.
- Read just that part: \`wiki_page\`, or \`wikiplane page <id>\`.
- Before changing a symbol: \`wiki_blast_radius\`, or \`wikiplane symbols blast <name>\`.
- Afterwards, the tests to run: \`wiki_impact\`, or \`wikiplane impact\`.
- Keep what you learn, for a person to review: \`wiki_remember\`.

Use grep for exact text, and wherever an answer says that it is incomplete.`;

/** Some clients read one of these files only while the other is missing, so a new one points to the old. */
const POINTERS: Record<string, [other: string, line: string]> = {
  "CLAUDE.md": ["AGENTS.md", "@AGENTS.md"],
  "AGENTS.md": ["CLAUDE.md", "Read CLAUDE.md too: it holds this project's rules."],
};
/** Codex stops reading at 32 KiB, so in a file near that size the block goes on top. */
const LONG_FILE_BYTES = 30_000;
const FRONT_MATTER = /^---\r?\n[\s\S]*?\n---\r?\n/;
const SEAL = /^<!-- wikiplane:managed (\w+)\b.*-->$/m;

export function ruleBlock(draft: Draft, path: string, candidates?: string[]): Piece {
  return {
    kind: "rules",
    path,
    candidates,
    add(text) {
      if (text === undefined) {
        const [other, line] = POINTERS[path] ?? [];
        const isHiding = other !== undefined && hasOwnWords(draft.textOf(other));
        return putBlock(text, MARKDOWN_MARKERS, isHiding ? `${line}\n\n${RULES}` : RULES);
      }
      const block = blockIn(text, MARKDOWN_MARKERS);
      const pointers = Object.values(POINTERS).flatMap(([, line]) => (block?.includes(line) ? [line] : []));
      const top = Buffer.byteLength(text) > LONG_FILE_BYTES ? (FRONT_MATTER.exec(text)?.[0].length ?? 0) : undefined;
      return putBlock(text, MARKDOWN_MARKERS, [...pointers, RULES].join("\n\n"), top);
    },
    remove: (text) => removeBlock(text, MARKDOWN_MARKERS),
  };
}

/** Whether a rule file holds anything but our block. */
export function hasOwnWords(text: string | undefined): boolean {
  const { begin, end } = MARKDOWN_MARKERS;
  return text !== undefined && !(text.startsWith(begin) && text.trimEnd().endsWith(end));
}

/** For a client that keeps each rule in a file of its own. */
export function ruleFile(path: string, frontMatter: string): Piece {
  return wholeFile("rules", path, () => `---\n${frontMatter}\n---\n\n${RULES}\n`);
}

export function skill(clientFolder: string): Piece {
  return wholeFile("skill", `${clientFolder}/skills/wikiplane/SKILL.md`, skillText);
}

/** The skill's last section. Where a skill is also a command, the skill wins, and does the same. */
export function slashCommand(): Piece {
  const frontMatter = [
    "description: Ask the project's index, or export it as Markdown pages",
    'argument-hint: "query <question> | page <id> | related <id> | status | build | --wiki [dir]"',
  ].join("\n");
  return wholeFile("command", ".claude/commands/wikiplane.md", () => {
    const text = skillText();
    return `---\n${frontMatter}\n---\n${text.slice(text.lastIndexOf("\n## "))}\nThe arguments: $ARGUMENTS\n`;
  });
}

function skillText(): string {
  return readFileSync(join(WIKIPLANE_DIST, "..", "skills", "wikiplane", "SKILL.md"), "utf8").replaceAll("\r", "");
}

/** A file that is all ours, for as long as its words match the seal at its end. */
export function wholeFile(kind: PieceKind, path: string, content: () => string): Piece {
  const refuseIfEdited = (text: string): void => {
    if (SEAL.exec(text)?.[1] !== sealOf(text.replace(SEAL, "")))
      throw new Refusal("skipped", "It holds your own words, which stay.");
  };
  return {
    kind,
    path,
    add(text) {
      if (text !== undefined) refuseIfEdited(text);
      const fresh = content();
      if (text !== undefined && SEAL.exec(text)?.[1] === sealOf(fresh)) return text;
      return `${fresh}\n<!-- wikiplane:managed ${sealOf(fresh)} (once edited, this file is left alone) -->\n`;
    },
    remove(text) {
      refuseIfEdited(text);
      return undefined;
    },
  };
}

/** Only letters and digits count, so that a formatter's changes are not taken for a person's. */
function sealOf(text: string): string {
  return hashText(text.replace(/[^\p{L}\p{N}]/gu, "")).toString(36);
}
