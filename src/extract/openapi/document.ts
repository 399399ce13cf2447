import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { MAX_NESTING, tooDeep } from "../../text/json.js";
import { Lines } from "../../text/lines.js";
import { withClosersIndented } from "../../text/yaml.js";
import { isJson, tidy } from "./detect.js";
import { type Outline, outlineJson } from "./json-outline.js";
import type { LineRange, SpecProblem } from "./spec.js";
import { salvageYaml } from "./yaml-document.js";

/** Deep enough for `paths`, a path and its method, or `components`, `schemas` and a name. */
const OUTLINE_LEVELS = 3;

export interface SpecDocument {
  path: string;
  /** All that could be read. */
  value: unknown;
  problems: SpecProblem[];
  /** The lines of the entry under these keys, or else of the nearest entry above it. */
  linesOf(keys: string[]): LineRange;
  /** The first line on which a string stands as a whole value. */
  lineOfValue(value: string): number;
}

export interface Parsed {
  value: unknown;
  outline: Outline;
  faults: Omit<SpecProblem, "file">[];
}

export function readDocument(path: string, saved: string, mayMend = true): SpecDocument {
  const text = tidy(saved);
  const lines = new Lines(text);
  const { value, outline, faults } = isJson(text) ? salvageJson(lines) : salvageYaml(text, OUTLINE_LEVELS);
  for (const { cause } of mayMend ? faults : []) {
    const mended = withClosersIndented(text, cause);
    if (mended !== undefined) return readDocument(path, mended, false);
  }
  return {
    path,
    value,
    problems: faults.map((fault) => ({ file: path, ...fault })),
    linesOf(keys) {
      let entry = outline;
      for (const key of keys) {
        const inner = entry.entries?.get(key);
        if (!inner) break;
        entry = inner;
      }
      return { startLine: lines.lineAt(entry.start), endLine: lines.lineAt(entry.end) };
    },
    lineOfValue(wanted) {
      const escaped = wanted.slice(0, 2000).replace(/[^\w\s]/g, (char) => (char < "\x80" ? `\\${char}` : char));
      return lines.lineAt(text.search(new RegExp(`["' ]${escaped}(?=["'\\s,}]|$)`)) + 1);
    },
  };
}

function salvageJson(lines: Lines): Parsed {
  const { text } = lines;
  const { root: outline, tooDeepAt } = outlineJson(text, OUTLINE_LEVELS, MAX_NESTING);
  const cause = `${tooDeep(MAX_NESTING)}; the rest of the file is skipped`;
  const refusal = { line: lines.lineAt(tooDeepAt ?? 0), cause };
  try {
    if (tooDeepAt === undefined) return { value: JSON.parse(text), outline, faults: [] };
  } catch {
    // The slower reader below allows comments and trailing commas, says where the fault is, and reads on past it.
  }
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text.slice(0, tooDeepAt), errors, { allowTrailingComma: true });
  } catch {
    // Brackets that do not match can nest deeper for this reader than they did for the outline.
    return { value, outline, faults: [refusal] };
  }
  if (tooDeepAt !== undefined) return { value, outline, faults: [refusal] };
  // Later errors mostly follow from the first.
  const faults = errors.slice(0, 1).map(({ offset, error }) => ({
    line: lines.lineAt(offset),
    cause: `invalid JSON: ${printParseErrorCode(error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase()}`,
  }));
  return { value, outline, faults };
}
