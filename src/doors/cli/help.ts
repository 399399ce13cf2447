// What `--help` prints, and what a word that is no command is told.
import { WikiplaneError } from "../../model/errors.js";
import { nearMisses } from "../../text/near-misses.js";
import { COMMON_FLAGS, type Flag, type Usage } from "./command.js";
import { ALIASES, COMMANDS, GROUPS, SECTIONS } from "./command-list.js";
import { subcommandOf } from "./subcommand-words.js";

const WIDTH = 100;
const EXAMPLES = [
  'query "where is the ingest pipeline implemented?"',
  "page src/app.ts:40-90",
  "symbols blast Router.add",
  "impact main...HEAD --tests-only",
  "claude install",
];
/** Words that people try, and those of the tools that we replace. */
const MEANT: Record<string, string[]> = {
  query: ["search", "find", "grep"],
  page: ["read", "show", "cat", "get"],
  build: ["index", "reindex", "update", "sync"],
  ui: ["view", "web", "open", "chat"],
  compile: ["refresh"],
  "compile --watch": ["watch"],
  status: ["next", "stats", "info", "manifest"],
  init: ["setup"],
  ingest: ["quickstart"],
  "symbols refs": ["callers", "references"],
  "ns list": ["namespace", "namespaces"],
  "--version": ["version"],
};

type Row = [label: string, text: string];

export function overview(): string {
  const width = Math.max(...[...COMMANDS.keys()].map((name) => name.length));
  const sections = Object.entries(SECTIONS).map(([title, commands]) => {
    const rows = Object.entries(commands).map(([name, [summary]]): Row => [name, summary + aliasNote(name)]);
    return `${title}:\n${columns(rows, width)}`;
  });
  return paragraphs(
    "Usage: wikiplane <command> [options]",
    "Answers questions about a project from an index that is always current.",
    ...sections,
    examplesOf(EXAMPLES),
    "`wikiplane <command> --help` shows a command's options.",
  );
}

export async function groupHelp(group: string): Promise<string> {
  return commandHelp(group, await groupUsage(group), []);
}

/** A group, in the shape of a command that has subcommands. */
export async function groupUsage(group: string): Promise<Usage> {
  const subcommands: Record<string, Usage> = {};
  for (const [name, [summary, load]] of COMMANDS)
    if (name.startsWith(`${group} `)) subcommands[name.slice(group.length + 1)] = { ...(await load()), about: summary };
  const { summary, usual } = GROUPS.get(group) ?? {};
  return {
    arguments: usual ? "[command]" : "<command>",
    about: `${summary}.${usual ? ` With no command: \`${usual}\`.` : ""}`,
    flags: {},
    examples: Object.values(subcommands).flatMap(({ examples }) => examples.slice(0, 1)),
    subcommands,
  };
}

/** `words` may name one of its subcommands. */
export function commandHelp(name: string, command: Usage, words: string[]): string {
  const [chosen, subcommand] = subcommandOf(command.subcommands ?? {}, words) ?? [];
  if (chosen && subcommand)
    return commandHelp(`${name} ${chosen}`, { ...subcommand, about: `${subcommand.about}.` }, []);
  const { about, flags, examples, subcommands } = command;
  const commands = Object.entries(subcommands ?? {}).map(([each, usage]): Row => [synopsis(each, usage), usage.about]);
  const options = Object.entries({ ...flags, ...COMMON_FLAGS }).map(([flag, rule]) => flagRow(flag, rule));
  return paragraphs(
    `Usage: wikiplane ${synopsis(name, command)} [options]`,
    about
      .split("\n")
      .flatMap((line) => wrapped(line, WIDTH))
      .join("\n"),
    subcommands && `Commands:\n${columns(commands)}`,
    `Options:\n${columns(options)}`,
    examplesOf(examples),
    subcommands && `\`wikiplane ${name} <command> --help\` shows a command's own options.`,
  );
}

export function synopsis(name: string, usage: Usage): string {
  return `${name} ${usage.subcommands ? usage.arguments.split(" ")[0] : usage.arguments}`.trim();
}

export function flagRow(flag: string, { value, optionalValue, short, alias, repeats, help }: Flag): Row {
  const taken = optionalValue ? ` [${value}]` : value ? ` <${value}>` : "";
  const notes = [repeats && "May be repeated", alias && `Also --${alias}`].filter(Boolean);
  return [`${short ? `-${short}, ` : ""}--${flag}${taken}`, [help, ...notes].join(". ")];
}

export function aliasNote(name: string): string {
  return [...ALIASES].flatMap(([alias, meant]) => (meant === name ? ` (also: ${alias})` : [])).join("");
}

export function unknownCommand(name: string): WikiplaneError {
  const [first = "", second] = name.split(" ");
  const names = [...COMMANDS.keys()];
  const inGroup = GROUPS.has(first) ? names.filter((known) => known.startsWith(`${first} `)) : [];
  if (inGroup.length > 0 && second === undefined)
    return new WikiplaneError("usage", "Missing <command>.", `Choose from: ${inGroup.join(", ")}.`);
  if (first.startsWith("-"))
    return new WikiplaneError("usage", `Missing a command before ${first}.`, "See `wikiplane --help`.");
  const near = inGroup.length > 0 ? withWordNear(second ?? "", inGroup) : commandsNear(first, names);
  const otherwise =
    inGroup.length > 0
      ? `Choose from: ${inGroup.join(", ")}.`
      : second === undefined
        ? "See `wikiplane --help`."
        : 'To search, run `wikiplane query "…"`.';
  const isQuestion = inGroup.length === 0 && second !== undefined;
  const hint = near.length > 0 && !isQuestion ? `Did you mean: ${near.join(", ")}?` : otherwise;
  return new WikiplaneError("usage", `There is no command "${name}".`, hint);
}

function commandsNear(word: string, names: string[]): string[] {
  const meant = Object.keys(MEANT).filter((name) => MEANT[name]?.includes(word.toLowerCase()));
  return meant.length > 0 ? meant : withWordNear(word, names);
}

function withWordNear(word: string, names: string[]): string[] {
  const near = nearMisses(word, [...new Set(names.flatMap((name) => name.split(" ")))]);
  return names.filter((name) => name.split(" ").some((each) => near.includes(each)));
}

function examplesOf(examples: string[]): string | undefined {
  return examples.length > 0 ? ["Examples:", ...examples.map((each) => `  wikiplane ${each}`)].join("\n") : undefined;
}

function paragraphs(...texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join("\n\n");
}

function columns(rows: Row[], width = Math.max(...rows.map(([label]) => label.length))): string {
  const indent = " ".repeat(width + 4);
  return rows
    .map(([label, text]) => `  ${label.padEnd(width)}  ${wrapped(text, WIDTH - indent.length).join(`\n${indent}`)}`)
    .join("\n");
}

function wrapped(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, "g")) ?? [""];
}
