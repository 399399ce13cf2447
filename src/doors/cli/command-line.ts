// From the words that were typed to a command and its arguments. Nothing runs here.
import { Arguments, COMMON_FLAGS, type Command, flagNamed } from "./command.js";
import { ALIASES, COMMANDS, GROUPS } from "./command-list.js";

const help = (): Promise<typeof import("./help.js")> => import("./help.js");
const isHelp = (word: string | undefined): boolean => word === "--help" || word === "-h";

/** A line that asks only for help, the version or completions gives the text to print. */
export async function readCommandLine(argv: string[]): Promise<string | { command: Command; args: Arguments }> {
  if (argv[0] === "__complete") return (await import("./complete.js")).complete(argv.slice(1));
  const [first = "--help", ...rest] = commandFirst(argv);
  if (first === "--version" || first === "-V" || first === "-v") return WIKIPLANE_VERSION;
  if (isHelp(first)) return (await help()).overview();
  const group = GROUPS.get(first);
  const second = group && rest[0]?.startsWith("-") === false ? rest.shift() : undefined;
  if (group && second === undefined && rest.some(isHelp)) return (await help()).groupHelp(first);
  const name = group ? `${first} ${second ?? group.usual ?? ""}`.trim() : (ALIASES.get(first) ?? first);
  const entry = COMMANDS.get(name);
  if (!entry) throw (await help()).unknownCommand(name);
  const command = await entry[1]();
  const args = new Arguments(name, command, rest);
  return args.has("help") ? (await help()).commandHelp(name, command, args.positionals) : { command, args };
}

/** `--root` and its like may also stand before the command, or between its two words. */
function commandFirst(argv: string[]): string[] {
  const [word = "", ...rest] = argv;
  if (word === "help") return commandFirst([...rest, "--help"]);
  if (GROUPS.has(word)) return [word, ...(rest[0]?.startsWith("-") ? commandFirst(rest) : rest)];
  const length = movableLength(word);
  if (length === 0 || argv.length <= length) return argv;
  const moved = commandFirst(argv.slice(length));
  // No command follows, as in `ns --json --root x`.
  if (movableLength(moved[0] ?? "") > 0) return argv;
  const words = GROUPS.has(moved[0] ?? "") && !moved[1]?.startsWith("-") ? 2 : 1;
  return [...moved.slice(0, words), ...argv.slice(0, length), ...moved.slice(words)];
}

/** How many words a flag that may stand before the command takes up; 0 for any other word. */
function movableLength(word: string): number {
  const takesValue = COMMON_FLAGS[flagNamed(word, COMMON_FLAGS) ?? ""]?.value !== undefined;
  return takesValue && !word.includes("=") ? 2 : takesValue || word === "--json" ? 1 : 0;
}
