import { WikiplaneError } from "../../../model/errors.js";
import { evalHistory, forgetJudgements, judgements, runEval } from "../../../operations/eval.js";
import { oneOf } from "../../../operations/input.js";
import { plural } from "../../../text/lines.js";
import { renderCache, renderEval, renderHistory, renderJudgements } from "../../text/eval.js";
import { type Command, JSON_FLAG } from "../command.js";
import { withWorkspace } from "./with-workspace.js";

export const evalCommand: Command = {
  arguments: "[report | history | judgements | cache [show | clear]]",
  about:
    "Scores the compiled wiki's health, citations and links, and records the report. A figure past its limit in eval/thresholds.yaml exits 1. `report` prints the last one, `history` the trend, and `judgements` the model's cached verdicts.",
  flags: {
    suite: { value: "name", help: "fast (the default), or full to have a model judge a sample of the citations" },
    sample: { value: "count", help: "How many citations to judge, at most 100 (20)" },
    provider: { value: "name", help: "The judge's provider" },
    model: { value: "name", help: "The judge's model" },
    "no-record": { help: "Leave the history as it is" },
    n: { value: "count", help: "With history or judgements: how many (10; all)" },
    score: { value: "0-2", help: "With judgements: only those of this score" },
    page: { value: "slug", help: "With judgements: only those of this page" },
    out: { value: "name", help: "terminal (the default) or json" },
    ...JSON_FLAG,
  },
  examples: [
    "eval",
    "eval --suite full --sample 40",
    "eval history --n 5",
    "eval judgements --score 0",
    "eval cache clear",
  ],
  async run(args, options) {
    const isJson = oneOf("output", args.text("out"), ["terminal", "json"]) === "json" || args.has("json");
    const present = <Result>(result: Result, render: (result: Result) => string): string =>
      isJson ? JSON.stringify(result, null, 2) : render(result);
    switch (args.subject) {
      case "": {
        const report = await withWorkspace(options, runEval, {
          suite: args.text("suite"),
          sampleSize: args.number("sample"),
          provider: args.text("provider"),
          model: args.text("model"),
          record: !args.has("no-record") && options.backend !== "memory",
        });
        return { text: present(report, renderEval), hasFailed: report.thresholdViolations.length > 0 };
      }
      case "report": {
        const [last] = await withWorkspace(options, evalHistory, 1);
        if (!last) throw new WikiplaneError("not-found", "No eval has been recorded.", "Run `wikiplane eval`.");
        return present(last, renderEval);
      }
      case "history":
        return present(await withWorkspace(options, evalHistory, args.number("n")), renderHistory);
      case "judgements": {
        const input = { score: args.number("score"), page: args.text("page"), limit: args.number("n") };
        return present(await withWorkspace(options, judgements, input), renderJudgements);
      }
      case "cache":
      case "cache show":
        return present(await withWorkspace(options, judgements, {}), renderCache);
      case "cache clear": {
        const removed = await withWorkspace(options, forgetJudgements, undefined);
        return present({ removed }, () => `Removed ${plural(removed, "cached judgement")}.`);
      }
      default:
        throw new WikiplaneError(
          "usage",
          `There is no command "eval ${args.subject}".`,
          "See `wikiplane eval --help`.",
        );
    }
  },
};
