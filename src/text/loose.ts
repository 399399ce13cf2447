// Parsed values that may be of any type, read as the one that is wanted or else as empty.
import { isRecord } from "./json.js";

export function recordOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
