// Works out what a tool call is looking for. This runs before every shell command of an agent, so it loads little.
import { fileTypeOf } from "../../extract/file-types.js";
import { suffixOf } from "../../model/paths.js";

/** Words to search for, which may be none, or a file that is being read. */
export type Sought = { words: string } | { file: string };

const MAX_COMMAND_LENGTH = 8192;
const MAX_WORDS = 24;
const WRAPPERS = new Set(["sudo", "command", "time", "nice", "xargs", "env", "git", "do", "then"]);
const SEARCHERS = new Set(["grep", "egrep", "fgrep", "rg", "ripgrep", "ugrep", "ag", "ack"]);
const READERS = new Set(["cat", "head", "tail", "sed", "awk", "bat", "less"]);
const FLAG_WITH_VALUE =
  /^-(?:[ABCmgtTfdj]|-(?:include|exclude|exclude-dir|i?glob|type|type-not|max-count|max-depth|(?:after-|before-)?context))$/;
/** A separator, or a word with its quoted parts. */
const SHELL_TOKEN = /[|&;\n()]+|(?:[^\s|&;()'"\\]|\\[\s\S]|'[^']*'|"(?:[^"\\]|\\[\s\S])*")+/g;

export function soughtBy(tool: unknown, input: Record<string, unknown>): Sought | undefined {
  const text = (key: string): string => (typeof input[key] === "string" ? input[key].slice(0, MAX_COMMAND_LENGTH) : "");
  if (tool === "Grep") return wordsOfPattern(text("pattern"));
  if (tool === "Glob") return wordsOfGlob(text("pattern"));
  if (tool === "Read") return isReadable(text("file_path")) ? { file: text("file_path") } : undefined;
  if (tool !== "Bash") return undefined;
  // What follows `<<` is a document, not commands.
  const commands = commandsOf(text("command").split("<<")[0] ?? "");
  return commands.map(soughtByCommand).find(Boolean);
}

function commandsOf(line: string): string[][] {
  const commands: string[][] = [[]];
  for (const [token] of line.matchAll(SHELL_TOKEN)) {
    if (/^[|&;\n()]/.test(token)) commands.push([]);
    else commands.at(-1)?.push(token.replace(/'([^']*)'|"((?:[^"\\]|\\[\s\S])*)"/g, "$1$2"));
  }
  return commands;
}

function soughtByCommand(words: string[]): Sought | undefined {
  const start = words.findIndex((word) => !WRAPPERS.has(word) && !/^(?:-|\d+$|\w+=)/.test(word));
  const [path = "", ...args] = start < 0 ? [] : words.slice(start);
  const program = path.slice(path.lastIndexOf("/") + 1);
  const after = (flag: RegExp): string[] => args.filter((_, at) => flag.test(args[at - 1] ?? ""));
  const operands = args.filter((arg, at) => !arg.startsWith("-") && !FLAG_WITH_VALUE.test(args[at - 1] ?? ""));
  if (SEARCHERS.has(program))
    return wordsOfPattern(after(/^-(?:[a-zA-Z]*e|-regexp)$/).join(" ") || (operands[0] ?? ""));
  if (program === "find") return wordsOfGlob(after(/^-i?(?:name|path|regex)$/).join(" "));
  if (program === "fd") return wordsOfGlob(operands[0] ?? "");
  const isWriting = args.some((arg) => /^(?:>|-i|--in-place)/.test(arg));
  const file = READERS.has(program) && !isWriting ? args.findLast(isReadable) : undefined;
  return file === undefined ? undefined : { file };
}

function isReadable(path: string): boolean {
  return suffixOf(path) !== "" && ["module", "document"].includes(fileTypeOf(path).category);
}

/** Escapes, classes and counts of a regular expression are not words. */
function wordsOfPattern(pattern: string): Sought {
  const literal = pattern.replace(/\\[a-zA-Z]|\[[^\]]{0,80}\]|\{[\d,]*\}|\(\?[a-z]+/g, " ");
  return { words: (literal.match(/[\p{L}\p{N}_]{2,80}/gu) ?? []).slice(0, MAX_WORDS).join(" ") };
}

/** A suffix says nothing of the subject. */
function wordsOfGlob(glob: string): Sought {
  return wordsOfPattern(glob.replace(/\.(?:\w+|\{[\w,]*\})(?= |$)/g, " "));
}
