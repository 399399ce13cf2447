// The names that a profile, and what refers to it, are made of.
import type { ArtifactRef } from "../../model/workflows.js";

const SLUG_SAFE = /^[a-z0-9][a-z0-9-]{0,127}$/;
export const SLUG_RULE = "lower-case letters, digits and hyphens, starting with a letter or digit";
export const SHA256 = /^[0-9a-f]{64}$/;

export function isSlugSafe(value: unknown): value is string {
  return typeof value === "string" && SLUG_SAFE.test(value);
}

export interface Gate {
  kind: "agent" | "human" | "trust";
  id: string;
}

/** `<kind>:<id>`. */
export function parseGate(written: string | undefined): Gate | undefined {
  const [, kind, id] = /^(\w+):(.*)$/.exec(written ?? "") ?? [];
  return (kind === "agent" || kind === "human" || kind === "trust") && isSlugSafe(id) ? { kind, id } : undefined;
}

/** `<type>/<slug>@sha256:<64 hex>`. */
export function parseArtifactRef(written: unknown): ArtifactRef | undefined {
  const [, artifactType, slug, sha256 = ""] =
    (typeof written === "string" && /^([^/]+)\/([^@]+)@sha256:(.+)$/.exec(written)) || [];
  return isSlugSafe(artifactType) && isSlugSafe(slug) && SHA256.test(sha256)
    ? { artifactType, slug, sha256 }
    : undefined;
}

export function formatArtifactRef({ artifactType, slug, sha256 }: ArtifactRef): string {
  return `${artifactType}/${slug}@sha256:${sha256}`;
}
