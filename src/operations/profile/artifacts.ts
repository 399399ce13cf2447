import { checkedArtifact, storeArtifact, verdictOn } from "../../author/artifacts/store.js";
import { hasTrustedWrite, requireProfile, TRUSTED_WRITE } from "../../author/profile/load.js";
import { withWikiLock } from "../../author/wiki/lock.js";
import { openWiki } from "../../author/wiki/wiki.js";
import { isSlugSafe, SHA256, SLUG_RULE } from "../../formats/profile/names.js";
import { WikiplaneError } from "../../model/errors.js";
import type { ArtifactInput, ArtifactRef, ArtifactVerdict } from "../../model/workflows.js";
import { projectOf } from "../authoring.js";
import type { Workspace } from "../workspace.js";

/** Stores the body byte for byte, in place of any earlier one under that type and slug. */
export async function writeArtifact(workspace: Workspace, input: ArtifactInput): Promise<{ ref: ArtifactRef }> {
  if (typeof input.body !== "string") throw new WikiplaneError("usage", "The body must be text.");
  const project = projectOf(workspace);
  const profile = requireProfile(openWiki(project));
  const artifact = checkedArtifact(openWiki(project), profile, { ...input, artifactType: String(input.artifactType) });
  if (!hasTrustedWrite(profile)) {
    const hint = `Set ${TRUSTED_WRITE}=${profile.profileId} in the environment.`;
    throw new WikiplaneError("conflict", "An artifact is written without review, which has not been allowed.", hint);
  }
  await withWikiLock(project, (wiki) => storeArtifact(wiki, profile, artifact));
  return { ref: artifact.ref };
}

export async function verifyArtifact(
  workspace: Workspace,
  { artifactType, slug, sha256 }: ArtifactRef,
): Promise<ArtifactVerdict> {
  for (const [name, value] of Object.entries({ artifactType, slug })) {
    if (!isSlugSafe(value)) throw new WikiplaneError("usage", `${name} must be ${SLUG_RULE}.`);
  }
  if (!SHA256.test(sha256)) throw new WikiplaneError("usage", "sha256 must be 64 lower-case hexadecimal digits.");
  const wiki = openWiki(projectOf(workspace));
  const profile = requireProfile(wiki);
  if (Object.keys(profile.artifacts ?? {}).length === 0)
    throw new WikiplaneError(
      "not-found",
      "The profile declares no types of artifact.",
      `Add "artifacts" to ${wiki.layout.profile}.`,
    );
  return verdictOn(wiki, profile, { artifactType, slug, sha256 });
}
