import { inProject } from "../../../operations/federated.js";
import { impact } from "../../../operations/impact.js";
import { renderImpact } from "../../text/dependents.js";
import type { Command } from "../command.js";
import { budgetOf } from "./budget.js";
import { ONE_NS_FLAG } from "./namespace-flags.js";
import { WALK_FLAGS, walkInputOf } from "./walk-flags.js";
import { withWorkspace } from "./with-workspace.js";

export const impactCommand: Command = {
  arguments: "[git range]",
  about:
    "From a diff to the symbols that it changes, what depends on them, and the tests to run. By default, all uncommitted changes.",
  flags: {
    staged: { help: "Only what is staged" },
    "tests-only": { help: "Print only the test files, one on a line" },
    depth: { value: "steps", help: "How far to follow dependents (3)" },
    ...ONE_NS_FLAG,
    ...WALK_FLAGS,
  },
  examples: ["impact", "impact main...HEAD", "impact --staged --tests-only | xargs -r pytest"],
  async run(args, options) {
    const isTestsOnly = args.has("tests-only");
    const input = {
      range: args.positionals[0],
      staged: args.has("staged"),
      ...walkInputOf(args),
      ...(isTestsOnly && { limit: 0 }),
    };
    const result = await withWorkspace(
      options,
      (workspace) => inProject(workspace, options, (own) => impact(own, input)),
      undefined,
    );
    if (!isTestsOnly) return args.present(result, () => renderImpact(result, budgetOf(args)));
    for (const note of result.notes) options.onNotice?.(note);
    return args.present(result.test_files, (paths) => paths.join("\n"));
  },
};
