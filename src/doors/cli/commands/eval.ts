import { WikiplaneError } from "../../../model/errors.js";
import { evalHistory, forgetJudgements, judgements, runEval } from "../../../operations/checks/eval.js";
import { oneOf } from "../../../operations/input.js";
import { plural } from "../../../text/lines.js";
import { renderCache, renderEval, renderHistory, renderJudgements } from "../../text/eval.js";
import type { Arguments } from "../command.js";
import { withSubcommands } from "../subcommands.js";
import { MODEL_FLAGS } from "./model-flags.js";
import { withWorkspace } from "./with-workspace.js";

export const evalCommand = withSubcommands(
  "eval",
  {
    about: "Score the compiled wiki's health, citations and links.",
    flags: {
      suite: {
        value: "name",
        choices: ["fast", "full"],
        help: "fast (the default), or full to have a model judge a sample of the citations",
      },
      sample: { value: "count", help: "How many citations to judge, at most 100 (20)" },
      ...MODEL_FLAGS,
      "no-record": { help: "Leave the history as it is" },
      limit: { short: "n", value: "count", alias: "n", help: "With history (10) or judgements: the most to list" },
      score: { value: "0-2", help: "With judgements: only those of this score" },
      page: { value: "slug", help: "With judgements: only those of this page" },
      format: { value: "name", choices: ["text", "json"], alias: "out", help: "text (the default) or json" },
    },
    examples: [
      "eval",
      "eval --suite full --sample 40",
      "eval history --limit 5",
      "eval judgements --score 0",
      "eval cache clear",
    ],
    wordsOf: (args) => (args.subject === "cache" ? ["cache", "show"] : args.positionals),
  },
  {
    run: {
      help: "Score it and record the report; exits 1 for a figure past its limit in eval/thresholds.yaml",
      flags: ["suite", "sample", ...Object.keys(MODEL_FLAGS), "no-record"],
      async run(_, args, options) {
        const present = presenterOf(args);
        const report = await withWorkspace(options, runEval, {
          suite: args.text("suite"),
          sampleSize: args.number("sample"),
          provider: args.text("provider"),
          model: args.text("model"),
          record: !args.has("no-record") && options.backend !== "memory",
        });
        return { text: present(report, renderEval), hasFailed: report.thresholdViolations.length > 0 };
      },
    },
    report: {
      help: "Print the last recorded report",
      async run(_, args, options) {
        const [last] = await withWorkspace(options, evalHistory, 1);
        if (!last) throw new WikiplaneError("not-found", "No eval has been recorded.", "Run `wikiplane eval`.");
        return presenterOf(args)(last, renderEval);
      },
    },
    history: {
      help: "Show the trend",
      flags: ["limit"],
      run: async (_, args, options) =>
        presenterOf(args)(await withWorkspace(options, evalHistory, args.number("limit")), renderHistory),
    },
    judgements: {
      help: "List the model's cached verdicts, the worst first",
      flags: ["limit", "score", "page"],
      async run(_, args, options) {
        const input = { score: args.number("score"), page: args.text("page"), limit: args.number("limit") };
        return presenterOf(args)(await withWorkspace(options, judgements, input), renderJudgements);
      },
    },
    "cache show": {
      help: "Count the cached verdicts",
      run: async (_, args, options) => presenterOf(args)(await withWorkspace(options, judgements, {}), renderCache),
    },
    "cache clear": {
      help: "Delete them",
      async run(_, args, options) {
        const present = presenterOf(args);
        const removed = await withWorkspace(options, forgetJudgements, undefined);
        return present({ removed }, () => `Removed ${plural(removed, "cached judgement")}.`);
      },
    },
  },
);

function presenterOf(args: Arguments): Arguments["present"] {
  // "terminal" is llmwiki's word for text.
  const isJson = oneOf("format", args.text("format"), ["text", "terminal", "json"]) === "json" || args.has("json");
  return (result, render) => (isJson ? JSON.stringify(result, null, 2) : render(result));
}
