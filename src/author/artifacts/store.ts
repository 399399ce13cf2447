// Artifacts: files that pages and runs refer to by their hash, each beside its manifest.
import { isUtf8 } from "node:buffer";
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { bodyProblems, parseManifest } from "../../formats/artifact.js";
import { isSlugSafe, SLUG_RULE } from "../../formats/profile/names.js";
import type { Profile } from "../../formats/profile/profile.js";
import type { ArtifactType } from "../../formats/profile/schema.js";
import { ownValue } from "../../formats/profile/values.js";
import { readBytes } from "../../indexer/read-source.js";
import { WikiplaneError } from "../../model/errors.js";
import { folderOf, foldersAbove } from "../../model/paths.js";
import type {
  ArtifactHealth,
  ArtifactInput,
  ArtifactManifest,
  ArtifactRef,
  ArtifactVerdict,
} from "../../model/workflows.js";
import { writeProjectFile } from "../../project/files.js";
import { decodeText } from "../../text/decode.js";
import { sha256 } from "../../text/hash.js";
import { declared } from "../profile/load.js";
import type { Wiki } from "../wiki/wiki.js";

/** An artifact that has been held to its type. */
export interface CheckedArtifact {
  ref: ArtifactRef;
  type: ArtifactType;
  path: string;
  body: string;
}

const MAX_MANIFEST_BYTES = 64 << 10;

export const HEALTH_MEANINGS: Record<ArtifactHealth, string> = {
  ok: "it is what the reference says",
  "artifact-dangling": "its type is not declared, or its body or manifest is missing",
  "artifact-unreadable": "a file is a link, cannot be read, or is larger than its type allows",
  "artifact-store-unavailable": "its manifest is malformed, or wrong about its type, slug, kind or size",
  "artifact-bytes-tampered": "its body was changed after it was written",
  "artifact-hash-mismatch": "it is intact, and has another hash",
  "artifact-schema-invalid": "its body does not fit its type",
};

export function checkedArtifact(
  wiki: Wiki,
  profile: Profile,
  { artifactType, slug, body }: ArtifactInput,
): CheckedArtifact {
  const type = declared("type of artifact", artifactType, profile.artifacts);
  const problems = isSlugSafe(slug) ? bodyProblems(body, type) : [`The slug must be ${SLUG_RULE}.`];
  if (problems.length > 0)
    throw new WikiplaneError("bad-source", `The ${artifactType} is not written.`, problems.join(" "));
  const ref = { artifactType, slug, sha256: sha256(body) };
  return { ref, type, body, path: bodyPath(wiki, ref, type) };
}

/** Call it under the lock. Writing the same bytes again changes nothing, not even the time. */
export function storeArtifact(wiki: Wiki, profile: Profile, { ref, type, path, body }: CheckedArtifact): void {
  if (verdictOn(wiki, profile, ref).health === "ok") return;
  if (isBehindLink(wiki, path) || isBehindLink(wiki, manifestPath(path)))
    throw new WikiplaneError("outside-root", `The way to ${path} is through a link.`, "Remove the link.");
  const manifest: ArtifactManifest = {
    ...ref,
    bytes: Buffer.byteLength(body),
    contentKind: type.contentKind,
    writtenAt: new Date().toISOString(),
  };
  writeProjectFile(wiki.root, path, body);
  writeProjectFile(wiki.root, manifestPath(path), `${JSON.stringify(manifest, null, 2)}\n`);
  // A checkout that converted line ends would change the hash.
  const attributes = `${wiki.layout.artifacts}/${ref.artifactType}/.gitattributes`;
  if (readBytes(wiki.root, attributes, 0).kind === "gone") writeProjectFile(wiki.root, attributes, "* -text\n");
}

export function verdictOn(wiki: Wiki, profile: Profile, ref: ArtifactRef): ArtifactVerdict {
  const type = ownValue(profile.artifacts, ref.artifactType);
  if (!type) return { health: "artifact-dangling" };
  const path = bodyPath(wiki, ref, type);
  if (isBehindLink(wiki, folderOf(path))) return { health: "artifact-unreadable" };
  const body = readBytes(wiki.root, path, type.maxBytes);
  const record = readBytes(wiki.root, manifestPath(path), MAX_MANIFEST_BYTES);
  const manifest = record.kind === "read" ? parseManifest(decodeText(record.bytes) ?? "") : undefined;
  const verdict = (health: ArtifactHealth): ArtifactVerdict => ({ ...manifest, health });
  if (body.kind === "gone" || record.kind === "gone") return verdict("artifact-dangling");
  if (body.kind === "skipped" || record.kind === "skipped") {
    const isTooLarge = body.kind === "skipped" && body.reason === "too-large";
    const hasGrown = isTooLarge && manifest && lstatSync(join(wiki.root, path)).size !== manifest.bytes;
    return verdict(hasGrown ? "artifact-bytes-tampered" : "artifact-unreadable");
  }
  const isTruthful =
    manifest?.artifactType === ref.artifactType &&
    manifest.slug === ref.slug &&
    manifest.contentKind === type.contentKind &&
    manifest.bytes === body.bytes.length;
  if (!isTruthful) return verdict("artifact-store-unavailable");
  if (sha256(body.bytes) !== manifest.sha256) return verdict("artifact-bytes-tampered");
  if (ref.sha256 !== manifest.sha256) return verdict("artifact-hash-mismatch");
  const fits = isUtf8(body.bytes) && bodyProblems(body.bytes.toString(), type).length === 0;
  return verdict(fits ? "ok" : "artifact-schema-invalid");
}

/** Whether other bytes are stored under that type and slug. */
export function isPlaceTaken(wiki: Wiki, profile: Profile, ref: ArtifactRef): boolean {
  return !["ok", "artifact-dangling"].includes(verdictOn(wiki, profile, ref).health);
}

function bodyPath({ layout }: Wiki, { artifactType, slug }: ArtifactRef, { fileName }: ArtifactType): string {
  return `${layout.artifacts}/${artifactType}/${slug}/${fileName}`;
}

function manifestPath(path: string): string {
  return `${path}.manifest.json`;
}

function isBehindLink({ root }: Wiki, path: string): boolean {
  return [path, ...foldersAbove(path)].some((step) => {
    try {
      return lstatSync(join(root, step)).isSymbolicLink();
    } catch {
      return false;
    }
  });
}
