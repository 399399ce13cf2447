/** The subcommand whose words the arguments start with. */
export function subcommandOf<Subcommand>(
  subcommands: Record<string, Subcommand>,
  positionals: string[],
): [words: string, subcommand: Subcommand] | undefined {
  return Object.entries(subcommands).find(([words]) => words.split(" ").every((word, at) => word === positionals[at]));
}
