// What lies in the sources folder, looks like a document, and is not compiled.
import { slugOf } from "../../formats/slug.js";
import type { PassedOver } from "../../model/compile.js";
import { compareText, folderOf, stemOf } from "../../model/paths.js";
import { formatOfName } from "../ingest/formats.js";
import { scanSources } from "../wiki/sources.js";
import { readSettings, type Wiki } from "../wiki/wiki.js";

export function passedOver(wiki: Wiki): PassedOver[] {
  const selection = readSettings(wiki).sources;
  const { ids, links, others } = scanSources(wiki, { ...selection, recursive: true });
  const nameOf = (id: string): string => slugOf(stemOf(id).replaceAll("_", " "));
  const names = new Set(ids.map(nameOf));
  // One that a source is named after has been ingested.
  const documents = others.filter((id) => (formatOfName(id) ?? "image") !== "image" && !names.has(nameOf(id)));
  const nested = selection.recursive ? [] : ids.filter((id) => folderOf(id) !== "");
  const rows = (some: string[], reason: PassedOver["reason"]): PassedOver[] =>
    some.map((id) => ({ path: `${wiki.layout.sources}/${id}`, reason }));
  return [...rows(documents, "not-markdown"), ...rows(nested, "in-subfolder"), ...rows(links, "symlink")].sort((a, b) =>
    compareText(a.path, b.path),
  );
}
