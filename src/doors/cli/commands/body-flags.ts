import { isUtf8 } from "node:buffer";
import { closeSync, openSync, readSync } from "node:fs";
import { messageOf, WikiplaneError } from "../../../model/errors.js";
import { decodeText } from "../../../text/decode.js";
import type { Arguments, Flag } from "../command.js";

const MAX_BODY_BYTES = 2 << 20;

export const BODY_FLAGS: Record<string, Flag> = {
  slug: { value: "name", help: "Its name: lower-case letters, digits and hyphens" },
  body: { value: "text", help: "Its text; write --body=… if that starts with a dash" },
  "body-file": { value: "file", help: "A file that holds its text, or - for standard input" },
};

/** Plain UTF-8 keeps every byte, so that an artifact has its file's hash. */
export function bodyOf(args: Arguments): string {
  const [body, file] = [args.text("body"), args.text("body-file")];
  if (body !== undefined && file === undefined) return body;
  if (file === undefined || body !== undefined) throw new WikiplaneError("usage", "Give either --body or --body-file.");
  const bytes = readAtMost(file, MAX_BODY_BYTES + 1);
  if (bytes.length > MAX_BODY_BYTES) throw new WikiplaneError("limit", `${file} is larger than the limit of 2 MiB.`);
  const text = decodeText(bytes);
  if (text === undefined) throw new WikiplaneError("bad-source", `${file} is not a text file.`);
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString().replace(/^\ufeff+/, "") : text;
}

function readAtMost(file: string, most: number): Buffer {
  const bytes = Buffer.alloc(most);
  let [descriptor, length] = [0, 0];
  try {
    if (file !== "-") descriptor = openSync(file, "r");
    for (let count = 1; count > 0 && length < most; length += count)
      count = readSync(descriptor, bytes, length, most - length, null);
    return bytes.subarray(0, length);
  } catch (error) {
    throw new WikiplaneError("bad-source", `${file} cannot be read: ${messageOf(error)}.`);
  } finally {
    if (descriptor !== 0) closeSync(descriptor);
  }
}
