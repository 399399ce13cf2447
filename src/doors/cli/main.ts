import { messageOf, systemCodeOf, WikiplaneError } from "../../model/errors.js";
import type { WorkspaceOptions } from "../../operations/workspace.js";
import { Arguments, type Command, helpOf, table } from "./command.js";
import { Output } from "./output.js";

const symbols = (): Promise<typeof import("./commands/symbols.js")> => import("./commands/symbols.js");
const notes = (): Promise<typeof import("./commands/notes.js")> => import("./commands/notes.js");

/** Each command's code is loaded only when it runs. */
const COMMANDS: Record<string, [summary: string, load: () => Promise<Command>]> = {
  query: [
    "Find the files and lines that answer a question",
    async () => (await import("./commands/query.js")).queryCommand,
  ],
  page: [
    "Read a file, a folder, a symbol or some lines",
    async () => (await import("./commands/pages.js")).pageCommand,
  ],
  context: [
    "Gather the passages needed to start a task, within a budget",
    async () => (await import("./commands/context.js")).contextCommand,
  ],
  related: ["List a page's neighbours in the graph", async () => (await import("./commands/pages.js")).relatedCommand],
  "symbols lookup": ["Find a definition by name", async () => (await symbols()).lookupCommand],
  "symbols outline": ["List a file's symbols", async () => (await symbols()).outlineCommand],
  "symbols blast": ["Show what breaks if a symbol changes", async () => (await symbols()).blastCommand],
  "symbols refs": ["List every direct reference to a symbol", async () => (await symbols()).refsCommand],
  impact: [
    "Show what a diff affects, and the tests to run",
    async () => (await import("./commands/impact.js")).impactCommand,
  ],
  build: [
    "Build or update the index (reads do this by themselves)",
    async () => (await import("./commands/indexing.js")).buildCommand,
  ],
  upsert: [
    "Update the index from a hook or script",
    async () => (await import("./commands/indexing.js")).upsertCommand,
  ],
  status: [
    "Show what is indexed and what was skipped",
    async () => (await import("./commands/indexing.js")).statusCommand,
  ],
  compile: [
    "Turn a spec or a folder of Markdown into reference pages",
    async () => (await import("./commands/compile.js")).compileCommand,
  ],
  remember: ["Keep a decision or a lesson as a note", async () => (await notes()).rememberCommand],
  note: ["Attach a note to a symbol or a page", async () => (await notes()).noteCommand],
  link: ["Assert an edge between two pages", async () => (await notes()).linkCommand],
  memories: ["List the notes", async () => (await notes()).memoriesCommand],
  review: [
    "List, show and decide what agents have proposed",
    async () => (await import("./commands/review.js")).reviewCommand,
  ],
  serve: ["Serve agents over MCP on stdio (also: mcp)", async () => (await import("./commands/serve.js")).serveCommand],
};

const EXAMPLES = [
  'query "where is the ingest pipeline implemented?"',
  "page src/app.ts:40-90",
  "symbols blast Router.add",
  "impact main...HEAD --tests-only",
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
  const words = moved[0] === "symbols" ? 2 : 1;
  return [...moved.slice(0, words), ...argv.slice(0, length), ...moved.slice(words)];
}

async function run(given: string[], output: Output): Promise<string> {
  const [first = "--help", ...rest] = commandFirst(given);
  if (first === "--version" || first === "-V" || first === "-v") return WIKIPLANE_VERSION;
  if (first === "--help" || first === "-h") return overview("");
  if (first === "symbols" && (rest[0] === "--help" || rest[0] === "-h")) return overview("symbols");
  const name = first === "symbols" ? `symbols ${rest.shift() ?? ""}` : first === "mcp" ? "serve" : first;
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
  return command.run(args, {
    root: args.text("root") ?? args.text("path"),
    backend: args.text("backend")?.toLowerCase() as WorkspaceOptions["backend"],
    onNotice: (message) => output.notice(`wikiplane: ${message}`),
    onProgress: args.has("quiet") ? undefined : (progress) => output.progress(progress),
  });
}

/** Runs a command line, and returns the exit code. */
export async function main(argv: string[]): Promise<number> {
  const output = new Output();
  try {
    output.result(await run(argv, output));
    return 0;
  } catch (error) {
    const isExpected = error instanceof WikiplaneError || systemCodeOf(error)?.match(/^E[A-Z]+$/);
    output.notice(
      `wikiplane: ${isExpected || !(error instanceof Error) ? messageOf(error) : `internal error: ${error.stack}`}`,
    );
    return error instanceof WikiplaneError && error.code === "usage" ? 2 : 1;
  }
}
