import { messageOf, systemCodeOf, WikiplaneError } from "../../model/errors.js";
import type { WorkspaceOptions } from "../../operations/workspace.js";
import type { Outcome } from "./command.js";
import { readCommandLine } from "./command-line.js";
import { Output } from "./output.js";

async function run(argv: string[], output: Output): Promise<string | Outcome> {
  const line = await readCommandLine(argv);
  if (typeof line === "string") return line;
  const { command, args } = line;
  return command.run(
    args,
    {
      root: args.text("root"),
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
