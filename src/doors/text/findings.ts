// A checker's report for people, for code scanning and for GitHub Actions.
import type { Finding, Report } from "../../audit/findings.js";
import { distinct, groupBy } from "../../model/collections.js";
import { joinPath } from "../../model/paths.js";
import { plural } from "../../text/lines.js";

const MAX_FILES_NAMED = 5;

export function renderFindings({ files, findings, fixed = [] }: Report): string {
  const mended = fixed.map(
    ({ ruleFile, line, reference, suggestion }) => `${ruleFile}:${line}: fixed: ${reference} -> ${suggestion}`,
  );
  const groups = [...groupBy(findings, (finding) => finding.ruleFile).values()].map((own) =>
    own.map(renderFinding).join("\n"),
  );
  const [errors = 0, warnings = 0, notes = 0] = ["error", "warning", "info"].map(
    (level) => findings.filter(({ severity }) => severity === level).length,
  );
  const fixable = findings.filter((finding) => finding.fixable).length;
  const named = files.length > 0 && files.length <= MAX_FILES_NAMED ? ` (${files.join(", ")})` : "";
  const outcome =
    findings.length === 0
      ? "no problems"
      : `${plural(errors, "error")}, ${plural(warnings, "warning")}${notes > 0 ? `, ${plural(notes, "note")}` : ""}`;
  const summary = `Checked ${plural(files.length, "file")}${named}: ${outcome}.${fixable > 0 ? ` --fix mends ${fixable}.` : ""}`;
  return [mended.join("\n"), ...groups, summary].filter(Boolean).join("\n\n");
}

function renderFinding(finding: Finding): string {
  const { ruleFile, line, severity, reference, type } = finding;
  return `${ruleFile}:${line}: ${severity}: ${reference} (${type})\n  ${adviceOf(finding)}`;
}

function adviceOf({ message, suggestion, fixable }: Finding): string {
  if (suggestion === undefined) return message;
  return fixable ? `${message} Write \`${suggestion}\`.` : `${message} Did you mean \`${suggestion}\`?`;
}

/** Workflow commands, which GitHub shows on the lines of a pull request. `folder` is the root within the repository. */
export function renderAnnotations({ findings }: Report, folder: string): string {
  const escaped = (text: string, special: RegExp): string => text.replace(special, (char) => encodeURIComponent(char));
  return findings
    .map((finding) => {
      const { severity, ruleFile, line, type } = finding;
      const file = escaped(joinPath(folder, ruleFile), /[%\r\n:,]/g);
      return `::${severity === "info" ? "notice" : severity} file=${file},line=${line},title=${type}::${escaped(adviceOf(finding), /[%\r\n]/g)}`;
    })
    .join("\n");
}

export function renderSarif({ findings }: Report, folder: string): string {
  const rules = distinct(findings.map(({ type }) => type)).map((id) => ({
    id,
    shortDescription: { text: id.replace(/[_-]/g, " ") },
  }));
  const results = findings.map((finding) => {
    const uri = joinPath(folder, finding.ruleFile).split("/").map(encodeURIComponent).join("/");
    const region = { startLine: finding.line, snippet: { text: finding.reference } };
    return {
      ruleId: finding.type,
      level: finding.severity === "info" ? "note" : finding.severity,
      message: { text: adviceOf(finding) },
      locations: [{ physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region } }],
    };
  });
  const runs = [{ tool: { driver: { name: "wikiplane", version: WIKIPLANE_VERSION, rules } }, results }];
  return JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs }, null, 2);
}
