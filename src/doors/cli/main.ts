import { messageOf, systemCodeOf, WikiplaneError } from "../../model/errors.js";
import type { WorkspaceOptions } from "../../operations/workspace.js";
import { Arguments, helpOf, type Outcome, table } from "./command.js";
import { ALIASES, COMMANDS, GROUPS } from "./command-list.js";
import { Output } from "./output.js";

const EXAMPLES = [
  'query "where is the ingest pipeline implemented?"',
  "page src/app.ts:40-90",
  "symbols blast Router.add",
  "impact main...HEAD --tests-only",
  "claude install",
];

function overview(prefix: string): string {
  const rows = Object.entries(COMMANDS).flatMap(([name, [summary]]): [string, string][] =>
    name.startsWith(prefix) ? [[name, summary]] : [],
  );
  return [
    "Usage: wikiplane <command> [options]",
    "\nAnswers questions about a project from an index that is always current.\n\nCommands:",
    table(rows),
    "\nExamples:",
    ...EXAMPLES.filter((example) => example.startsWith(prefix)).map((example) => `  wikiplane ${example}`),
    "\n`wikiplane <command> --help` shows a command's options.",
  ].join("\n");
}

/** `--root` and its like may also stand before the command. */
function commandFirst(argv: string[]): string[] {
  const [flag = "", ...rest] = argv;
  if (flag === "help") return [...rest, "--help"];
  const length = /^--(?:root|path|backend)$/.test(flag) ? 2 : /^--(?:root|path|backend)=/.test(flag) ? 1 : 0;
  if (length === 0 || argv.length <= length) return argv;
  const moved = commandFirst(argv.slice(length));
  const words = GROUPS.includes(moved[0] ?? "") ? 2 : 1;
  return [...moved.slice(0, words), ...argv.slice(0, length), ...moved.slice(words)];
}

async function run(given: string[], output: Output): Promise<string | Outcome> {
  const [first = "--help", ...rest] = commandFirst(given);
  if (first === "--version" || first === "-V" || first === "-v") return WIKIPLANE_VERSION;
  if (first === "--help" || first === "-h") return overview("");
  if (GROUPS.includes(first) && (rest[0] === "--help" || rest[0] === "-h")) return overview(first);
  const name = GROUPS.includes(first) ? `${first} ${rest.shift() ?? ""}` : (ALIASES.get(first) ?? first);
  const entry = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!entry) {
    const similar = Object.keys(COMMANDS).filter((known) =>
      known.split(" ").some((word) => word.slice(0, 3) === first.slice(0, 3)),
    );
    throw new WikiplaneError(
      "usage",
      `There is no command "${name.trim()}".`,
      similar.length > 0 ? `Did you mean: ${similar.join(", ")}?` : "See `wikiplane --help`.",
    );
  }
  const command = await entry[1]();
  const args = new Arguments(name, command, rest);
  if (args.has("help")) return helpOf(name, command);
  return command.run(
    args,
    {
      root: args.text("root") ?? args.text("path"),
      backend: args.text("backend")?.toLowerCase() as WorkspaceOptions["backend"],
      namespace: args.text("ns"),
      onNotice: (message) => output.notice(`wikiplane: ${message}`),
      onProgress: args.has("quiet") ? undefined : (progress) => output.progress(progress),
    },
    output,
  );
}

/** Runs a command line, and returns the exit code. */
export async function main(argv: string[]): Promise<number> {
  const output = new Output();
  try {
    const result = await run(argv, output);
    const { text, hasFailed } = typeof result === "string" ? { text: result, hasFailed: false } : result;
    output.result(text);
    return hasFailed ? 1 : 0;
  } catch (error) {
    const isExpected = error instanceof WikiplaneError || systemCodeOf(error)?.match(/^E[A-Z]+$/);
    output.notice(
      `wikiplane: ${isExpected || !(error instanceof Error) ? messageOf(error) : `internal error: ${error.stack}`}`,
    );
    return error instanceof WikiplaneError && error.code === "usage" ? 2 : 1;
  }
}
