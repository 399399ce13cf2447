// What every checker reports, and so what the output formats and `--fix` work on.
import type { Severity } from "../model/eval.js";
import { compareText } from "../model/paths.js";

export interface Finding {
  type: string;
  severity: Severity;
  /** The file that holds the fault, from the root. */
  ruleFile: string;
  line: number;
  /** As it is written on that line. */
  reference: string;
  message: string;
  /** What to write in its place. */
  suggestion?: string;
  /** The suggestion is certain, so `--fix` applies it. */
  fixable?: true;
}

export interface Report {
  /** The files that were checked. */
  files: string[];
  findings: Finding[];
  /** With `fix`: the findings that were mended, which `findings` no longer holds. */
  fixed?: Finding[];
}

export interface Rename {
  to: string;
  isCertain: boolean;
}

export function suggesting(rename: Rename | undefined): Pick<Finding, "suggestion" | "fixable"> {
  return rename ? { suggestion: rename.to, ...(rename.isCertain && { fixable: true }) } : {};
}

/** In reading order, and each fault once. */
export function inOrder(findings: Finding[]): Finding[] {
  const keyOf = ({ ruleFile, line, type, reference }: Finding): string => [ruleFile, line, type, reference].join("\0");
  return [...new Map(findings.map((finding) => [keyOf(finding), finding])).values()].sort(
    (a, b) => compareText(a.ruleFile, b.ruleFile) || a.line - b.line || compareText(a.reference, b.reference),
  );
}
