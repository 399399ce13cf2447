import { createHash } from "node:crypto";

/** Twelve hex digits. They are stored in users' files, so this must never change. */
export function digestOf(text: string): string {
  return createHash("sha1").update(text).digest("hex").slice(0, 12);
}
