import { type IngestOptions, ingestAll, namedError } from "../../author/ingest/ingest.js";
import { findSourceId, planRemoval } from "../../author/ingest/remove.js";
import { Shelf } from "../../author/ingest/shelf.js";
import { withoutUrlSecrets } from "../../author/ingest/web.js";
import { inTurn } from "../../author/own-files.js";
import { appendLog } from "../../author/wiki/listings.js";
import { withWikiLock } from "../../author/wiki/lock.js";
import { publish } from "../../author/wiki/publish.js";
import { readSource } from "../../author/wiki/sources.js";
import { withUpkeep } from "../../author/wiki/upkeep.js";
import { openWiki } from "../../author/wiki/wiki.js";
import { WikiplaneError } from "../../model/errors.js";
import type { Ingested, IngestReport, Removal } from "../../model/ingest.js";
import { removeProjectFile } from "../../project/files.js";
import { sha256 } from "../../text/hash.js";
import { projectOf } from "../authoring.js";
import { someText } from "../input.js";
import type { Workspace } from "../workspace.js";

const MAX_NAME_LENGTH = 8192;

/** Adds URLs, files and folders to the sources. What fails is listed, and the rest is kept. */
export async function ingestMany(
  workspace: Workspace,
  input: IngestOptions & { sources: string[] },
): Promise<IngestReport> {
  const { ingested, failed, skipped } = await ingestAll(
    openWiki(projectOf(workspace)),
    input.sources.map(sourceName),
    input,
  );
  return { ingested, failed, skipped };
}

/** Adds one URL or file, and throws if that fails. A folder gives a report. */
export async function ingest(
  workspace: Workspace,
  input: IngestOptions & { source: string },
): Promise<Ingested | IngestReport> {
  const { errors, hadFolder, ...report } = await ingestAll(
    openWiki(projectOf(workspace)),
    [sourceName(input.source)],
    input,
  );
  const [first] = report.ingested;
  if (!first) throw errors[0];
  return hadFolder ? report : first;
}

/** As `ingest`, for a caller that wants one result. */
export async function ingestOne(workspace: Workspace, input: IngestOptions & { source: string }): Promise<Ingested> {
  return (await ingest(workspace, { ...input, refusesFolder: true })) as Ingested;
}

/** Adds a text, with no network and no other file. By default, each title and text is a source of its own. */
export async function ingestText(
  workspace: Workspace,
  input: { title: string; text: string; source?: string },
): Promise<Ingested> {
  const title = someText("title", input.title);
  someText("text", input.text);
  const identity = `manual:${sha256(`${input.title.length}\n${input.title}${input.text}`)}`;
  const source = input.source === undefined ? identity : withoutUrlSecrets(sourceName(input.source));
  const text = input.text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  return new Shelf(openWiki(projectOf(workspace)))
    .put({ title, source, sourceType: "file", text })
    .catch((error: unknown) => {
      throw error instanceof WikiplaneError && error.code === "limit" ? namedError("The source", error) : error;
    });
}

/** Deletes a source and the pages that only it owns. */
export async function removeSource(
  workspace: Workspace,
  input: { source: string; dryRun?: boolean; from?: string },
): Promise<Removal> {
  const [project, written] = [projectOf(workspace), sourceName(input.source)];
  if (input.dryRun) return { ...planRemoval(openWiki(project), written, input.from).removal, dryRun: true };
  return withWikiLock(project, (wiki) => {
    const { removal, publication } = planRemoval(wiki, written, input.from);
    withUpkeep(wiki, () => publish(wiki, publication));
    appendLog(wiki, "rm", removal.source, { "Pages deleted": removal.deleted.length });
    return { ...removal, dryRun: false };
  });
}

/** Deletes only the source's file, and leaves its pages to the next compile. False if there was none. */
export async function deleteSource(workspace: Workspace, input: { id: string }): Promise<boolean> {
  const wiki = openWiki(projectOf(workspace));
  const id = findSourceId(wiki, sourceName(input.id));
  return inTurn(wiki.root, () => {
    const path = id && readSource(wiki, id)?.path;
    if (path) removeProjectFile(wiki.root, path);
    return Boolean(path);
  });
}

function sourceName(value: unknown): string {
  const name = someText("source", value);
  if (name.length <= MAX_NAME_LENGTH) return name;
  throw new WikiplaneError(
    "limit",
    `The source's name is longer than ${MAX_NAME_LENGTH} characters.`,
    "Give a URL or a path.",
  );
}
