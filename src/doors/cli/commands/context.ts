import { WikiplaneError } from "../../../model/errors.js";
import { context } from "../../../operations/federated-context.js";
import { oneOf } from "../../../operations/input.js";
import { renderContext } from "../../text/context.js";
import { type Command, JSON_FLAG } from "../command.js";
import { NS_FLAG } from "./namespace-flags.js";
import { urlFlag } from "./url-flag.js";
import { withWorkspace } from "./with-workspace.js";

const FORMATS = ["text", "markdown", "json"];
const SERVER_FLAGS = ["url", "limit"];
const SHARED_FLAGS = ["format", "json"];

export const contextCommand: Command = {
  arguments: "<task...>",
  about: "Gather the passages, neighbours and warnings needed to start a task, within a budget. No model is used.",
  flags: {
    budget: { value: "tokens", help: "The most tokens to print, as text or JSON (8000)" },
    depth: { value: "steps", help: "How far away neighbours may lie, from 0 to 2 (1)" },
    "no-neighbors": { help: "The same as --depth 0" },
    "top-pages": { value: "count", help: "The most pages, up to 20 (5)" },
    "top-chunks": { value: "count", help: "The most passages in all, up to 50 (8)" },
    "include-sources": { help: "Allow the raw text of ingested sources, and quote the lines that pages cite" },
    "omit-root": { help: "Leave out the project's path" },
    format: { value: "name", choices: FORMATS, help: "text (the default; also called markdown) or json" },
    ...NS_FLAG,
    ...urlFlag("Ask a running context server instead of this project"),
    limit: { short: "n", value: "count", help: "With --url: the most hits, up to 30 (6)" },
    ...JSON_FLAG,
  },
  examples: [
    'context "add a retry to the upload client"',
    'context "rotate session keys" --budget 3000 --json',
    'context --url http://127.0.0.1:8765 "how do we roll back?"',
  ],
  async run(args, options) {
    const format = oneOf("format", args.text("format"), FORMATS);
    const isJson = args.has("json") || format === "json";
    const isServed = args.has("url");
    const misplaced = Object.keys(contextCommand.flags).find(
      (flag) => args.has(flag) && !SHARED_FLAGS.includes(flag) && SERVER_FLAGS.includes(flag) !== isServed,
    );
    if (misplaced) {
      const hint = isServed ? "Use --limit." : "For this project, use --top-pages or --budget.";
      throw new WikiplaneError("usage", `--${misplaced} ${isServed ? "does not go with" : "needs"} --url.`, hint);
    }
    if (isServed) return (await import("./served-context.js")).printServedContext(args, isJson);
    const numberOf = (flag: string): number | undefined =>
      args.has(flag) ? Number(args.text(flag) || "?") : undefined;
    if (args.has("no-neighbors") && (numberOf("depth") ?? 0) !== 0)
      options.onNotice?.("--depth is ignored, because --no-neighbors makes it 0. Give only one of them.");
    const pack = await withWorkspace(options, context, {
      prompt: args.subject,
      budget: numberOf("budget"),
      depth: args.has("no-neighbors") ? 0 : numberOf("depth"),
      topPages: numberOf("top-pages"),
      topChunks: numberOf("top-chunks"),
      includeSources: args.has("include-sources"),
      omitRoot: args.has("omit-root"),
    });
    // Indentation would take the JSON over its budget.
    return isJson ? JSON.stringify(pack) : renderContext(pack);
  },
};
