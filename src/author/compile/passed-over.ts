// What lies in the sources folder, looks like a document, and is not compiled.
import { resolve } from "node:path";
import { slugOf } from "../../formats/slug.js";
import { originOf } from "../../formats/source-file.js";
import type { PassedOver } from "../../model/compile.js";
import { compareText, folderOf, stemOf } from "../../model/paths.js";
import { formatOfName } from "../ingest/formats.js";
import { readSource, scanSources } from "../wiki/sources.js";
import { orWarn, readSettings, type Wiki } from "../wiki/wiki.js";

export function passedOver(wiki: Wiki): PassedOver[] {
  const selection = readSettings(wiki).sources;
  const { ids, links, others } = scanSources(wiki, { ...selection, recursive: true });
  const nameOf = (id: string): string => slugOf(stemOf(id).replaceAll("_", " "));
  const names = new Set(ids.map(nameOf));
  // One that a source is named after, or came from, has been ingested.
  const unnamed = others.filter((id) => (formatOfName(id) ?? "image") !== "image" && !names.has(nameOf(id)));
  const origins = new Set(
    (unnamed.length > 0 ? ids : []).map((id) =>
      resolve(wiki.root, originOf(orWarn(wiki, () => readSource(wiki, id))?.text ?? "") ?? ""),
    ),
  );
  const documents = unnamed.filter((id) => !origins.has(resolve(wiki.root, wiki.layout.sources, id)));
  const nested = selection.recursive ? [] : ids.filter((id) => folderOf(id) !== "");
  const rows = (some: string[], reason: PassedOver["reason"]): PassedOver[] =>
    some.map((id) => ({ path: `${wiki.layout.sources}/${id}`, reason }));
  return [...rows(documents, "not-markdown"), ...rows(nested, "in-subfolder"), ...rows(links, "symlink")].sort((a, b) =>
    compareText(a.path, b.path),
  );
}
