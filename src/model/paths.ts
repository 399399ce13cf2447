// Index paths are relative to the root and use "/" on every platform. The root itself is "".

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The lower-cased suffix with its dot, or "". A leading dot starts a name, not a suffix. */
export function suffixOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot).toLowerCase() : "";
}

export function stemOf(path: string): string {
  const name = nameOf(path);
  return name.slice(0, name.length - suffixOf(name).length);
}

/** Joins and normalises. A result that leaves the root starts with "..", and so names no indexed file. */
export function joinPath(...parts: string[]): string {
  let joined = parts[0] ?? "";
  for (let at = 1; at < parts.length; at++) joined = joined === "" ? (parts[at] as string) : `${joined}/${parts[at]}`;
  if (!/(?:^|\/)\.{0,2}(?:\/|$)/.test(joined)) return joined;
  const segments: string[] = [];
  for (const segment of joined.split("/")) {
    if (segment === ".." && segments.length > 0 && segments.at(-1) !== "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return segments.join("/");
}

/** The folders that hold a path, nearest first, ending with the root. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  let folder = path;
  do {
    folder = folderOf(folder);
    folders.push(folder);
  } while (folder !== "");
  return folders;
}

/** Orders by code unit, so that results do not depend on the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** In place. */
export function sortByPath<Item extends { path: string }>(items: Item[]): Item[] {
  return items.sort((a, b) => compareText(a.path, b.path));
}
