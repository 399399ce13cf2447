import { type ParsedProfile, type Profile, parseProfile } from "../../formats/profile/profile.js";
import { ownValue } from "../../formats/profile/values.js";
import { WikiplaneError } from "../../model/errors.js";
import { readConfigText } from "../../project/config.js";
import { realPathInside } from "../../project/files.js";
import { oneLine } from "../../text/lines.js";
import type { Wiki } from "../wiki/wiki.js";

const MAX_PROBLEMS_NAMED = 5;

/** Undefined if the project has none. */
export function readProfile({ root, layout }: Wiki): ParsedProfile | undefined {
  realPathInside(root, layout.profile);
  const text = readConfigText(root, layout.profile);
  return text === undefined ? undefined : parseProfile(text);
}

/** Undefined if the project has none. An invalid one is an error, never taken for none. */
export function loadProfile(wiki: Wiki): Profile | undefined {
  const parsed = readProfile(wiki);
  if (!parsed || parsed.profile) return parsed?.profile;
  const faults = parsed.problems
    .slice(0, MAX_PROBLEMS_NAMED)
    .map(({ key, message }) => oneLine(`${key} ${message}`, 300));
  throw new WikiplaneError(
    "bad-config",
    `${wiki.layout.profile} is invalid: ${faults.join("; ")}.`,
    "`wikiplane profile validate` lists all that is wrong.",
  );
}

export function requireProfile(wiki: Wiki): Profile {
  const profile = loadProfile(wiki);
  if (profile) return profile;
  throw new WikiplaneError(
    "not-found",
    `There is no ${wiki.layout.profile}, so the project has no typed pages, artifacts or workflows.`,
    "`wikiplane profile init` writes one.",
  );
}

/** What a name stands for in one of a profile's groups. */
export function declared<Value>(what: string, name: string, group: Record<string, Value> = {}): Value {
  const value = ownValue(group, name);
  if (value !== undefined) return value;
  const known = Object.keys(group).sort().join(", ");
  throw new WikiplaneError(
    "not-found",
    `The profile has no ${what} "${oneLine(name, 128)}".`,
    known ? `It has: ${known}.` : "It declares none.",
  );
}

/** By the compiler's name for it, or ours. These grant things, so the project's `.env` is not read for them. */
export function variable(name: `LLMWIKI_${string}`): string {
  return process.env[name.replace("LLMWIKI", "WIKIPLANE")] ?? process.env[name] ?? "";
}

export function grantsIn(name: `LLMWIKI_${string}`): string[] {
  return variable(name)
    .split(/[\s,]+/)
    .filter(Boolean);
}

export const TRUSTED_WRITE = "LLMWIKI_TRUSTED_WRITE";

export function hasTrustedWrite({ profileId }: Profile): boolean {
  return grantsIn(TRUSTED_WRITE).some((grant) => grant === "*" || grant === profileId);
}
