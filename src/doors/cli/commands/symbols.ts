import { SYMBOL_KINDS } from "../../../model/graph.js";
import { blast, outline, refs, symbolLookup } from "../../../operations/federated.js";
import { renderBlast } from "../../text/dependents.js";
import { renderLookup, renderOutline } from "../../text/symbols.js";
import { type Command, JSON_FLAG } from "../command.js";
import { BUDGET_FLAG, budgetOf } from "./budget.js";
import { NS_FLAG } from "./namespace-flags.js";
import { WALK_FLAGS, walkInputOf } from "./walk-flags.js";
import { withWorkspace } from "./with-workspace.js";

export const lookupCommand: Command = {
  arguments: "<query...>",
  about: "Find definitions: by exact qualified name, then by exact name, then by words.",
  flags: {
    kind: { value: "name", choices: SYMBOL_KINDS, help: "Only class, function, method, interface, type, const, ..." },
    language: { value: "name", help: "Only python, typescript, go, ...; javascript includes TypeScript" },
    "path-prefix": { value: "path", help: "Only files whose path starts with this" },
    limit: { short: "n", value: "count", alias: "top-k", help: "The most results (20)" },
    ...BUDGET_FLAG,
    ...NS_FLAG,
    ...JSON_FLAG,
  },
  examples: ["symbols lookup Router.add", "symbols lookup save --kind method --path-prefix src/db"],
  async run(args, options) {
    const budget = budgetOf(args);
    const filter = { kind: args.text("kind"), language: args.text("language"), pathPrefix: args.text("path-prefix") };
    const result = await withWorkspace(options, symbolLookup, {
      query: args.subject,
      limit: args.number("limit"),
      ...filter,
    });
    return args.present(result, () => renderLookup(result, budget));
  },
};

export const outlineCommand: Command = {
  arguments: "<target>",
  about: "List the symbols of a file, or of the file that holds a symbol.",
  flags: {
    depth: { value: "levels", help: "1 for top-level symbols; 2 (the default) adds their members" },
    source: { help: "With a symbol as the target, add its source" },
    ...BUDGET_FLAG,
    ...NS_FLAG,
    ...JSON_FLAG,
  },
  examples: ["symbols outline src/app.ts --depth 1", "symbols outline 'sym:src/app.ts#App.start' --source"],
  async run(args, options) {
    const budget = budgetOf(args);
    const result = await withWorkspace(options, outline, {
      target: args.subject,
      depth: args.number("depth"),
      includeSource: args.has("source"),
    });
    const source = result.source === null ? "" : `\n\n${result.source}${result.truncated ? "\n[…truncated]" : ""}`;
    return args.present(result, () => renderOutline(result, budget) + source);
  },
};

export const blastCommand: Command = {
  arguments: "<symbol>",
  about: "Show what depends on a symbol or file, with call sites: production code first, nearest first.",
  flags: {
    rel: {
      value: "name",
      repeats: true,
      help: "Follow these: calls, extends, implements, overrides (the default four), uses, references, contains",
    },
    depth: { value: "steps", help: "How far to follow (2)" },
    ...NS_FLAG,
    ...WALK_FLAGS,
  },
  examples: ["symbols blast Router.add", "symbols blast 'sym:src/db.ts#connect' --depth 3 --no-tests"],
  async run(args, options) {
    const result = await withWorkspace(options, blast, {
      symbol: args.subject,
      relations: args.list("rel"),
      ...walkInputOf(args),
    });
    return args.present(result, () => renderBlast(result, budgetOf(args)));
  },
};

export const refsCommand: Command = {
  arguments: "<symbol>",
  about: "List every direct reference to a symbol: calls, and uses as a type or as a value.",
  flags: { ...NS_FLAG, ...WALK_FLAGS },
  examples: ["symbols refs Config", "symbols refs handleError --no-tests --json"],
  async run(args, options) {
    const result = await withWorkspace(options, refs, { symbol: args.subject, ...walkInputOf(args) });
    return args.present(result, () => renderBlast(result, budgetOf(args)));
  },
};
