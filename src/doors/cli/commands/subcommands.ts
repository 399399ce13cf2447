// A command that is several, chosen by the words after its name.
import { WikiplaneError } from "../../../model/errors.js";
import type { WorkspaceOptions } from "../../../operations/workspace.js";
import { type Arguments, type Command, type Flag, JSON_FLAG, type Outcome, table } from "../command.js";

export interface Subcommand {
  /** What follows its words, such as `<run> [gate]`. */
  takes?: string;
  help: string;
  /** Those of the command's flags that apply to it. */
  flags?: string[];
  run(values: string[], args: Arguments, options: WorkspaceOptions): Promise<string | Outcome>;
}

/** With no words, the first of them runs. */
export function withSubcommands(
  name: string,
  { about, flags, examples }: Pick<Command, "about" | "examples"> & { flags: Record<string, Flag> },
  subcommands: Record<string, Subcommand>,
): Command {
  const entries = Object.entries(subcommands);
  const usageOf = (words: string, { takes = "" }: Subcommand): string => `${words} ${takes}`.trim();
  return {
    arguments: "[command] [arguments...]",
    about: `${about}\n\nCommands:\n${table(entries.map(([words, each]) => [usageOf(words, each), each.help]))}`,
    flags: { ...flags, ...JSON_FLAG },
    examples,
    async run(args, options) {
      const [words, chosen] =
        entries.find(([each]) => args.subject === "" || `${args.subject} `.startsWith(`${each} `)) ?? [];
      if (words === undefined || !chosen) {
        const hint = `Choose from: ${Object.keys(subcommands).join(", ")}.`;
        throw new WikiplaneError("usage", `There is no command "${name} ${args.subject}".`, hint);
      }
      const values = args.positionals.slice(words.split(" ").length);
      const wanted = chosen.takes?.split(" ") ?? [];
      const stray = Object.keys(flags).find((flag) => args.has(flag) && !chosen.flags?.includes(flag));
      const fault =
        (wanted[values.length]?.startsWith("<") && `Missing ${wanted[values.length]}.`) ||
        (values.length > wanted.length && `Unexpected argument "${values[wanted.length]}".`) ||
        (stray && `\`${name} ${words}\` does not take --${stray}.`);
      if (fault) throw new WikiplaneError("usage", fault, `Use \`wikiplane ${name} ${usageOf(words, chosen)}\`.`);
      return chosen.run(values, args, options);
    },
  };
}

export function requiredFlag(args: Arguments, flag: string): string {
  const value = args.text(flag);
  if (value !== undefined) return value;
  throw new WikiplaneError("usage", `Missing --${flag}.`);
}
