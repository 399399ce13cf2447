// Writes certain suggestions into their files, and leaves every other byte as it was.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../model/collections.js";
import { writeProjectFile } from "../project/files.js";
import { codecOf } from "../text/codec.js";
import { escapeRegExp } from "../text/patterns.js";
import type { Finding } from "./findings.js";

/** Returns the findings that were mended. */
export function applyFixes(root: string, findings: Finding[]): Finding[] {
  const fixable = findings.filter((finding) => finding.fixable);
  return [...groupBy(fixable, (finding) => finding.ruleFile)].flatMap(([path, own]) => fixFile(root, path, own));
}

function fixFile(root: string, path: string, findings: Finding[]): Finding[] {
  const bytes = readFileSync(join(root, path));
  const { decode, encode, isUnicode } = codecOf(bytes);
  // Lines stand at the even places, and their ends between them.
  const pieces = decode(bytes).split(/(\r{0,2}\n|\r)/);
  const fixed = new Set<Finding>();
  const writable = isUnicode ? findings : findings.filter(({ suggestion = "" }) => /^[ -~]*$/.test(suggestion));
  for (const [line, onLine] of groupBy(writable, (finding) => finding.line)) {
    const at = 2 * (line - 1);
    // One pass, so that a new name is never taken for another finding's old one.
    pieces[at] = (pieces[at] ?? "").replace(wholeReferences(onLine), (written) => {
      const finding = onLine.find(({ reference }) => reference === written);
      if (finding) fixed.add(finding);
      return finding?.suggestion ?? written;
    });
  }
  if (fixed.size > 0) writeProjectFile(root, path, encode(pieces.join("")));
  return [...fixed];
}

function wholeReferences(findings: Finding[]): RegExp {
  const longestFirst = findings.map(({ reference }) => reference).sort((a, b) => b.length - a.length);
  // A wikilink or a citation is bounded by its own brackets.
  if (longestFirst.every((reference) => /^(?:\^\[|\[\[).*\]$/.test(reference)))
    return new RegExp(`(?<![\`\\\\])(?:${longestFirst.map(escapeRegExp).join("|")})`, "g");
  return new RegExp(
    `(?<![\\w./\\\\-])(?:${longestFirst.map(escapeRegExp).join("|")})(?![\\w/\\\\-]|\\.\\w|:[a-z])`,
    "g",
  );
}
