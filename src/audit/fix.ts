// Writes certain suggestions into their files, and leaves every other byte as it was.

import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../model/collections.js";
import { writeProjectFile } from "../project/files.js";
import { decodeText } from "../text/decode.js";
import { escapeRegExp } from "../text/patterns.js";
import type { Finding } from "./findings.js";

interface Codec {
  isUnicode: boolean;
  decode(bytes: Buffer): string;
  encode(text: string): Buffer;
}

const codec = (name: BufferEncoding): Codec => ({
  isUnicode: name !== "latin1",
  decode: (bytes) => bytes.toString(name),
  encode: (text) => Buffer.from(text, name),
});
const UTF16_BIG: Codec = {
  isUnicode: true,
  decode: (bytes) => Buffer.from(bytes).swap16().toString("utf16le"),
  encode: (text) => Buffer.from(text, "utf16le").swap16(),
};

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

/** The encoding that reads the file as the checks did. Latin-1 carries any other bytes through unchanged. */
function codecOf(bytes: Buffer): Codec {
  const text = decodeText(bytes);
  if (isUtf8(bytes) && !bytes.includes(0)) return codec("utf8");
  const wide = bytes.length % 2 === 0 ? [codec("utf16le"), UTF16_BIG] : [];
  return wide.find(({ decode }) => decodeText(Buffer.from(decode(bytes))) === text) ?? codec("latin1");
}
