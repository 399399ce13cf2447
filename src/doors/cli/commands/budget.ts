import { wholeNumber } from "../../../operations/input.js";
import { DEFAULT_BUDGET } from "../../text/budget.js";
import type { Arguments } from "../command.js";

export const BUDGET_FLAG = {
  budget: { value: "tokens", help: `The most tokens of text to print (${DEFAULT_BUDGET}); JSON comes whole` },
};

export function budgetOf(args: Arguments): number {
  return wholeNumber("budget", args.number("budget") ?? DEFAULT_BUDGET, 1);
}
