// Artifacts, workflow actions and runs, as callers see them. The shapes are llmwiki's.

export interface ArtifactRef {
  artifactType: string;
  slug: string;
  sha256: string;
}

export interface ArtifactManifest extends ArtifactRef {
  bytes: number;
  contentKind: "json" | "text";
  writtenAt: string;
}

export interface ArtifactInput {
  artifactType: string;
  slug: string;
  body: string;
}

export type ArtifactHealth =
  | "ok"
  | "artifact-dangling"
  | "artifact-unreadable"
  | "artifact-store-unavailable"
  | "artifact-bytes-tampered"
  | "artifact-hash-mismatch"
  | "artifact-schema-invalid";

/** The manifest's fields, if it can be read, and never the body. */
export type ArtifactVerdict = Partial<ArtifactManifest> & { health: ArtifactHealth };

export type StageStatus = "pending" | "running" | "awaiting-gate" | "completed" | "failed";

export interface RunEvent {
  type: string;
  at: string;
  actorKind: "system" | "agent" | "human";
  actorLabel?: string;
  stageId?: string;
  gateId?: string;
  decision?: string;
  detail?: string;
  stateVersionBefore: number;
  stateVersionAfter: number;
}

export interface StageOutput {
  entityType?: string;
  artifactType?: string;
  slug: string;
  /** Of an artifact's body. */
  sha256?: string;
  /** `stage-for-review` until the run has seen it approved. */
  decision: "allow" | "stage-for-review";
  /** Its id in the review queue. */
  candidateId?: string;
  /** The hash of the different page that stood in its place when it was staged. */
  replaces?: string;
}

export interface WorkflowRun {
  schemaVersion: number;
  runId: string;
  workflowId: string;
  workflowDigest: string;
  profileDigest: string;
  knownStageIds: string[];
  status: "pending" | "running" | "completed" | "cancelled" | "failed";
  currentStage: string | null;
  stageLog: { stageId: string; status: StageStatus }[];
  inputs: Record<string, unknown>;
  outputs: Record<string, StageOutput>;
  owner?: string;
  stateVersion: number;
  startedAt: string;
  updatedAt: string;
  events: RunEvent[];
  satisfiedGates: string[];
  integrity?: string;
}

export interface RunStatus {
  runId: string;
  classification: "current" | "historical" | "needs-adaptation" | "blocked-by-config";
  run?: WorkflowRun;
  problem?: string;
  awaitingGate?: string;
  awaitingTrustGate?: boolean;
  awaitingOutput?: boolean;
  nextSubmitEntityType?: string;
  nextSubmitArtifactType?: string;
  /** The id in the review queue of the stage's output. */
  awaitingReview?: string;
}

export const SURFACES = ["cli", "sdk", "mcp", "viewer"] as const;
/** Lowest first. */
export const PERMISSIONS = ["disabled", "read-only", "staged-write", "trusted-write"] as const;
export const OPERATIONS = ["start", "submit", "gate", "advance", "cancel", "fail", "resume", "status"] as const;

export type Surface = (typeof SURFACES)[number];
export type Permission = (typeof PERMISSIONS)[number];

export interface InputRule {
  type: "string" | "string[]" | "number" | "boolean" | "entityRef";
  required?: boolean;
  default?: unknown;
  entityTypes?: string[];
}

export interface ActionSummary {
  actionId: string;
  label: string;
  workflow: string;
  operation: (typeof OPERATIONS)[number];
}

export interface ActionDetail extends ActionSummary {
  inputSchema?: Record<string, InputRule>;
  gate?: string;
  trustGate?: string;
  effectivePermissions: Record<Surface, Permission>;
}

export interface ActionResult extends Pick<ActionSummary, "actionId" | "operation"> {
  effectivePermission: Permission;
  /** By the operation: a run, `{run, outcome}`, `{run, applied, decision}`, or status rows. */
  result: unknown;
}
