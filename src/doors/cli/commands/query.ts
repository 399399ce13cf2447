import { CATEGORIES } from "../../../model/pages.js";
import { query } from "../../../operations/federated.js";
import { shellWord } from "../../../text/shell.js";
import { renderQuery } from "../../text/query.js";
import { type Command, JSON_FLAG } from "../command.js";
import { BUDGET_FLAG, budgetOf } from "./budget.js";
import { NS_FLAG } from "./namespace-flags.js";
import { withWorkspace } from "./with-workspace.js";

export const queryCommand: Command = {
  arguments: "<question...>",
  about:
    "Find the files and lines that answer a question, a name, a path, an error message or a whole issue. It needs no model.",
  flags: {
    "top-k": { short: "n", value: "count", alias: "limit", help: "The most results (12)" },
    ...BUDGET_FLAG,
    category: {
      value: "name",
      choices: CATEGORIES,
      help: "Only module, document, config, api or schema pages; or rows of symbol or overview (folders)",
    },
    language: { value: "name", help: "Only files in this language" },
    "path-prefix": { value: "path", help: "Only files whose path starts with this" },
    literal: { help: "Find the text letter for letter, and list every line that holds it" },
    explain: { help: "Show each signal's share of each score" },
    ...NS_FLAG,
    ...JSON_FLAG,
  },
  refusedFlags: {
    ...Object.fromEntries(
      ["review", "debug", "provider"].map((flag) => [
        flag,
        "It needs no model. `ask` has a model answer, and takes that flag.",
      ]),
    ),
    lang: "For files in one programming language, use --language. `ask` takes --lang for the language of its answer.",
    save: "It ranks pages and writes no answer. `ask` has a model answer, and takes --save; `remember` keeps your own words.",
  },
  examples: [
    'query "how are sessions signed?"',
    "query parseConfig -n 3",
    'query "rate limits" --category document --json',
    'query --literal "connection refused" --path-prefix src/',
  ],
  async run(args, options) {
    const budget = budgetOf(args);
    const rows = await withWorkspace(options, query, {
      question: args.subject,
      topK: args.number("top-k"),
      category: args.text("category"),
      language: args.text("language"),
      pathPrefix: args.text("path-prefix"),
      literal: args.has("literal"),
      dropWeak: !args.has("json") && !args.has("top-k"),
      explain: args.has("explain"),
    });
    return args.present(rows, () =>
      renderQuery(rows, {
        budget,
        heading: args.subject,
        keepWeak: args.has("top-k"),
        literal: args.has("literal"),
        next: (best) => `Next: wikiplane page ${shellWord(best)}`,
        more: "raise --budget for the rest",
      }),
    );
  },
};
