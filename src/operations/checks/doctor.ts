import { checkRuleFiles } from "../../audit/doctor/index.js";
import type { Report } from "../../audit/findings.js";
import { applyFixes } from "../../audit/fix.js";
import type { Workspace } from "../workspace.js";

export interface DoctorInput {
  /** Apply the certain renames, and report what is left. */
  fix?: boolean;
}

/** Finds what the agents' rule files say that is no longer true. It neither needs nor builds the index. */
export async function doctor(workspace: Workspace, input: DoctorInput = {}): Promise<Report> {
  const { root } = workspace;
  const config = workspace.config();
  const report = await checkRuleFiles(root, config, (message) => workspace.notify(message));
  if (!input.fix) return report;
  const fixed = applyFixes(root, report.findings);
  return { ...(fixed.length > 0 ? await checkRuleFiles(root, config, () => {}) : report), fixed };
}
