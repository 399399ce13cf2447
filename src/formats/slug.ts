// The names of a compiled wiki's files.

import { WINDOWS_DEVICE } from "../model/file-names.js";
import { sha256 } from "../text/hash.js";

/** File systems allow 255 bytes, and a candidate's file adds its own endings to the slug. */
const MAX_SLUG_BYTES = 180;
const PLAIN_WORDS = /^[a-z\d]+(?:[ -][a-z\d]+){0,50}$/;

/** llmwiki's rule, by which it resolves links. It may give "", and gives `c` for both `C++` and `C#`. */
export function slugOf(text: string): string {
  const lower = text.toLowerCase();
  if (PLAIN_WORDS.test(lower)) return lower.replaceAll(" ", "-");
  return lower
    .replace(/[^\p{L}\p{N}\s-]/gu, "")
    .replace(/[\s-]+/g, "-")
    .replace(/^-|-$/g, "");
}

/**
 * The name for a new file: never empty, legal everywhere, and left as it is by `slugOf`, so that llmwiki resolves
 * `[[slug|Title]]`. `isTaken` says whether another title has a slug already.
 */
export function slugForTitle(title: string, isTaken: (slug: string) => boolean = () => false): string {
  const name = title.normalize("NFC").trim();
  const plain = slugOf(spelledOut(name));
  const short = cutToBytes(plain, MAX_SLUG_BYTES);
  if (plain !== "" && short === plain && !WINDOWS_DEVICE.test(plain) && !isTaken(plain)) return plain;
  const marked = `${short || "page"}-${sha256(name.toLowerCase()).slice(0, 8)}`;
  let slug = marked;
  for (let count = 2; isTaken(slug); count++) slug = `${marked}-${count}`;
  return slug;
}

/** Whether a name that came from a file or a caller can be one segment of a path, on every system. */
export function isSafeName(name: string): boolean {
  return /^(?!\.)[^\\/:*?"<>|\p{Cc}]+$/u.test(name) && Buffer.byteLength(name) <= 240;
}

/** The signs that end a name, as in `C++`, `F#` and `A*`, are what tells it from another. */
function spelledOut(title: string): string {
  if (!/[+#*]/.test(title)) return title;
  const words: Record<string, string> = { "+": " plus", "#": " sharp", "*": " star" };
  return title.replace(
    /(?<=\p{L})(?:\+\+|[+#](?![\p{L}\p{N}]))|(?<=(?:^|\s)\p{L})\*(?=\s|$)/gu,
    (signs) => `${[...signs].map((sign) => words[sign]).join("")} `,
  );
}

function cutToBytes(slug: string, bytes: number): string {
  if (Buffer.byteLength(slug) <= bytes) return slug;
  return slugOf(Buffer.from(slug).toString("utf8", 0, bytes));
}
