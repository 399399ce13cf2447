// Checks of what callers pass in. Every door relies on these, so their messages name the argument, not a flag.
import { WikiplaneError } from "../model/errors.js";
import type { Config } from "../project/config.js";
import { toProjectPath } from "../project/files.js";

const MAX_ID_LENGTH = 8192;

export function wholeNumber(name: string, value: number, least: number, most = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  throw new WikiplaneError("usage", `${name} must be a whole number ${range}.`);
}

export function oneOf<Choice extends string>(
  name: string,
  value: string | undefined,
  choices: readonly Choice[],
): Choice | undefined {
  const choice = choices.find((candidate) => candidate === String(value).toLowerCase());
  if (value === undefined || choice) return choice;
  throw new WikiplaneError("usage", `There is no ${name} "${value}".`, `Choose from: ${choices.join(", ")}.`);
}

export function someText(name: string, value: unknown): string {
  if (typeof value === "string" && value.trim() !== "") return value.replaceAll("\0", " ").trim();
  throw new WikiplaneError("usage", `The ${name} is empty.`);
}

export function questionText(value: unknown, { maxQuestionKb }: Config): string {
  const text = someText("question", value);
  if (Buffer.byteLength(text) <= maxQuestionKb * 1024) return text;
  throw new WikiplaneError(
    "limit",
    `The question is longer than ${maxQuestionKb} KiB.`,
    'Shorten it, or raise "maxQuestionKb" in .wikiplane/config.json.',
  );
}

/** An id, a name or a path. An absolute path, as agents often give, is made relative to the root. */
export function pageId(root: string, value: unknown): string {
  const id = someText("id", value);
  if (id.length > MAX_ID_LENGTH)
    throw new WikiplaneError("limit", `The id is longer than ${MAX_ID_LENGTH} characters.`);
  const [, kind = "", path] = /^(file:|dir:|sym:)?((?:\/|[A-Za-z]:[\\/]).*)$/s.exec(id) ?? [];
  return path === undefined ? id : kind + (toProjectPath(root, path) || ".");
}

export function pathPrefix(root: string, value: string | undefined): string | undefined {
  if (value === undefined) return undefined;
  const path = toProjectPath(root, value);
  return path !== "" && /[\\/]$/.test(value) ? `${path}/` : path;
}
