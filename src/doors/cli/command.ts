// A command is declared once; its parsing, help, completions and reference page all follow from that.
import { parseArgs } from "node:util";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import type { WorkspaceOptions } from "../../operations/workspace.js";
import { nearMisses } from "../../text/near-misses.js";
import type { Output } from "./output.js";

export interface Flag {
  help: string;
  /** What the help calls its value. Without one it is a switch. A shell completes a `file`, `dir` or `path`. */
  value?: string;
  /** Values for a shell to offer. The operation is what checks them. */
  choices?: readonly string[];
  /** Another spelling, which a sister command or a tool that we replace uses. */
  alias?: string;
  /** The flag may stand alone, with an empty value. The next word is its value only if it matches this. */
  optionalValue?: RegExp;
  short?: string;
  repeats?: boolean;
}

/** What to print, from a command that may exit 1 after it. */
export interface Outcome {
  text: string;
  hasFailed: boolean;
}

export interface Usage {
  /** The arguments after the command's name, such as `<question>` or `[paths...]`. */
  arguments: string;
  /** Arguments for a shell to offer. */
  choices?: readonly string[];
  about: string;
  flags: Record<string, Flag>;
  examples: string[];
  /** By the words that choose each. */
  subcommands?: Record<string, Usage>;
}

export interface Command extends Usage {
  /** Flags that a user of another tool may try, and what to tell them. */
  refusedFlags?: Record<string, string>;
  /** Refuses bad usage that the parser cannot see, before anything runs. */
  check?(args: Arguments): void;
  /** Returns what to print. */
  run(args: Arguments, options: WorkspaceOptions, output: Output): Promise<string | Outcome>;
}

export const JSON_FLAG = { json: { help: "Print JSON" } };

export const QUIET_FLAG = { quiet: { short: "q", help: "Print only errors" } };

export const COMMON_FLAGS: Record<string, Flag> = {
  root: { value: "dir", alias: "path", help: "The project's folder; by default the nearest around this one" },
  backend: { value: "name", choices: ["sqlite", "memory"], help: "sqlite (the default), or memory to write no index" },
  help: { short: "h", help: "Show this help" },
};

export class Arguments {
  readonly positionals: string[];
  private readonly values: Record<string, unknown>;

  constructor(name: string, command: Command, argv: string[]) {
    const flags = { ...command.flags, ...COMMON_FLAGS };
    const options = Object.fromEntries(
      Object.entries(flags).map(([flag, { value, short, repeats }]) => [
        flag,
        { type: value ? "string" : "boolean", ...(short && { short }), multiple: repeats ?? false } as const,
      ]),
    );
    const hint = `See \`wikiplane ${name} --help\`.`;
    try {
      ({ values: this.values, positionals: this.positionals } = parseArgs({
        args: inUsualSpelling(argv, flags),
        options,
        allowPositionals: true,
      }));
    } catch (error) {
      const [cause = ""] = messageOf(error).split(/\.\s|\n/);
      const [, unknown] = /^Unknown option '(.*)'$/.exec(cause) ?? [];
      if (unknown === undefined) throw new WikiplaneError("usage", `${cause}.`, hint);
      const refusal = Object.entries(command.refusedFlags ?? {}).find(([flag]) => unknown === `--${flag}`);
      if (refusal) throw new WikiplaneError("usage", `\`${name}\` does not take ${unknown}.`, refusal[1]);
      const ofText = command.arguments ? "Text that starts with a dash goes after `--`. " : "";
      throw new WikiplaneError("usage", `${cause}.`, (suggestionFor(unknown, argv, flags) ?? ofText) + hint);
    }
    if (this.has("help")) return;
    const fault = countFault(command.arguments, this.positionals);
    if (fault) throw new WikiplaneError("usage", fault, hint);
    command.check?.(this);
  }

  /** The positional arguments as one text. */
  get subject(): string {
    return this.positionals.join(" ");
  }

  has(flag: string): boolean {
    return this.values[flag] !== undefined;
  }

  text(flag: string): string | undefined {
    return this.values[flag] as string | undefined;
  }

  /** A repeated flag's values, as they were written. */
  all(flag: string): string[] | undefined {
    return this.values[flag] as string[] | undefined;
  }

  /** A repeated flag's values, each of which may be a comma list. */
  list(flag: string): string[] | undefined {
    return this.all(flag)?.flatMap((value) => value.split(",").map((item) => item.trim()));
  }

  number(flag: string): number | undefined {
    const text = this.text(flag);
    return text === undefined ? undefined : /^\d+$/.test(text) ? Number(text) : Number.NaN;
  }

  /** The result as JSON if that was asked for, else as `render` writes it. */
  present<Result>(result: Result, render: (result: Result) => string): string {
    return this.has("json") ? JSON.stringify(result, null, 2) : render(result);
  }
}

/** The name of the flag that a word such as `--path=x` or `-n` stands for. */
export function flagNamed(word: string, flags: Usage["flags"]): string | undefined {
  const [written] = word.split("=", 1);
  return Object.entries(flags).find(
    ([flag, { alias, short }]) =>
      written === `--${flag}` || (alias && written === `--${alias}`) || (short && written === `-${short}`),
  )?.[0];
}

/** What is wrong with the number of arguments, if anything. Only the first is checked for being there. */
export function countFault(wanted: string, given: string[]): string | undefined {
  const most = wanted.includes("...") ? Number.POSITIVE_INFINITY : (wanted.match(/[<[]/g)?.length ?? 0);
  if (given.length > most) return `Unexpected argument "${given[most]}".`;
  return given.length === 0 && wanted.startsWith("<") ? `Missing ${wanted}.` : undefined;
}

/** Replaces aliases, and gives an empty value to a flag that may stand alone and does. */
function inUsualSpelling(argv: string[], flags: Usage["flags"]): string[] {
  const end = argv.includes("--") ? argv.indexOf("--") : argv.length;
  return argv.map((word, at) => {
    const flag = at < end && word.startsWith("--") ? flagNamed(word, flags) : undefined;
    if (flag === undefined) return word;
    if (word.includes("=")) return `--${flag}${word.slice(word.indexOf("="))}`;
    return flags[flag]?.optionalValue?.test(argv[at + 1] ?? "") === false ? `--${flag}=` : `--${flag}`;
  });
}

function suggestionFor(unknown: string, argv: string[], flags: Usage["flags"]): string | undefined {
  // The parser reads `-json` as `-j -s -o -n`.
  const written = argv.find((word) => word.startsWith(unknown)) ?? unknown;
  const names = Object.entries(flags).flatMap(([flag, { alias }]) => (alias ? [flag, alias] : [flag]));
  const near = nearMisses(written.replace(/^-+|=.*/gs, ""), names).map((flag) => `--${flag}`);
  return near.length > 0 ? `Did you mean: ${near.join(", ")}? ` : undefined;
}

export function table(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([label]) => label.length));
  return rows.map(([label, text]) => `  ${label.padEnd(width)}  ${text}`).join("\n");
}
