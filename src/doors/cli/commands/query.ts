import { query } from "../../../operations/query.js";
import { renderQuery } from "../../text/query.js";
import { type Command, JSON_FLAG } from "../command.js";
import { BUDGET_FLAG, budgetOf } from "./budget.js";
import { withWorkspace } from "./with-workspace.js";

export const queryCommand: Command = {
  arguments: "<question...>",
  about: "Find the files and lines that answer a question, some keywords or a name. No model is used.",
  flags: {
    "top-k": { short: "n", value: "count", help: "The most results (12)" },
    ...BUDGET_FLAG,
    category: { value: "name", help: "Only module, document or config files; or rows of symbol or overview (folders)" },
    ...JSON_FLAG,
  },
  examples: [
    'query "how are sessions signed?"',
    "query parseConfig -n 3",
    'query "rate limits" --category document --json',
  ],
  async run(args, options) {
    const budget = budgetOf(args);
    const rows = await withWorkspace(options, query, {
      question: args.subject,
      topK: args.number("top-k"),
      category: args.text("category"),
    });
    return args.present(rows, () =>
      renderQuery(rows, {
        budget,
        heading: args.subject,
        keepWeak: args.has("top-k"),
        next: (best) =>
          `Next: wikiplane page ${/^[\w./:@+-]+$/.test(best) ? best : `'${best.replaceAll("'", "'\\''")}'`}`,
        more: "raise --budget for the rest",
      }),
    );
  },
};
