import { applyEdits, modify, type ParseError, parse, printParseErrorCode, visit } from "jsonc-parser";
import { Lines } from "./lines.js";

/** For JSON, YAML and chains of `$ref` alike. */
export const MAX_NESTING = 100;

export function tooDeep(maxNesting: number): string {
  return `nesting is deeper than the limit of ${maxNesting} levels`;
}

/** Parses JSON that may hold comments and trailing commas. An error names its line. */
export function parseJsonc(text: string): unknown {
  checkNesting(text);
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return value;
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  throw new SyntaxError(`${cause} on line ${new Lines(text).lineAt(first.offset)}`);
}

/** The parser recurses, and so does much that reads its values. */
function checkNesting(text: string): void {
  if (text.split(/[[{]/, MAX_NESTING + 2).length <= MAX_NESTING + 1) return;
  let depth = 0;
  const enter = (_offset: number, _length: number, line: number): void => {
    if (++depth > MAX_NESTING) throw new SyntaxError(`${tooDeep(MAX_NESTING)} on line ${line + 1}`);
  };
  const leave = (): void => void depth--;
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
}

/** Strict JSON, or undefined if it is not. */
export function jsonOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Sets one value, or with undefined removes it. Comments and other keys stay as they are written. */
export function withJsonValue(text: string, path: string[], value: unknown): string {
  return applyEdits(text, modify(text, path, value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The strings in a value that may be one string or a list. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}
