import { readFileSync, statSync } from "node:fs";
import { decodeText } from "../text/decode.js";

/** Undefined unless it is a plain text file of at most `maxBytes`. What the system refuses is thrown. */
export function readSmallText(path: string, maxBytes = 1 << 20): string | undefined {
  const stats = statSync(path);
  return stats.isFile() && stats.size <= maxBytes ? decodeText(readFileSync(path)) : undefined;
}
