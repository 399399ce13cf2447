// Finds the JSON in what a model wrote, which may be fenced, wrapped in prose, or have comments and trailing commas.
import * as z from "zod/mini";
import english from "zod/v4/locales/en.js";
import { messageOf } from "../model/errors.js";
import { parseJsonc } from "../text/json.js";

const MAX_CANDIDATES = 20;
const MAX_DEPTH = 100;
const MAX_PROBLEMS_NAMED = 5;

export function jsonSchemaOf(schema: z.ZodMiniType): object {
  const { $schema: _, ...shape } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return shape;
}

/** The last value that fits, since a model that thinks aloud ends with its answer. */
export function parseReply<Value>(text: string, schema: z.ZodMiniType<Value>): { value: Value } | { problem: string } {
  let worst = { problem: text.trim() === "" ? "it is empty" : "it holds no whole JSON value", length: 0 };
  for (const candidate of bracketedParts(text).slice(-MAX_CANDIDATES).reverse()) {
    const outcome = check(candidate, schema);
    if ("value" in outcome) return outcome;
    if (candidate.length > worst.length) worst = { ...outcome, length: candidate.length };
  }
  return { problem: worst.problem };
}

function check<Value>(json: string, schema: z.ZodMiniType<Value>): { value: Value } | { problem: string } {
  let data: unknown;
  try {
    data = parseJsonc(json.replace(/"(?:[^"\\]|\\.)*"?/gs, escapeBreaks));
  } catch (error) {
    return { problem: `it is not valid JSON (${messageOf(error)})` };
  }
  const result = schema.safeParse(data, { error: english().localeError });
  if (result.success) return { value: result.data };
  const issues = result.error.issues.slice(0, MAX_PROBLEMS_NAMED);
  return { problem: issues.map(({ path, message }) => `${path.join(".") || "the value"}: ${message}`).join("; ") };
}

function escapeBreaks(string: string): string {
  return string.replace(/[\n\r\t]/g, (char) => JSON.stringify(char).slice(1, -1));
}

/** The outermost objects and lists. What lies inside one that never closes is left out: it is part of an answer. */
function bracketedParts(text: string): string[] {
  const parts: string[] = [];
  const opening = /\{(?=\s*["}/])|\[(?=\s*["{[\]\d-])/g;
  for (let start = opening.exec(text); start; start = opening.exec(text)) {
    const end = endOfValue(text, start.index);
    if (end === undefined) break;
    parts.push(text.slice(start.index, end));
    opening.lastIndex = end;
  }
  return parts;
}

function endOfValue(text: string, start: number): number | undefined {
  let depth = 0;
  let isInString = false;
  for (let at = start; at < text.length && depth <= MAX_DEPTH; at++) {
    const char = text[at];
    if (char === '"') isInString = !isInString;
    else if (isInString) at += char === "\\" ? 1 : 0;
    else if (char === "{" || char === "[") depth++;
    else if ((char === "}" || char === "]") && --depth === 0) return at + 1;
  }
  return undefined;
}
