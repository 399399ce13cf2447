// Answers a shell's Tab. The scripts that `completions` prints only ask here, so they never go out of date.
import { COMMON_FLAGS, type Flag, flagNamed, type Usage } from "./command.js";
import { ALIASES, COMMANDS, GROUPS } from "./command-list.js";

/** What the shell should add from the disk. */
type Disk = "files" | "dirs" | "none";
type Offer = [word: string, description: string];

interface Line {
  /** The command's words and its arguments, without the flags. */
  words: string[];
  /** The flag whose value comes next. */
  open?: Flag;
}

/**
 * Takes the word under the cursor after a `:`, since some shells drop an empty argument, and then the words before
 * it. Gives a `Disk` on the first line, and then a word, a tab and a description on each.
 */
export async function complete([marked = ":", ...before]: string[]): Promise<string> {
  const [, flag = "", start = ""] = /^(--[\w-]+=)?(.*)$/s.exec(marked.slice(1)) ?? [];
  const [disk, offers] = await offersAfter(flag ? [...before, flag.slice(0, -1)] : before, start.startsWith("-"));
  const fitting = [...new Map(offers)].filter(([word]) => word.startsWith(start));
  return [disk, ...fitting.map(([word, description]) => `${flag}${word}\t${description}`)].join("\n");
}

async function offersAfter(before: string[], wantsFlag: boolean): Promise<[Disk, Offer[]]> {
  const typed = before[0] === "help" ? before.slice(1) : before;
  const [first = "", second] = readLine(typed, COMMON_FLAGS).words;
  const name = GROUPS.has(first) ? `${first} ${second}` : (ALIASES.get(first) ?? first);
  const command = await COMMANDS.get(name)?.[1]();
  const { words, open } = readLine(typed, { ...command?.flags, ...COMMON_FLAGS });
  if (open) return [diskFor(open.value ?? ""), plain(open.choices)];
  if (!command) return ["none", wantsFlag ? flagOffers({}) : nextWords(summaries(), words)];

  const given = words.slice(name.split(" ").length);
  const subcommands = Object.entries(command.subcommands ?? {});
  const chosen = subcommands.find(([each]) => `${given.join(" ")} `.startsWith(`${each} `))?.[1];
  const usage = chosen ?? command;
  if (wantsFlag && !before.includes("--")) return ["none", flagOffers(usage.flags)];
  if (usage.subcommands)
    return [
      "none",
      nextWords(
        subcommands.map(([each, { about }]) => [each, about]),
        given,
      ),
    ];
  const isFull = given.length > 0 && usage.choices && !usage.arguments.includes("...");
  return [diskFor(usage.arguments), isFull ? [] : plain(usage.choices)];
}

function readLine(typed: string[], flags: Usage["flags"]): Line {
  const line: Line = { words: [] };
  // Bash makes three words of `--flag=value`.
  for (const word of typed.filter((each) => each !== "=")) {
    const isValue = line.open !== undefined;
    const flag = isValue || word.includes("=") ? undefined : flags[flagNamed(word, flags) ?? ""];
    line.open = flag?.value ? flag : undefined;
    if (!isValue && !word.startsWith("-")) line.words.push(word);
  }
  return line;
}

function summaries(): Offer[] {
  return [
    ...[...COMMANDS].map(([name, [summary]]): Offer => [name, summary]),
    // Later, so that a group's word is described as the group and not as its last command.
    ...[...GROUPS].map(([name, { summary }]): Offer => [name, summary]),
  ];
}

function nextWords(commands: Offer[], given: string[]): Offer[] {
  return commands.flatMap(([name, description]): Offer[] => {
    const words = name.split(" ");
    const next = given.every((word, at) => word === words[at]) ? words[given.length] : undefined;
    return next ? [[next, description]] : [];
  });
}

function flagOffers(flags: Usage["flags"]): Offer[] {
  return Object.entries({ ...flags, ...COMMON_FLAGS }).map(([flag, { help }]) => [`--${flag}`, help]);
}

function plain(choices: readonly string[] = []): Offer[] {
  return choices.map((choice) => [choice, ""]);
}

function diskFor(placeholder: string): Disk {
  if (/\b(?:file|paths?|source|target|from)\b|^<?id>?(?: |$)/.test(placeholder)) return "files";
  return /\b(?:dir|folder|store)\b/.test(placeholder) ? "dirs" : "none";
}
