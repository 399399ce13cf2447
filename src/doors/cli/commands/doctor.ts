import { doctor } from "../../../operations/checks/doctor.js";
import type { Command } from "../command.js";
import { checkedRoot, FINDING_FLAGS, presenterOf } from "./findings.js";
import { withWorkspace } from "./with-workspace.js";

export const doctorCommand: Command = {
  arguments: "[dir]",
  about:
    "Find dead paths, links, imports, scripts and symbols in CLAUDE.md, AGENTS.md and other agents' rule files. Errors exit 1. A comment <!-- wikiplane-ignore --> silences its own line, or the next if it stands alone.",
  flags: FINDING_FLAGS,
  examples: ["doctor", "doctor --fix", "doctor --strict --format github"],
  async run(args, options) {
    const present = presenterOf(args);
    const root = checkedRoot(args, options);
    const report = await withWorkspace({ ...options, root }, doctor, { fix: args.has("fix") });
    if (report.files.length === 0) options.onNotice?.(`No rule files, such as CLAUDE.md or AGENTS.md, are in ${root}.`);
    return present(report, root);
  },
};
