// A command that is several, chosen by the words after its name.
import { WikiplaneError } from "../../model/errors.js";
import type { WorkspaceOptions } from "../../operations/workspace.js";
import { nearMisses } from "../../text/near-misses.js";
import { type Arguments, type Command, countFault, JSON_FLAG, type Outcome, type Usage } from "./command.js";
import { subcommandOf } from "./subcommand-words.js";

export interface Subcommand {
  /** What follows its words, such as `<run> [gate]`. */
  takes?: string;
  help: string;
  /** Those of the command's flags that apply to it. A flag that no subcommand names applies to all. */
  flags?: string[];
  run(values: string[], args: Arguments, options: WorkspaceOptions): Promise<string | Outcome>;
}

interface Parent extends Pick<Command, "about" | "flags" | "examples"> {
  /** The words, where they have older spellings too. */
  wordsOf?(args: Arguments): string[];
}

/** With no words, the first of them runs. */
export function withSubcommands(name: string, parent: Parent, subcommands: Record<string, Subcommand>): Command {
  const { about, examples, wordsOf = (args) => args.positionals } = parent;
  const flags = { ...parent.flags, ...JSON_FLAG };
  const entries = Object.entries(subcommands);
  const [usual = ""] = Object.keys(subcommands);
  const appliesTo = (subcommand: Subcommand, flag: string): boolean =>
    subcommand.flags?.includes(flag) || !entries.some(([, each]) => each.flags?.includes(flag));

  const usageOf = (words: string, subcommand: Subcommand): Usage => ({
    arguments: subcommand.takes ?? "",
    about: subcommand.help,
    flags: Object.fromEntries(Object.entries(flags).filter(([flag]) => appliesTo(subcommand, flag))),
    examples: examples.filter((example) => `${example} `.startsWith(`${name} ${words} `)),
  });

  const choose = (args: Arguments): [Subcommand, values: string[]] => {
    const written = wordsOf(args);
    const given = written.length > 0 ? written : usual.split(" ");
    const [words, chosen] = subcommandOf(subcommands, given) ?? [];
    if (words === undefined || !chosen) throw unknownWords(name, given, Object.keys(subcommands));
    const values = given.slice(words.split(" ").length);
    const stray = Object.keys(flags).find((flag) => args.has(flag) && !appliesTo(chosen, flag));
    const fault = countFault(chosen.takes ?? "", values) ?? (stray && `\`${name} ${words}\` does not take --${stray}.`);
    if (fault) throw new WikiplaneError("usage", fault, `See \`wikiplane ${name} ${words} --help\`.`);
    return [chosen, values];
  };

  return {
    arguments: "[command] [arguments...]",
    about: `${about} With no command: \`${usual}\`.`,
    flags,
    examples,
    subcommands: Object.fromEntries(entries.map(([words, each]) => [words, usageOf(words, each)])),
    check: choose,
    run(args, options) {
      const [chosen, values] = choose(args);
      return chosen.run(values, args, options);
    },
  };
}

export function requiredFlag(args: Arguments, flag: string): string {
  const value = args.text(flag);
  if (value !== undefined) return value;
  throw new WikiplaneError("usage", `Missing --${flag}.`);
}

function unknownWords(name: string, given: string[], known: string[]): WikiplaneError {
  const near = nearMisses(given[0] ?? "", known.join(" ").split(" "));
  const meant = known.filter((words) => words.split(" ").some((word) => near.includes(word)));
  const inFull = (list: string[]): string => list.map((words) => `${name} ${words}`).join(", ");
  const hint = meant.length > 0 ? `Did you mean: ${inFull(meant)}?` : `Choose from: ${inFull(known)}.`;
  return new WikiplaneError("usage", `There is no command "${name} ${given.join(" ")}".`, hint);
}
