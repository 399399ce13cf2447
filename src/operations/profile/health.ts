// The way to a profile's checks. A project that has no profile loads none of them.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ProfileFinding } from "../../author/profile/finding.js";
import { orWarn, type Wiki } from "../../author/wiki/wiki.js";
import type { PackWarning } from "../../model/context-pack.js";
import type { WikiStatus } from "../../model/wiki.js";

/** llmwiki's warning for each kind of finding. */
const WARNING_CODES: [rule: RegExp, code: string][] = [
  [/^artifact-/, "artifact-ref-unhealthy"],
  [/^relation-store-/, "relation-store-unavailable"],
  [/^dangling-relation$/, "dangling-relation"],
  [/^profile\/invalid$/, "profile-invalid"],
];

export async function profileSummary(wiki: Wiki): Promise<WikiStatus["profile"]> {
  const checks = await checksFor(wiki);
  return checks && orWarn(wiki, () => checks.profileStatus(wiki));
}

export async function profileProblems(wiki: Wiki): Promise<ProfileFinding[]> {
  return (await checksFor(wiki))?.profileFindings(wiki) ?? [];
}

/** One for each kind of problem, with its first case. */
export async function profileWarnings(wiki: Wiki): Promise<PackWarning[]> {
  const problems = await profileProblems(wiki);
  return WARNING_CODES.flatMap(([pattern, code]) => {
    const [first, ...rest] = problems.filter(({ rule }) => pattern.test(rule));
    const more = rest.length > 0 ? ` \`wikiplane lint\` lists ${rest.length} more.` : "";
    return first ? { code, message: `${first.path}: ${first.message}${more}` } : [];
  });
}

async function checksFor({ root, layout }: Wiki): Promise<typeof import("../../author/profile/health.js") | undefined> {
  const isNeeded = [layout.profile, layout.workflows].some((path) => existsSync(join(root, path)));
  return isNeeded ? import("../../author/profile/health.js") : undefined;
}
