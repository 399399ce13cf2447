import { sha1 } from "../text/hash.js";

/** Twelve hex digits. They are stored in users' files, so this must never change. */
export function digestOf(text: string): string {
  return sha1(text).slice(0, 12);
}
