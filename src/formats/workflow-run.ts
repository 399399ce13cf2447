// A run of a workflow, as it is stored: JSON, signed with a key that never leaves the machine.
import { createHmac, timingSafeEqual } from "node:crypto";
import { isRecord } from "../text/json.js";
import { MAX_NESTING } from "../text/yaml.js";
import { canonicalJson } from "./canonical-json.js";
import { isDeeperThan } from "./profile/profile.js";

export const RUN_SCHEMA_VERSION = 2;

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

export function signRun({ integrity: _, ...run }: WorkflowRun, key: Buffer): WorkflowRun {
  return { ...run, integrity: signatureOf(run, key) };
}

/** The run, or why it cannot be trusted. Whatever bears a good signature was written by a tool, and so has the shape. */
export function readRun(text: string, runId: string, key: Buffer): WorkflowRun | string {
  let record: unknown;
  try {
    record = JSON.parse(text);
  } catch {
    return "its file is not valid JSON";
  }
  if (!isRecord(record) || isDeeperThan(record, MAX_NESTING)) return "its file does not hold a run";
  if (record.schemaVersion !== RUN_SCHEMA_VERSION) return `its schemaVersion is not ${RUN_SCHEMA_VERSION}`;
  const { integrity, ...signed } = record;
  const [stored, expected] = [
    Buffer.from(typeof integrity === "string" ? integrity : ""),
    Buffer.from(signatureOf(signed, key)),
  ];
  if (stored.length !== expected.length || !timingSafeEqual(stored, expected))
    return "it fails its integrity check: the file was edited, or signed with another key";
  return record.runId === runId ? (record as unknown as WorkflowRun) : "its file holds another run";
}

function signatureOf(run: object, key: Buffer): string {
  return createHmac("sha256", key).update(canonicalJson(run)).digest("hex");
}
