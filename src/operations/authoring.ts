// What the operations that write files have in common.
import type { Project } from "../author/review/kind.js";
import { plainText } from "../formats/inert-text.js";
import { WikiplaneError } from "../model/errors.js";
import { oneLine } from "../text/lines.js";
import { redactSecrets } from "../text/secrets.js";
import { someText } from "./input.js";
import type { Workspace } from "./workspace.js";

const MAX_TEXT_KIB = 64;

export function projectOf(workspace: Workspace): Project {
  return { root: workspace.root, config: workspace.config(), warn: (message) => workspace.notifyOnce(message) };
}

/** Text that is about to be kept in a file that is meant to be committed. */
export function storableText(workspace: Workspace, name: string, value: unknown): string {
  const text = someText(name, value);
  if (Buffer.byteLength(text) > MAX_TEXT_KIB * 1024) {
    throw new WikiplaneError(
      "limit",
      `The ${name} is longer than ${MAX_TEXT_KIB} KiB.`,
      "Shorten it, or keep it as a document of the project.",
    );
  }
  const plain = plainText(text).trim();
  const safe = redactSecrets(plain);
  if (safe !== plain)
    workspace.notify(`The ${name} held what looks like a secret, which was replaced by "[redacted]".`);
  return safe;
}

/** A short label, or undefined if none was given. */
export function storableLine(
  workspace: Workspace,
  name: string,
  value: string | undefined,
  length: number,
): string | undefined {
  return value?.trim() ? oneLine(storableText(workspace, name, value), length) : undefined;
}
