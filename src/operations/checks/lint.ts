import { join } from "node:path";
import type { Finding, Report } from "../../audit/findings.js";
import { applyFixes } from "../../audit/fix.js";
import { withWikiLock } from "../../author/wiki/lock.js";
import { openWiki, orWarn, type Wiki } from "../../author/wiki/wiki.js";
import { groupBy } from "../../model/collections.js";
import type { LintResult, Severity } from "../../model/eval.js";
import { writeProjectFile } from "../../project/files.js";
import { projectOf } from "../authoring.js";
import type { Workspace } from "../workspace.js";
import { lintWithIndex } from "./lint-subject.js";

export interface LintInput {
  /** Apply the suggestions that are certain, and report what is left. */
  fix?: boolean;
  /** Keep a summary, which context packs then warn from. */
  record?: boolean;
}

/** Checks the compiled wiki's links, citations and pages. The report is of the same kind as `doctor`'s. */
export async function lint(workspace: Workspace, { fix, record }: LintInput = {}): Promise<Report> {
  const wiki = openWiki(projectOf(workspace));
  const first = await check(workspace, wiki);
  const needsFixing = fix && first.findings.some(({ fixable }) => fixable);
  // Checked again with the lock, since a compile may have rewritten the pages in between.
  const fixed = needsFixing
    ? await withWikiLock(wiki, async () => applyFixes(wiki.root, (await check(workspace, wiki)).findings))
    : [];
  const { files, findings } = needsFixing ? await check(workspace, wiki) : first;
  if (record && files.length > 0 && !workspace.isInMemory) {
    orWarn(wiki, () =>
      writeProjectFile(wiki.root, wiki.layout.lastLint, `${JSON.stringify(summaryOf(findings), null, 2)}\n`),
    );
  }
  return {
    files,
    findings: findings.map((finding) => ({ ...finding, line: finding.line || 1 })),
    ...(fix && { fixed }),
  };
}

/** The same in llmwiki's shape. It writes nothing. */
export async function lintWiki(workspace: Workspace): Promise<LintResult> {
  const { findings } = await check(workspace, openWiki(projectOf(workspace)));
  return {
    errors: countOf(findings, "error"),
    warnings: countOf(findings, "warning"),
    info: countOf(findings, "info"),
    results: findings.map(({ type, severity, ruleFile, message, line, suggestion }) => ({
      rule: type,
      severity,
      file: join(workspace.root, ruleFile),
      message: suggestion === undefined ? message : `${message} Suggested: ${suggestion}`,
      ...(line > 0 && { line }),
    })),
  };
}

function check(workspace: Workspace, wiki: Wiki): Promise<Report> {
  return workspace.read(async ({ plane }) => {
    const { linted, findings } = await lintWithIndex(wiki, plane);
    return { files: linted.pages.map(({ path }) => path), findings };
  });
}

/** As llmwiki keeps it in `last-lint.json`. */
function summaryOf(findings: Finding[]): object {
  const byRule = groupBy(findings, ({ type }) => type);
  const rules = [
    ...groupBy(
      findings.filter(({ severity }) => severity !== "info"),
      ({ type }) => type,
    ),
  ].map(([rule, own]) => {
    const files = [...groupBy(own, ({ ruleFile }) => ruleFile)].sort((a, b) => b[1].length - a[1].length);
    const [topFile, inTopFile] = files[0] ?? [];
    return {
      rule,
      severity: own[0]?.severity,
      count: own.length,
      fileCount: files.length,
      topFile,
      topFileCount: inTopFile?.length,
    };
  });
  return {
    warnings: countOf(findings, "warning"),
    errors: countOf(findings, "error"),
    at: new Date().toISOString(),
    freshness: {
      stalePages: byRule.get("stale-page")?.length ?? 0,
      orphanedPages: byRule.get("orphaned-page")?.length ?? 0,
    },
    rules: rules.sort((a, b) => b.count - a.count),
  };
}

function countOf(findings: Finding[], severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}
