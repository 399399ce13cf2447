import { closeSync, constants, fstatSync, openSync, readSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { systemCodeOf } from "../model/errors.js";
import type { SkipReason } from "../model/pages.js";
import { isInside } from "../project/files.js";
import { decodeText, isCleanUtf8 } from "../text/decode.js";
import { isPrivateKeyFile, redactSecrets } from "../text/secrets.js";

/** Never through a link, and never waiting on a pipe. Windows has neither flag. */
const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);

export type Unread = { kind: "gone" } | { kind: "skipped"; reason: SkipReason };

/** `foldersInside` remembers the folders that were found to lie in the project. */
export function readBytes(
  root: string,
  path: string,
  maxBytes: number,
  foldersInside?: Set<string>,
): Unread | { kind: "read"; bytes: Buffer } {
  const file = join(root, path);
  let descriptor: number | undefined;
  try {
    // Git goes on listing tracked files below a folder that has become a link.
    const place = OPEN_FLAGS & constants.O_NOFOLLOW ? dirname(file) : file;
    if (!foldersInside?.has(place) && !isInside(root, realpathSync.native(place))) return skipped("symlink");
    foldersInside?.add(place);
    descriptor = openSync(file, OPEN_FLAGS);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return skipped(stats.isDirectory() ? "nested-repository" : "unreadable");
    if (stats.size > maxBytes) return skipped("too-large");
    return { kind: "read", bytes: readUpTo(descriptor, stats.size) };
  } catch (error) {
    const code = systemCodeOf(error);
    return code === "ENOENT" || code === "ENOTDIR"
      ? { kind: "gone" }
      : skipped(code === "ELOOP" ? "symlink" : "unreadable");
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function readUpTo(descriptor: number, size: number): Buffer {
  const bytes = Buffer.allocUnsafe(size);
  for (let length = 0; length < size; ) {
    const count = readSync(descriptor, bytes, length, size - length, null);
    if (count === 0) return bytes.subarray(0, length);
    length += count;
  }
  return bytes;
}

/** The text that may be indexed, and the same bytes if they are just that text in UTF-8. */
export function indexableText(bytes: Buffer): Unread | { kind: "text"; text: string; bytes: Buffer | undefined } {
  const decoded = decodeText(bytes);
  if (decoded === undefined) return skipped("binary");
  if (isPrivateKeyFile(decoded)) return skipped("secret");
  const text = redactSecrets(decoded);
  return { kind: "text", text, bytes: text === decoded && isCleanUtf8(bytes) ? bytes : undefined };
}

function skipped(reason: SkipReason): Unread {
  return { kind: "skipped", reason };
}
