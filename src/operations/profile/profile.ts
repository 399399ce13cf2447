import { readOwnFile, writeOwnFile } from "../../author/own-files.js";
import { DECISION_RECORDS, plainEntities } from "../../author/profile/examples.js";
import type { ProfileFinding } from "../../author/profile/finding.js";
import { profileFindings } from "../../author/profile/health.js";
import { loadProfile, readProfile, requireProfile } from "../../author/profile/load.js";
import { withWikiLock } from "../../author/wiki/lock.js";
import { openWiki } from "../../author/wiki/wiki.js";
import { type Profile, parseProfile } from "../../formats/profile/profile.js";
import { ownValue } from "../../formats/profile/values.js";
import { slugOf } from "../../formats/slug.js";
import { WikiplaneError } from "../../model/errors.js";
import { withJsonValue } from "../../text/json.js";
import { projectOf } from "../authoring.js";
import type { Workspace } from "../workspace.js";

export interface ShownProfile {
  path: string;
  /** Null if the project has none. */
  profile: Profile | null;
}

export interface ProfileReport {
  path: string;
  exists: boolean;
  /** Whether the file itself is valid. The findings may also be about pages, artifacts and runs. */
  valid: boolean;
  findings: ProfileFinding[];
}

export interface InitProfileInput {
  /** By default, from the project's name. */
  profileId?: string;
  /** Plain types of page to declare. Without any, decision records and their workflow are. */
  entityTypes?: string[];
}

export async function showProfile(workspace: Workspace): Promise<ShownProfile> {
  const wiki = openWiki(projectOf(workspace));
  return { path: wiki.layout.profile, profile: loadProfile(wiki) ?? null };
}

export async function validateProfile(workspace: Workspace): Promise<ProfileReport> {
  const wiki = openWiki(projectOf(workspace));
  const parsed = readProfile(wiki);
  const valid = !parsed || parsed.profile !== undefined;
  return { path: wiki.layout.profile, exists: parsed !== undefined, valid, findings: await profileFindings(wiki) };
}

/** Writes a profile, or adds to the one that is there. Nothing that it declares already is changed. */
export function initProfile(
  workspace: Workspace,
  { profileId, entityTypes = [] }: InitProfileInput = {},
): Promise<ShownProfile> {
  return withWikiLock(projectOf(workspace), (wiki) => {
    const path = wiki.layout.profile;
    const old = loadProfile(wiki);
    if (old && profileId !== undefined && profileId !== old.profileId)
      throw new WikiplaneError(
        "conflict",
        `${path} holds the profile ${old.profileId}.`,
        "Leave the id out to add to it.",
      );
    const ownName = slugOf(wiki.config.name.replace(/[^A-Za-z0-9]+/g, " ")).replace(/^default$/, "") || "project";
    let text =
      readOwnFile(wiki.root, path) ??
      `${JSON.stringify({ schemaVersion: 1, profileId: profileId ?? ownName }, null, 2)}\n`;
    const parts = entityTypes.length > 0 ? plainEntities(entityTypes) : DECISION_RECORDS;
    for (const group of ["entities", "workflows", "workflowActions"] as const) {
      for (const [name, value] of Object.entries(parts[group] ?? {})) {
        if (ownValue<unknown>(old?.[group], name)) continue;
        text = withJsonValue(text, [group, name], value);
      }
    }
    const [problem] = parseProfile(text).problems;
    if (problem) throw new WikiplaneError("usage", `The profile would be invalid: ${problem.key} ${problem.message}.`);
    writeOwnFile(wiki.root, path, text);
    return { path, profile: requireProfile(wiki) };
  });
}
