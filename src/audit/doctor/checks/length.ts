// Rule files that a client stops reading before their end.
import { folderOf, foldersAbove, joinPath, nameOf } from "../../../model/paths.js";
import type { Finding } from "../../findings.js";
import type { Check } from "../check.js";
import type { RuleFile } from "../rule-files.js";
import type { Tree } from "../tree.js";

const CODEX_BYTES = 32 * 1024;
const CODEX_NAMES = ["AGENTS.override.md", "AGENTS.md"];
const WINDSURF_CHARACTERS = 12_000;
const WINDSURF_RULE = /(?:^|\/)\.(?:windsurf|devin)\/rules\//;

export const checkLength: Check = async (files, { tree }) => {
  const byName = new Map(files.flatMap((file) => file.names.map((name) => [name, file] as const)));
  return files.flatMap((file) => [...pastCodexLimit(file, byName, tree), ...pastWindsurfLimit(file)]);
};

/** Codex reads one file in each folder from the root down, and they share its limit. */
function pastCodexLimit(file: RuleFile, byName: Map<string, RuleFile>, tree: Tree): Finding[] {
  const readIn = (folder: string): RuleFile | undefined =>
    CODEX_NAMES.map((name) => byName.get(joinPath(folder, name))).find(Boolean);
  const name = file.names.find((path) => CODEX_NAMES.includes(nameOf(path)) && readIn(folderOf(path)) === file);
  if (name === undefined) return [];
  const setting = /^project_doc_max_bytes\s*=\s*([\d_]+)/m.exec(tree.text(".codex/config.toml") ?? "")?.[1];
  const limit = setting ? Number(setting.replaceAll("_", "")) : CODEX_BYTES;
  const used = foldersAbove(name)
    .slice(1)
    .reduce((sum, folder) => sum + Buffer.byteLength(readIn(folder)?.text ?? ""), 0);
  const bytes = Buffer.from(file.text);
  // Where the files above use it all up, the fault is theirs.
  if (used >= limit || used + bytes.length <= limit) return [];
  const shared = used > 0 ? `, and the files above it take ${used}` : "";
  const message = `Codex stops reading here: its limit is ${limit} bytes, this file has ${bytes.length}${shared}.`;
  return [cutAfter(file, bytes.toString("utf8", 0, limit - used), message)];
}

function pastWindsurfLimit(file: RuleFile): Finding[] {
  const { text, names } = file;
  if (text.length <= WINDSURF_CHARACTERS || !names.some((name) => WINDSURF_RULE.test(name))) return [];
  const message = `Windsurf stops reading here: its limit is ${WINDSURF_CHARACTERS} characters, this file has ${text.length}.`;
  return [cutAfter(file, text.slice(0, WINDSURF_CHARACTERS), message)];
}

function cutAfter({ path }: RuleFile, read: string, message: string): Finding {
  return {
    type: "too_long",
    severity: "warning",
    ruleFile: path,
    line: read.split("\n").length,
    reference: path,
    message,
  };
}
