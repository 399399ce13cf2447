import type { Config } from "../../project/config.js";
import { redactSecrets } from "../../text/secrets.js";
import { inOrder, type Report } from "../findings.js";
import { silencer } from "../silence.js";
import type { Check } from "./check.js";
import { checkAnchors } from "./checks/anchors.js";
import { checkLength } from "./checks/length.js";
import { checkPaths } from "./checks/paths.js";
import { checkScripts } from "./checks/scripts.js";
import { checkSymbols } from "./checks/symbols.js";
import { History } from "./history.js";
import { readRuleFiles } from "./rule-files.js";
import { Tree } from "./tree.js";

const CHECKS: Check[] = [checkPaths, checkAnchors, checkScripts, checkSymbols, checkLength];

/** Checks a project's rule files against its disk and its git history. It needs no index. */
export async function checkRuleFiles(
  root: string,
  config: Config,
  onNotice: (message: string) => void,
): Promise<Report> {
  const tree = await Tree.read(root, config);
  const files = readRuleFiles(tree, onNotice);
  let reading: Promise<History> | undefined;
  const history = (): Promise<History> => {
    reading ??= History.read(tree);
    return reading;
  };
  const silencers = new Map(files.map(({ path, lines }) => [path, silencer(lines)]));
  const findings = (await Promise.all(CHECKS.map((check) => check(files, { tree, history }))))
    .flat()
    .filter((finding) => !silencers.get(finding.ruleFile)?.(finding))
    .map((finding) => {
      // A command line may carry a token between the program and its task.
      const { suggestion: _suggestion, fixable: _fixable, ...plain } = finding;
      const reference = redactSecrets(finding.reference);
      return reference === finding.reference
        ? finding
        : { ...plain, reference, message: redactSecrets(finding.message) };
    });
  return { files: files.map(({ path }) => path), findings: inOrder(findings) };
}
