// A command is declared once; its parsing and its help both follow from that.
import { parseArgs } from "node:util";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import type { WorkspaceOptions } from "../../operations/workspace.js";
import type { Output } from "./output.js";

export interface Flag {
  help: string;
  /** What the help calls its value. Without one it is a switch. */
  value?: string;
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

export interface Command {
  /** The arguments after the command's name, such as `<question>` or `[paths...]`. */
  arguments: string;
  about: string;
  flags: Record<string, Flag>;
  /** Flags that a user of another tool may try, and what to tell them. */
  refusedFlags?: Record<string, string>;
  examples: string[];
  /** Returns what to print. */
  run(args: Arguments, options: WorkspaceOptions, output: Output): Promise<string | Outcome>;
}

export const JSON_FLAG = { json: { help: "Print JSON" } };

const COMMON_FLAGS: Record<string, Flag> = {
  root: { value: "dir", help: "The project's folder (also --path); by default the nearest project around this folder" },
  backend: { value: "name", help: "sqlite (the default), or memory to write nothing to disk" },
  help: { short: "h", help: "Show this help" },
};

export class Arguments {
  readonly positionals: string[];
  private readonly values: Record<string, unknown>;

  constructor(name: string, command: Command, argv: string[]) {
    const flags = Object.entries({ ...command.flags, ...COMMON_FLAGS, path: COMMON_FLAGS.root as Flag });
    const options = Object.fromEntries(
      flags.map(([flag, { value, short, repeats }]) => [
        flag,
        { type: value ? "string" : "boolean", ...(short && { short }), multiple: repeats ?? false } as const,
      ]),
    );
    const hint = `See \`wikiplane ${name} --help\`.`;
    try {
      ({ values: this.values, positionals: this.positionals } = parseArgs({
        args: withEmptyValues(argv, command.flags),
        options,
        allowPositionals: true,
      }));
    } catch (error) {
      const cause = messageOf(error).split(/\.\s|\n/)[0];
      const refused = Object.entries(command.refusedFlags ?? {}).find(
        ([flag]) => cause === `Unknown option '--${flag}'`,
      );
      if (refused) throw new WikiplaneError("usage", `\`${name}\` does not take --${refused[0]}.`, refused[1]);
      throw new WikiplaneError(
        "usage",
        `${cause}.`,
        `${/^Unknown/.test(cause ?? "") ? "Text that starts with a dash goes after `--`. " : ""}${hint}`,
      );
    }
    const most = command.arguments.includes("...")
      ? Number.POSITIVE_INFINITY
      : (command.arguments.match(/[<[]/g)?.length ?? 0);
    if (this.has("help")) return;
    if (this.positionals.length > most)
      throw new WikiplaneError("usage", `Unexpected argument "${this.positionals[most]}".`, hint);
    if (this.positionals.length === 0 && command.arguments.startsWith("<"))
      throw new WikiplaneError("usage", `Missing ${command.arguments}.`, hint);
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
    return this.all(flag)?.flatMap((value) => value.split(","));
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

function withEmptyValues(argv: string[], flags: Command["flags"]): string[] {
  const end = argv.includes("--") ? argv.indexOf("--") : argv.length;
  return argv.map((word, at) => {
    const pattern = at < end && word.startsWith("--") ? flags[word.slice(2)]?.optionalValue : undefined;
    return pattern && !pattern.test(argv[at + 1] ?? "") ? `${word}=` : word;
  });
}

export function helpOf(name: string, { arguments: subject, about, flags, examples }: Command): string {
  const rows = Object.entries({ ...flags, ...COMMON_FLAGS }).map(
    ([flag, { value, optionalValue, short, help }]): [string, string] => [
      `${short ? `-${short}, ` : ""}--${flag}${optionalValue ? ` [${value}]` : value ? ` <${value}>` : ""}`,
      help,
    ],
  );
  const usage = ["Usage: wikiplane", name, subject, "[options]"].filter(Boolean).join(" ");
  return [
    usage,
    "",
    about,
    "",
    "Options:",
    table(rows),
    "",
    "Examples:",
    ...examples.map((example) => `  wikiplane ${example}`),
  ].join("\n");
}

export function table(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([label]) => label.length));
  return rows.map(([label, text]) => `  ${label.padEnd(width)}  ${text}`).join("\n");
}
