import { COMMON_FLAGS } from "../../src/doors/cli/command.ts";
import { SECTIONS } from "../../src/doors/cli/command-list.ts";
import { aliasNote, flagRow, synopsis } from "../../src/doors/cli/help.ts";
import { code, page, prose, table } from "./markdown.mjs";

export async function commandsPage() {
  const link = (name) => `[${code(name)}](#${name.replaceAll(" ", "-")})`;
  const sections = Object.entries(SECTIONS);
  const blocks = [];
  for (const [title, commands] of sections) {
    blocks.push(`## ${title} commands`);
    for (const [name, [, load]] of Object.entries(commands)) blocks.push(describe(name, await load()));
  }
  return page(
    "Command line",
    "This is what `--help` prints. [Commands](../commands.md) has ids, output and exit codes.",
    table(
      ["Group", "Commands"],
      sections.map(([title, commands]) => [title, Object.keys(commands).map(link).join(", ")]),
    ),
    ["Every command takes these:", flagsOf(COMMON_FLAGS)],
    blocks,
  );
}

function describe(name, command) {
  const subcommands = Object.entries(command.subcommands ?? {});
  return [
    `### ${name}`,
    `${code(`wikiplane ${synopsis(name, command)}`)}${aliasNote(name)}`,
    prose(command.about),
    table(
      ["Command", "Does"],
      subcommands.map(([words, usage]) => [code(synopsis(words, usage)), prose(usage.about)]),
    ),
    flagsOf(command.flags),
    ["```sh", ...command.examples.map((example) => `wikiplane ${example}`), "```"].join("\n"),
  ];
}

function flagsOf(flags) {
  const rows = Object.entries(flags).map(([flag, rule]) => flagRow(flag, rule));
  return table(
    ["Option", "Meaning"],
    rows.map(([label, help]) => [code(label), prose(help)]),
  );
}
