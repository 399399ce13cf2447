// Reads the fields of another server's JSON, in which anything may be missing or of the wrong type.
import { isRecord, jsonOrUndefined } from "../text/json.js";
import { RemoteError } from "./remote-error.js";

export type Fields = Record<string, unknown>;

export function parsedJson(text: string): unknown {
  const value = jsonOrUndefined(text);
  if (value !== undefined) return value;
  throw new RemoteError("invalid-reply", "The server's reply is not JSON.");
}

/** A reply that has at least one of the lists by which its kind is known. */
export function replyWith(reply: unknown, kind: string, ...lists: string[]): Fields {
  if (isRecord(reply) && lists.some((key) => Array.isArray(reply[key]))) return reply;
  throw unexpected(kind);
}

export function unexpected(kind: string): RemoteError {
  return new RemoteError("invalid-reply", `The server's reply is not ${kind}.`);
}

export function recordsOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}

/** The first that is text and not blank. */
export function firstText(...values: unknown[]): string | undefined {
  return values.find((value): value is string => typeof value === "string" && value.trim() !== "");
}

export function numberOf(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}
