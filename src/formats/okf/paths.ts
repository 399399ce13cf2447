// The names of a bundle's files, and the pages that they become.
import { cached } from "../../model/collections.js";
import { WINDOWS_DEVICE } from "../../model/file-names.js";
import { folderOf, joinPath, nameOf } from "../../model/paths.js";
import { digestOf } from "../digest.js";
import { slugForTitle } from "../slug.js";

const MAX_NAME_BYTES = 100;
/** Windows allows 260 for the whole path, the way to the bundle included. */
const MAX_FOLDER_LENGTH = 90;
/** The format, GitHub or a coding agent would take a file of such a name for something else. */
const SPECIAL_PAGE = /^(?:index|log|readme|agents|claude|gemini|skill)$/i;

/** The compiler's rule: the path, without `concepts/` or `queries/`, as one slug. */
export function slugOfPath(path: string): string {
  return slugForTitle(path.replace(/^(?:concepts|queries)\/|\.md$/gi, "").replace(/[\\/]/g, "-"));
}

/** Hands out paths that are legal on every system, and that differ in more than their case, even as slugs. */
export class BundlePaths {
  private readonly taken = new Set<string>();
  private readonly folders = new Map<string, string>();

  claim(wanted: string): string {
    const stem = portableName(nameOf(wanted).replace(/\.md$/i, ""));
    const folder = this.folder(folderOf(wanted));
    const keyOf = (path: string): string => `${path.startsWith("queries/")} ${slugOfPath(path)}`;
    let path = joinPath(folder, `${SPECIAL_PAGE.test(stem) ? `${stem}_` : stem}.md`);
    while (this.taken.has(keyOf(path))) path = joinPath(folder, `${stem}-${digestOf(wanted + path).slice(0, 6)}.md`);
    this.taken.add(keyOf(path));
    return path;
  }

  folder(wanted: string): string {
    if (wanted === "") return "";
    const above = this.folder(folderOf(wanted));
    const folder = joinPath(above, portableName(nameOf(wanted)).replace(/\.md$/i, "$&_"));
    const short =
      folder.length > MAX_FOLDER_LENGTH ? `${folder.split("/", 1).join().slice(0, 40)}/_${digestOf(wanted)}` : folder;
    return cached(this.folders, short.toLowerCase(), () => short);
  }
}

/** Not hidden either, since a dot-file is easily left behind. */
function portableName(name: string): string {
  const legal = name
    .normalize("NFC")
    .replace(/[<>:"\\|?*\p{Cc}]|^\.|[. ]$/gu, "_")
    .replace(WINDOWS_DEVICE, "$&_");
  if (Buffer.byteLength(legal) <= MAX_NAME_BYTES) return legal || "_";
  const start = Buffer.from(legal).toString("utf8", 0, MAX_NAME_BYTES - 10);
  return `${start.replace(/\ufffd+$/, "")}-${digestOf(name).slice(0, 6)}`;
}
