import { readFrontMatter } from "../../extract/markdown/front-matter.js";
import type { Span } from "../../formats/wiki-text.js";
import type { Finding } from "../findings.js";
import type { LintedPage, LintedWiki } from "./subject.js";

/** A finding, but for what its rule says. Line 0 stands for the whole file. */
export type Fault = Omit<Finding, "type" | "severity">;

export interface Rule {
  name: string;
  severity: Finding["severity"];
  check(wiki: LintedWiki): Fault[];
}

/** A rule that looks at one page at a time. */
export function pageRule(
  name: string,
  severity: Rule["severity"],
  check: (page: LintedPage, wiki: LintedWiki) => Fault | Fault[] | false,
): Rule {
  return { name, severity, check: (wiki) => wiki.pages.flatMap((page) => check(page, wiki) || []) };
}

/** A fault of the page as a whole, or of one key of its front matter. */
export function ofPage(page: LintedPage, message: string, key?: string): Fault {
  const line = key === undefined ? undefined : readFrontMatter(page.text).keyLines.get(key);
  return { ruleFile: page.path, line: line ?? 0, reference: page.id, message };
}

export function ofSpan(page: LintedPage, { start, end }: Span, message: string): Fault {
  return { ruleFile: page.path, line: page.lineAt(start), reference: page.body.slice(start, end), message };
}

export function ofFile(path: string, message: string): Fault {
  return { ruleFile: path, line: 0, reference: path, message };
}
