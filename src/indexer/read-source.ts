import { closeSync, constants, fstatSync, openSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { systemCodeOf } from "../model/errors.js";
import type { SkipReason } from "../model/pages.js";
import { isInside } from "../project/files.js";
import { decodeText } from "../text/decode.js";
import { sha1 } from "../text/hash.js";
import { isPrivateKeyFile, redactSecrets } from "../text/secrets.js";

/** Never through a link, and never waiting on a pipe. Windows has neither flag. */
const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);

export type Unread = { kind: "gone" } | { kind: "skipped"; reason: SkipReason };

export function readBytes(
  root: string,
  path: string,
  maxBytes: number,
): Unread | { kind: "read"; bytes: Buffer; hash: string } {
  const file = join(root, path);
  let descriptor: number | undefined;
  try {
    // Git goes on listing tracked files below a folder that has become a link.
    if (!isInside(root, realpathSync.native(OPEN_FLAGS & constants.O_NOFOLLOW ? dirname(file) : file)))
      return skipped("symlink");
    descriptor = openSync(file, OPEN_FLAGS);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return skipped(stats.isDirectory() ? "nested-repository" : "unreadable");
    if (stats.size > maxBytes) return skipped("too-large");
    const bytes = readFileSync(descriptor);
    return { kind: "read", bytes, hash: sha1(bytes) };
  } catch (error) {
    const code = systemCodeOf(error);
    return code === "ENOENT" || code === "ENOTDIR"
      ? { kind: "gone" }
      : skipped(code === "ELOOP" ? "symlink" : "unreadable");
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** The text that may be indexed. */
export function indexableText(bytes: Buffer): Unread | { kind: "text"; text: string } {
  const text = decodeText(bytes);
  if (text === undefined) return skipped("binary");
  return isPrivateKeyFile(text) ? skipped("secret") : { kind: "text", text: redactSecrets(text) };
}

function skipped(reason: SkipReason): Unread {
  return { kind: "skipped", reason };
}
