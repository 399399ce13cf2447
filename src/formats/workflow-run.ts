// A run of a workflow, as it is stored: JSON, signed with a key that never leaves the machine.

import { createHmac, timingSafeEqual } from "node:crypto";
import type { WorkflowRun } from "../model/workflows.js";
import { isRecord, jsonOrUndefined, MAX_NESTING } from "../text/json.js";
import { canonicalJson } from "./canonical-json.js";
import { isDeeperThan } from "./profile/profile.js";

export const RUN_SCHEMA_VERSION = 2;

export function signRun({ integrity: _, ...run }: WorkflowRun, key: Buffer): WorkflowRun {
  return { ...run, integrity: signatureOf(run, key) };
}

/** The run, or why it cannot be trusted. Whatever bears a good signature was written by a tool, and so has the shape. */
export function readRun(text: string, runId: string, key: Buffer): WorkflowRun | string {
  const record = jsonOrUndefined(text);
  if (record === undefined) return "its file is not valid JSON";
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
