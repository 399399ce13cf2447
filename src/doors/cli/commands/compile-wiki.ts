// `compile` with a model. It is loaded apart, so that `compile <source>` does not pay for it.

import type { WikiCompileResult } from "../../../model/compile.js";
import { messageOf, WikiplaneError } from "../../../model/errors.js";
import { compileWiki, MAX_INSTRUCTIONS_KIB } from "../../../operations/wiki/compile.js";
import { watchAndCompile } from "../../../operations/wiki/watch.js";
import type { WorkspaceOptions } from "../../../operations/workspace.js";
import { readSmallText } from "../../../project/small-text.js";
import { plural } from "../../../text/lines.js";
import { renderCompile } from "../../text/compile.js";
import type { Arguments, Outcome } from "../command.js";
import { Output } from "../output.js";
import { progressOf, tellFirst } from "./long-runs.js";
import { withWorkspace } from "./with-workspace.js";

const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

export async function runWithModel(args: Arguments, options: WorkspaceOptions): Promise<Outcome> {
  const stop = new AbortController();
  const onSignal = (): void =>
    stop.abort(
      new WikiplaneError("provider", "The compile was stopped.", "Its answers are saved: run it again to go on."),
    );
  const from = args.all("from")?.concat(args.positionals);
  const input = {
    from,
    review: args.has("review"),
    lang: args.text("lang"),
    instructions: instructionsIn(args.text("instructions")),
    sourcesSection: args.has("no-sources-section") ? false : undefined,
    forgetStyle: args.has("forget-style"),
    concurrency: args.number("concurrency"),
    provider: args.text("provider"),
    model: args.text("model"),
    dryRun: args.has("dry-run"),
    signal: stop.signal,
    onProgress: progressOf(
      options,
      ({ phase, done, total }) => `Still ${phase}: ${done} of ${plural(total, "call")} so far.`,
    ),
  };
  const present = (result: WikiCompileResult): string => {
    tellFirst(options, "error", result.errors);
    return args.present(result, () => (args.has("quiet") ? "" : renderCompile(result, from ? "file" : "source")));
  };

  for (const signal of STOP_SIGNALS) process.once(signal, onSignal);
  try {
    if (!args.has("watch")) {
      const result = await withWorkspace(options, compileWiki, input);
      return { text: present(result), hasFailed: result.errors.length > 0 };
    }
    const output = new Output();
    const onResult = (result: WikiCompileResult): void => {
      const text = present(result);
      // The notice goes first, since it clears the progress bar.
      if (!args.has("quiet")) options.onNotice?.("Watching for changes; Ctrl-C stops.");
      output.result(args.has("json") ? JSON.stringify(result) : text);
    };
    await withWorkspace({ ...options, watch: from !== undefined }, watchAndCompile, { ...input, onResult });
    return { text: "", hasFailed: false };
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
  }
}

function instructionsIn(path: string | undefined): string | undefined {
  if (path === undefined) return undefined;
  const refusal = (cause: string): WikiplaneError =>
    new WikiplaneError(
      "bad-source",
      `The instructions in ${path} cannot be used: ${cause}.`,
      `Give a text file of at most ${MAX_INSTRUCTIONS_KIB} KiB.`,
    );
  let text: string | undefined;
  try {
    // UTF-16 takes twice the room. The exact limit is checked on the text.
    text = readSmallText(path, 2 * 1024 * MAX_INSTRUCTIONS_KIB + 2);
  } catch (error) {
    throw refusal(messageOf(error));
  }

  if (text === undefined) throw refusal("it is too large, or not a text file");
  return text;
}
