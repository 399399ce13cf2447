// Artifacts from agents. Each waits in the review queue with its whole body.
import { textOf } from "../../formats/fields.js";
import { isSlugSafe } from "../../formats/profile/names.js";
import { statusOf } from "../../formats/review-status.js";
import { WikiplaneError } from "../../model/errors.js";
import type { ArtifactInput } from "../../model/workflows.js";
import { PENDING_ARTIFACTS } from "../../project/profile-files.js";
import { readOwnFile } from "../own-files.js";
import { requireProfile } from "../profile/load.js";
import type { FileChange, Project, Recorded } from "../review/kind.js";
import { addRecord, readRecords } from "../review/records.js";
import { openWiki, type Wiki } from "../wiki/wiki.js";
import { checkedArtifact, isPlaceTaken, storeArtifact } from "./store.js";

export function pendingArtifacts(project: Project): Recorded[] {
  const wiki = openWiki(project);
  const inputs = new Map<string, ArtifactInput>();
  const submissions = readRecords(
    project,
    PENDING_ARTIFACTS,
    (id, { artifactType, slug, body, status, by, created_at }) => {
      if (!isSlugSafe(artifactType) || !isSlugSafe(slug) || typeof body !== "string")
        throw new SyntaxError('it needs an "artifactType", a "slug" and a "body"');
      const input = { artifactType, slug, body };
      const target = `${wiki.layout.artifacts}/${artifactType}/${slug}`;
      inputs.set(id, input);
      return {
        item: {
          id,
          kind: "artifact",
          status: statusOf(status),
          title: `${artifactType}/${slug}`,
          target,
          by: textOf(by) ?? "unknown-agent",
          created_at: textOf(created_at) ?? "",
        },
        change: () => changeFor(wiki, input, target),
      };
    },
  );
  // The queue writes the body, and the manifest must follow it.
  return submissions.map((submission) => ({
    ...submission,
    record(status) {
      const input = inputs.get(submission.item.id);
      const profile = status === "approved" && requireProfile(wiki);
      if (profile && input) storeArtifact(wiki, profile, checkedArtifact(wiki, profile, input));
      submission.record(status);
    },
  }));
}

/** Call it under the lock. Returns its id in the queue. */
export function stageArtifact(project: Project, { artifactType, slug, body }: ArtifactInput, by: string): string {
  return addRecord(project.root, PENDING_ARTIFACTS, "artifact", pendingArtifacts(project), {
    artifactType,
    slug,
    by,
    body,
  });
}

function changeFor(wiki: Wiki, input: ArtifactInput, target: string): FileChange {
  try {
    const profile = requireProfile(wiki);
    const { path, ref } = checkedArtifact(wiki, profile, input);
    const obstacle = isPlaceTaken(wiki, profile, ref) ? "Another artifact has taken its place." : undefined;
    return { path, before: readOwnFile(wiki.root, path), after: input.body, obstacle };
  } catch (error) {
    if (!(error instanceof WikiplaneError)) throw error;
    return { path: target, before: undefined, after: input.body, obstacle: error.message };
  }
}
