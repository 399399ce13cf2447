// A profile: the types of page, the artifacts and the workflows that a project declares.
import english from "zod/v4/locales/en.js";
import { messageOf } from "../../model/errors.js";
import { sha256 } from "../../text/hash.js";
import { parseJsonc } from "../../text/json.js";
import { canonicalJson } from "../canonical-json.js";
import { type ProfileProblem, ruleProblems } from "./rules.js";
import { type ProfileDocument, profileSchema } from "./schema.js";

export type Profile = ProfileDocument & { digest: string };
export type ParsedProfile = { profile: Profile; problems: [] } | { profile?: undefined; problems: ProfileProblem[] };

const WHOLE = "The file";

export function parseProfile(text: string): ParsedProfile {
  let value: unknown;
  try {
    value = parseJsonc(text);
  } catch (error) {
    return { problems: [{ key: WHOLE, message: `is not valid JSON: ${messageOf(error)}` }] };
  }
  if (value === undefined) return { problems: [{ key: WHOLE, message: "is empty" }] };

  const parsed = profileSchema.safeParse(value, { error: english().localeError, reportInput: true });
  if (!parsed.success) {
    const problems = parsed.error.issues.flatMap((issue) => {
      if (issue.code === "unrecognized_keys")
        return issue.keys.map((key) => ({ key: keyOf([...issue.path, key]), message: "is not a known key" }));
      const fault = issue.message.replace(/^Invalid \w+: /, "").replace(/^\w/, (first) => first.toLowerCase());
      return { key: keyOf(issue.path), message: issue.input === undefined ? "is missing" : `is wrong: ${fault}` };
    });
    return { problems };
  }
  const problems = ruleProblems(parsed.data);
  return problems.length > 0
    ? { problems }
    : { profile: { ...parsed.data, digest: definitionDigest(value) }, problems: [] };
}

/** It changes with what a profile or a workflow says, and not with how the file is laid out. */
export function definitionDigest(definition: unknown): string {
  return sha256(canonicalJson(definition));
}

export function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((member) => isDeeperThan(member, levels - 1));
}

function keyOf(path: PropertyKey[]): string {
  const key = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`)).join("");
  return key.slice(1) || WHOLE;
}
