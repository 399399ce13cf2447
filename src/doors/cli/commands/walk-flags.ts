import type { WalkInput } from "../../../operations/symbols.js";
import { MIN_ROW_TOKENS } from "../../text/dependents.js";
import { type Arguments, JSON_FLAG } from "../command.js";
import { BUDGET_FLAG, budgetOf } from "./budget.js";

export const WALK_FLAGS = {
  inferred: { help: "Include guesses, marked as such (the default)" },
  "no-inferred": { help: "Only what is proved" },
  tests: { help: "Include tests, after production code (the default)" },
  "no-tests": { help: "Leave out tests" },
  ...BUDGET_FLAG,
  ...JSON_FLAG,
};

export function walkInputOf(args: Arguments): WalkInput {
  return {
    depth: args.number("depth"),
    includeInferred: !args.has("no-inferred"),
    includeTests: !args.has("no-tests"),
    limit: args.has("json") ? undefined : Math.ceil(budgetOf(args) / MIN_ROW_TOKENS),
  };
}
