import { sha1 } from "../text/hash.js";

/** Twelve hex digits. They are stored in users' files, so this must never change. */
export function digestOf(text: string): string {
  return sha1(text).slice(0, 12);
}

/** The hash of the compiler's files: of sources, drafts and pages. */
export function sha256(data: string | Uint8Array): string {
  return process.getBuiltinModule("node:crypto").hash("sha256", data);
}
