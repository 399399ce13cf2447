// Each client's files and their shapes. Clients change these often, so they are all in this one table.
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { hashText } from "../text/hash.js";
import { type Draft, followLinks } from "./edits/draft.js";
import type { Piece } from "./edits/piece.js";
import { hasOwnWords, ruleBlock, ruleFile, skill } from "./guidance.js";
import { MACHINE_LAUNCHER, portableLauncher } from "./launch.js";
import { commandAndArgs, jsonServer, tomlServer } from "./servers.js";

export interface Client {
  /** Files and folders which show that a project uses it. */
  signs: string[];
  /** Its list of servers is the user's, not the project's, and so may hold this machine's paths. */
  isPerUser?: boolean;
  pieces(draft: Draft): Piece[];
  /** What an installer cannot do for the user. */
  nextStep(root: string): string;
}

const stdio = (words: string[]): Record<string, unknown> => ({ type: "stdio", ...commandAndArgs(words) });

export const CLIENTS = {
  claude: {
    signs: ["CLAUDE.md", "CLAUDE.local.md", ".claude", ".mcp.json"],
    pieces: (draft) => [
      jsonServer({
        path: ".mcp.json",
        list: "mcpServers",
        launcher: portableLauncher(draft.root, `\${CLAUDE_PROJECT_DIR:-.}`),
        args: ["mcp"],
        entry: stdio,
      }),
      ruleBlock(draft, "CLAUDE.md", ["CLAUDE.md", ".claude/CLAUDE.md"]),
      skill(".claude"),
    ],
    nextStep: () => "Claude Code asks you to approve the server when it next starts here.",
  },
  "claude-desktop": {
    signs: [],
    isPerUser: true,
    pieces({ root }) {
      const path = join(claudeDesktopFolder(), "claude_desktop_config.json");
      const place = { path, within: [dirname(followLinks(path))], list: "mcpServers", ownName: entryName(root) };
      return [
        jsonServer({ ...place, launcher: MACHINE_LAUNCHER, args: ["mcp", "--root", root], entry: commandAndArgs }),
      ];
    },
    nextStep: () => "Quit Claude Desktop and open it again.",
  },
  cursor: {
    signs: [".cursor", ".cursorrules"],
    pieces: ({ root }) => [
      editorServer(root, ".cursor/mcp.json", "mcpServers"),
      ruleFile(".cursor/rules/wikiplane.mdc", "description: Find code through the wikiplane index\nalwaysApply: true"),
      skill(".agents"),
    ],
    nextStep: () => "In Cursor, switch the server on in the MCP settings.",
  },
  vscode: {
    signs: [".vscode", ".github/copilot-instructions.md", ".github/instructions"],
    pieces: (draft) => [
      editorServer(draft.root, ".vscode/mcp.json", "servers"),
      ruleBlock(draft, ".github/copilot-instructions.md"),
      skill(".agents"),
    ],
    nextStep: () => "VS Code asks you to trust the server when it first starts it.",
  },
  codex: {
    signs: [".codex", "AGENTS.md"],
    pieces: (draft) => [
      tomlServer(".codex/config.toml", portableLauncher(draft.root)),
      ruleBlock(draft, "AGENTS.md", ["AGENTS.override.md", "AGENTS.md"]),
      skill(".agents"),
    ],
    nextStep: () => "Codex reads .codex/config.toml only once you trust this project.",
  },
  gemini: {
    signs: [".gemini", "GEMINI.md"],
    pieces: (draft) => [
      jsonServer({
        path: ".gemini/settings.json",
        list: "mcpServers",
        launcher: portableLauncher(draft.root),
        args: ["mcp"],
        entry: commandAndArgs,
      }),
      ruleBlock(draft, "GEMINI.md"),
      skill(".agents"),
    ],
    nextStep: () => "Gemini CLI starts the server only once you trust this folder.",
  },
  opencode: {
    signs: ["opencode.json", "opencode.jsonc", ".opencode"],
    pieces: (draft) => [
      jsonServer({
        path: "opencode.json",
        candidates: ["opencode.json", "opencode.jsonc"],
        list: "mcp",
        launcher: portableLauncher(draft.root),
        args: ["mcp"],
        entry: (command) => ({ type: "local", command, enabled: true }),
      }),
      ruleBlock(draft, "AGENTS.md", ["AGENTS.md", "CLAUDE.md"]),
      skill(".agents"),
    ],
    nextStep: () => "Start OpenCode again.",
  },
  windsurf: {
    signs: [".windsurf", ".windsurfrules", ".devin"],
    isPerUser: true,
    pieces: () => [ruleFile(".windsurf/rules/wikiplane.md", "trigger: always_on"), skill(".agents")],
    nextStep(root) {
      const mcpServers = { [entryName(root)]: commandAndArgs([...MACHINE_LAUNCHER, "mcp", "--root", root]) };
      return `Add this to Windsurf's mcp_config.json, from its MCP settings:\n${JSON.stringify({ mcpServers }, null, 2)}`;
    },
  },
} satisfies Record<string, Client>;

export type ClientId = keyof typeof CLIENTS;
export const CLIENT_IDS = Object.keys(CLIENTS) as ClientId[];

/** A rule file that we made for one client is no sign of another. */
export function isUsed(draft: Draft, { signs }: Client): boolean {
  return signs.some((sign) =>
    sign.endsWith(".md") ? hasOwnWords(draft.textOf(sign)) : existsSync(join(draft.root, sign)),
  );
}

function editorServer(root: string, path: string, list: string): Piece {
  const folder = `\${workspaceFolder}`;
  return jsonServer({
    path,
    list,
    launcher: portableLauncher(root, folder),
    args: ["mcp", "--root", folder],
    entry: stdio,
  });
}

/** One entry for each project, even for two of one name. Clients limit its length, and some trip over "_". */
function entryName(root: string): string {
  const words =
    basename(root)
      .toLowerCase()
      .slice(0, 14)
      .match(/[a-z\d]+/g) ?? [];
  return ["wikiplane", ...words, hashText(root).toString(36).slice(-4)].join("-");
}

function claudeDesktopFolder(): string {
  const { APPDATA, LOCALAPPDATA, XDG_CONFIG_HOME } = process.env;
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support", "Claude");
  if (process.platform !== "win32") return join(XDG_CONFIG_HOME || join(homedir(), ".config"), "Claude");
  // The packaged app has a private copy of the roaming folder.
  const packages = join(LOCALAPPDATA || join(homedir(), "AppData", "Local"), "Packages");
  const packaged = (existsSync(packages) ? readdirSync(packages) : [])
    .filter((name) => name.startsWith("Claude_"))
    .map((name) => join(packages, name, "LocalCache", "Roaming", "Claude"));
  return packaged.find(existsSync) ?? join(APPDATA || join(homedir(), "AppData", "Roaming"), "Claude");
}
