import { WikiplaneError } from "../../../model/errors.js";
import { doctor } from "../../../operations/doctor.js";
import { findRoot } from "../../../project/root.js";
import type { Command } from "../command.js";
import { FINDING_FLAGS, presenterOf } from "./findings.js";
import { withWorkspace } from "./with-workspace.js";

export const doctorCommand: Command = {
  arguments: "[dir]",
  about:
    "Finds dead paths, links, imports, scripts and symbols in CLAUDE.md, AGENTS.md and other agents' rule files. Errors exit 1. A comment <!-- wikiplane-ignore --> silences its own line, or the next if it stands alone.",
  flags: FINDING_FLAGS,
  examples: ["doctor", "doctor --fix", "doctor --strict --format github"],
  async run(args, options) {
    const present = presenterOf(args);
    const [folder] = args.positionals;
    if (folder !== undefined && options.root !== undefined)
      throw new WikiplaneError("usage", "The folder is given twice.", "Give either [dir] or --root.");
    const root = findRoot(folder ?? options.root);
    const report = await withWorkspace({ ...options, root }, doctor, { fix: args.has("fix") });
    if (report.files.length === 0) options.onNotice?.(`No rule files, such as CLAUDE.md or AGENTS.md, are in ${root}.`);
    return present(report, root);
  },
};
