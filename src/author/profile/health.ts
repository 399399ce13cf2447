// What lint and status say about a project that has a profile.

import { readFrontMatter } from "../../extract/markdown/front-matter.js";
import { isSlugSafe, parseArtifactRef, SLUG_RULE } from "../../formats/profile/names.js";
import type { Profile } from "../../formats/profile/profile.js";
import type { EntityType } from "../../formats/profile/schema.js";
import { ownValue, stateProblem, valueProblems } from "../../formats/profile/values.js";
import type { WikiPage } from "../../formats/wiki-page.js";
import { HEALTH_MEANINGS, verdictOn } from "../artifacts/store.js";
import { pageSlugs, readPages, type Wiki } from "../wiki/wiki.js";
import { RunStore } from "../workflow/run-store.js";
import { statusOfRun } from "../workflow/status.js";
import type { ProfileFinding } from "./finding.js";
import { graphFindings } from "./graph-files.js";
import { loadProfile, readProfile } from "./load.js";
import { brokenFrontMatter, directoryOfType, typesByDirectory } from "./typed-pages.js";

export interface ProfileStatus {
  profileId: string;
  digest: string;
  entityCounts: Record<string, number>;
}

/** Undefined without a profile. Throws if it is invalid. */
export function profileStatus(wiki: Wiki): ProfileStatus | undefined {
  const profile = loadProfile(wiki);
  if (!profile) return undefined;
  const counts = Object.entries(profile.entities).map(([name, type]) => [
    name,
    pageSlugs(wiki, directoryOfType(type)).length,
  ]);
  return { profileId: profile.profileId, digest: profile.digest, entityCounts: Object.fromEntries(counts) };
}

/** The profile itself, its pages, the artifacts that they refer to, its relations and events, and the runs. */
export async function profileFindings(wiki: Wiki): Promise<ProfileFinding[]> {
  const { profile, problems = [] } = readProfile(wiki) ?? {};
  if (problems.length > 0) {
    const place = { rule: "profile/invalid", severity: "error", path: wiki.layout.profile } as const;
    return problems.map(({ key, message }) => ({ ...place, message: `${key} ${message}.` }));
  }
  const store = await RunStore.open(wiki);
  const runs = store.ids().flatMap((runId): ProfileFinding[] => {
    const { classification, problem } = statusOfRun(wiki, profile, store, runId);
    if (classification === "current" || classification === "historical") return [];
    const fault = problem ?? `its workflow has changed; run \`wikiplane workflow adapt ${runId}\``;
    return [
      {
        rule: "workflow-run-health",
        severity: "warning",
        path: store.pathOf(runId),
        message: `The run is held: ${fault}.`,
      },
    ];
  });
  return profile ? [...typedPageFindings(wiki, profile), ...graphFindings(wiki, profile), ...runs] : runs;
}

function typedPageFindings(wiki: Wiki, profile: Profile): ProfileFinding[] {
  return [...typesByDirectory(profile)].flatMap(([directory, { type }]) =>
    readPages(wiki, [directory]).flatMap((page) => pageFindings(wiki, profile, type, page)),
  );
}

function pageFindings(
  wiki: Wiki,
  profile: Profile,
  type: EntityType,
  { path, slug, fields, text }: WikiPage,
): ProfileFinding[] {
  const findings: ProfileFinding[] = [];
  const report = (rule: string, severity: ProfileFinding["severity"], message: string): void =>
    void findings.push({ rule, severity, path, message });
  if (!isSlugSafe(slug)) report("profile/non-slug-safe-filename", "error", `The file's name must be ${SLUG_RULE}.`);
  if (typeof fields.slug === "string" && fields.slug !== slug)
    report("profile/slug-mismatch", "error", `"slug" must be ${slug}, like the file's name.`);
  const broken = readFrontMatter(text).problem;
  if (broken) report("profile/field-violation", "warning", brokenFrontMatter(broken));
  for (const problem of valueProblems(fields, type.fields, type.requiredFields))
    report("profile/field-violation", "warning", problem);
  const state = stateProblem(fields, type);
  if (state) report("invalid-lifecycle-state", "warning", state);
  for (const [name, rule] of Object.entries(type.fields ?? {})) {
    const written = rule.type.startsWith("artifactRef") ? [ownValue(fields, name)].flat() : [];
    for (const ref of written.flatMap((value) => parseArtifactRef(value) ?? [])) {
      const { health } = verdictOn(wiki, profile, ref);
      const message = `"${name}" refers to ${ref.artifactType}/${ref.slug}: ${HEALTH_MEANINGS[health]}.`;
      if (health !== "ok") report(health, health === "artifact-unreadable" ? "warning" : "error", message);
    }
  }
  return findings;
}
