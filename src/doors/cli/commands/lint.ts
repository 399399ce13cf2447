import { lint } from "../../../operations/checks/lint.js";
import type { Command } from "../command.js";
import { checkedRoot, FINDING_FLAGS, presenterOf } from "./findings.js";
import { withWorkspace } from "./with-workspace.js";

export const lintCommand: Command = {
  arguments: "[dir]",
  about:
    "Check the compiled wiki, with no model: broken links and citations, cited text that has changed, and stale, duplicate or thin pages. Errors exit 1. A comment <!-- wikiplane-ignore --> silences its own line, or the next if it stands alone.",
  flags: FINDING_FLAGS,
  examples: ["lint", "lint --fix", "lint --strict --format github"],
  async run(args, options) {
    const present = presenterOf(args);
    const root = checkedRoot(args, options);
    const report = await withWorkspace({ ...options, root }, lint, { fix: args.has("fix"), record: true });
    if (report.files.length === 0) options.onNotice?.(`There are no compiled pages in ${root}.`);
    return present(report, root);
  },
};
