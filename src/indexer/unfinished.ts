// What a build that is under way has yet to do, in words.
import { groupBy } from "../model/collections.js";
import { compareText } from "../model/paths.js";
import { plural } from "../text/lines.js";
import type { Progress } from "./apply.js";

const FOLDERS_NAMED = 6;

export function describeUnfinished({ phase, done, total, waiting = new Set() }: Progress): string {
  if (phase !== "reading") return `Every file has been read, and callers and links are known for ${done} of ${total}.`;
  const folders = [...groupBy(waiting, (path) => /^[^/]*\//.exec(path)?.[0] ?? "the top folder")]
    .sort((a, b) => b[1].length - a[1].length || compareText(a[0], b[0]))
    .map(([folder, paths]) => `${folder} (${paths.length})`);
  const more = folders.length > FOLDERS_NAMED ? ` and ${plural(folders.length - FOLDERS_NAMED, "other folder")}` : "";
  const where = folders.slice(0, FOLDERS_NAMED).join(", ") + more;
  return `Not yet indexed: callers, links, and ${total - done} of ${plural(total, "file")}, in ${where}.`;
}
