// The sources that a bundle brings with it, and the names that they get here.
import { readCitations } from "../../formats/citations.js";
import { COMPILER_KEY, type OkfDocument, recordIn } from "../../formats/okf/document.js";
import { mirroredSource, referencePath } from "../../formats/okf/references.js";
import { isSafeName } from "../../formats/slug.js";
import { distinct } from "../../model/collections.js";
import { foldedPath, WINDOWS_DEVICE } from "../../model/file-names.js";
import { folderOf, joinPath } from "../../model/paths.js";
import { sha256 } from "../../text/hash.js";
import { isRecord, stringsOf } from "../../text/json.js";
import { oneLine } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import { readCandidates } from "../wiki/candidates.js";
import { listSourceIds, readSource } from "../wiki/sources.js";
import type { Wiki } from "../wiki/wiki.js";
import { refusal } from "./read-bundle.js";

export interface BroughtSource {
  /** Its id in this project: another, if a different source has the one that it came with. */
  id: string;
  /** Its file in the bundle. */
  path: string;
  text: string;
  /** The project does not have it yet. */
  isNew: boolean;
}

const ESCAPING = /^(?:[\\/]|[A-Za-z]:[\\/])|(?:^|[\\/])\.\.(?:[\\/]|$)/;

/** The ids that a page of the compiler's lists or cites. */
export function sourceIdsOf({ fields, body }: OkfDocument): string[] {
  if (!isRecord(fields[COMPILER_KEY])) return [];
  const { sources, citations } = recordIn(fields, COMPILER_KEY);
  const listed = [citations].flat().flatMap((citation) => (isRecord(citation) ? stringsOf(citation.file) : []));
  const ids = [...stringsOf(sources), ...listed, ...readCitations(body).map(({ file }) => file)];
  return distinct(ids.filter((id) => !id.startsWith("okf:")));
}

/** Refuses a document that names a source outside the sources folder, or outside the bundle. */
export function checkSourcePaths(document: OkfDocument): void {
  const resources = [document.fields.sources]
    .flat()
    .flatMap((entry) => (isRecord(entry) ? stringsOf(entry.resource) : []));
  const leavesBundle = (resource: string): boolean =>
    !/^[a-z][a-z\d+.-]+:/i.test(resource) &&
    /^\.\.(?:\/|$)/.test(
      joinPath(resource.startsWith("/") ? "" : folderOf(document.path), resource.replaceAll("\\", "/")),
    );
  const ids = [...sourceIdsOf(document), ...stringsOf(mirroredSource(document)?.id)];
  const escaping = ids.find((id) => ESCAPING.test(id)) ?? resources.find(leavesBundle);
  if (escaping === undefined) return;
  const fault = `${document.path} names the source "${oneLine(escaping, 200)}", a path that leads out of it`;
  throw refusal("bad-source", fault, "Mend that file.");
}

/** By the id that the bundle's pages use. Ours say which source they mirror; the compiler's are bare copies, known by name. */
export function broughtSources(
  wiki: Wiki,
  documents: OkfDocument[],
  texts: Map<string, string | undefined>,
): Map<string, BroughtSource> {
  const mirrors = new Map(
    documents.flatMap((document) => {
      const source = mirroredSource(document);
      return source ? [[source.id, { path: document.path, text: source.text }] as const] : [];
    }),
  );
  const waiting = new Map(readCandidates(wiki).flatMap(({ restoredSources = {} }) => Object.entries(restoredSources)));
  const ids = new Set([...listSourceIds(wiki, { recursive: true, exclude: [] }), ...waiting.keys()]);
  // Two names that differ only in case are one file on a teammate's disk.
  const spellings = new Map([...ids].map((id) => [foldedPath(id), id]));
  const brought = new Map<string, BroughtSource>();
  for (const cited of distinct(documents.flatMap(sourceIdsOf))) {
    const { path, text } = mirrors.get(cited) ?? { path: referencePath(cited), text: texts.get(referencePath(cited)) };
    if (text === undefined || !cited.endsWith(".md") || !cited.split("/").every(isSafeName)) continue;
    // A citation is a line number, and would point at the wrong text in another file of the same name.
    const isFree = (id: string): boolean =>
      redactSecrets(readSource(wiki, id)?.text ?? waiting.get(id) ?? text) === text;
    const legal = cited.split("/").map(legalName).join("/");
    const known = ids.has(cited) ? cited : spellings.get(foldedPath(legal));
    const isUsable = known === undefined ? isFree(legal) : ids.has(known) && isFree(known);
    const id = isUsable ? (known ?? legal) : legal.replace(/\.md$/, `-${sha256(text).slice(0, 8)}.md`);
    if (known === undefined) spellings.set(foldedPath(id), id);
    brought.set(cited, { id, path, text, isNew: !readSource(wiki, id) });
  }
  return brought;
}

function legalName(name: string): string {
  return name.replace(WINDOWS_DEVICE, "$&_").replace(/[. ]$/, "_");
}
