// An artifact's manifest, and what its body must be.

import type { ArtifactManifest } from "../model/workflows.js";
import { isRecord, jsonOrUndefined } from "../text/json.js";
import { SHA256 } from "./profile/names.js";
import type { ArtifactType } from "./profile/schema.js";
import { valueProblems } from "./profile/values.js";

/** Only the known fields, so that a manifest cannot carry anything else into an answer. */
export function parseManifest(text: string): ArtifactManifest | undefined {
  const record = jsonOrUndefined(text);
  if (!isRecord(record)) return undefined;
  const { artifactType, slug, sha256, bytes, contentKind, writtenAt } = record;
  const isShort = (value: unknown): value is string => typeof value === "string" && value.length <= 128;
  if (!isShort(artifactType) || !isShort(slug) || !isShort(writtenAt) || !isShort(sha256) || !SHA256.test(sha256))
    return undefined;
  if (typeof bytes !== "number" || (contentKind !== "json" && contentKind !== "text")) return undefined;
  return { artifactType, slug, sha256, bytes, contentKind, writtenAt };
}

/** One sentence for each; none quotes the body. */
export function bodyProblems(body: string, { contentKind, maxBytes, metadata }: ArtifactType): string[] {
  if (Buffer.byteLength(body) > maxBytes) return [`It is larger than the type's maxBytes of ${maxBytes}.`];
  if (contentKind === "text") return [];
  const value = jsonOrUndefined(body);
  if (value === undefined) return ["It is not valid JSON."];
  if (!metadata) return [];
  return isRecord(value) ? valueProblems(value, metadata) : ["It must be a JSON object."];
}
