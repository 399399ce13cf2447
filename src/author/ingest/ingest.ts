// From URLs, files and folders to sources.

import { isDraftText } from "../../extract/markdown/draft.js";
import { WikiplaneError } from "../../model/errors.js";
import type { Ingested, IngestReport } from "../../model/ingest.js";
import { stemOf } from "../../model/paths.js";
import { userConfigPath, userSwitch } from "../../project/user-config.js";
import { decodeText } from "../../text/decode.js";
import { isPrivateKeyFile, redactSecrets } from "../../text/secrets.js";
import type { Wiki } from "../wiki/wiki.js";
import { Extractor, type RawDocument } from "./extract.js";
import { formatOfName } from "./formats.js";
import { addressCheck, credentialRefusal, isCredentialPath } from "./guards.js";
import { filesIn, findPath, type LocalPath, readDocument, reasonToSkip } from "./local-files.js";
import { Shelf } from "./shelf.js";
import { fetchDocument, isUrl, withoutUrlSecrets } from "./web.js";

export interface IngestOptions {
  /** Private addresses and credential files are refused, unless the user's config allows them. */
  fromAgent?: boolean;
  refusesFolder?: boolean;
  /** Where a relative path is tried before the root. */
  from?: string;
  signal?: AbortSignal | undefined;
  /** Before each document. */
  onProgress?: ((progress: { done: number; total: number; message: string }) => void) | undefined;
}

export interface IngestRun extends IngestReport {
  /** Behind `failed`. */
  errors: WikiplaneError[];
  hadFolder: boolean;
}

/** One that fails does not stop the rest. */
export async function ingestAll(wiki: Wiki, sources: string[], options: IngestOptions): Promise<IngestRun> {
  const { signal, onProgress } = options;
  const run: IngestRun = { ingested: [], failed: [], skipped: [], errors: [], hadFolder: false };
  const attempt = async (source: string, step: () => Promise<void>): Promise<void> => {
    try {
      signal?.throwIfAborted();
      await step();
    } catch (error) {
      if (!(error instanceof WikiplaneError)) throw error;
      const named = namedError(source, error);
      run.errors.push(named);
      run.failed.push({ source, message: named.message });
    }
  };
  const shelf = new Shelf(wiki);
  const tasks: Task[] = [];
  for (const source of sources) await attempt(shown(source), () => plan(wiki, source, options, tasks, run));
  const extractor = new Extractor(wiki, signal);
  try {
    for (const [done, task] of tasks.entries()) {
      onProgress?.({ done, total: tasks.length, message: task.source });
      await attempt(task.source, async () => void run.ingested.push(await carryOut(task, extractor, shelf)));
    }
  } finally {
    await extractor.close();
  }
  return run;
}

/** Our own causes go on from the source's name; others are sentences of their own. */
export function namedError(source: string, { code, message }: WikiplaneError): WikiplaneError {
  const goesOn = /^(?:is|has|holds|may|cannot|answered|took|needs|unpacks) /.test(message);
  return new WikiplaneError(code, `${source}${goesOn ? "" : ":"} ${message}`);
}

interface Task {
  source: string;
  load(): Promise<RawDocument>;
}

async function plan(wiki: Wiki, written: string, options: IngestOptions, tasks: Task[], run: IngestRun): Promise<void> {
  const { fromAgent: isAgent = false, from = wiki.root, signal } = options;
  const configPath = userConfigPath();
  if (isUrl(written) && !/^file:/i.test(written)) {
    const checkAddress = addressCheck({ isAgent, allowsPrivate: userSwitch("allowPrivateAddresses"), configPath });
    tasks.push({ source: shown(written), load: () => fetchDocument(written, wiki.config, { checkAddress, signal }) });
    return;
  }
  const allowsCredentials = userSwitch("allowCredentialFiles");
  const isGuarded = isAgent && !allowsCredentials;
  // Before the disk is asked, so that a refusal does not tell whether the file exists.
  if (isGuarded && isCredentialPath(written)) throw credentialRefusal(configPath);
  const path = findPath(wiki.root, written, from);
  if (isGuarded && isCredentialPath(path.real + (path.isFolder ? "/" : ""))) throw credentialRefusal(configPath);
  const add = (file: LocalPath): void => {
    const load = async (): Promise<RawDocument> => {
      const document = readDocument(wiki, file);
      if (isGuarded && isPrivateKeyFile(decodeText(document.bytes.subarray(0, 512)) ?? ""))
        throw credentialRefusal(configPath);
      return document;
    };
    tasks.push({ source: file.source, load });
  };
  if (!path.isFolder) return add(path);
  if (options.refusesFolder) throw new WikiplaneError("usage", "That is a folder.", "Give it to ingestMany.");
  run.hadFolder = true;
  const before = tasks.length;
  for (const file of await filesIn(wiki, path)) {
    const reason = !allowsCredentials && isCredentialPath(file.real) ? "it may hold credentials" : reasonToSkip(file);
    if (reason) run.skipped.push({ source: file.source, reason });
    else add(file);
  }
  if (tasks.length === before)
    throw new WikiplaneError("bad-source", "holds no document to ingest.", "Check the path, and its ignore files.");
}

async function carryOut({ source, load }: Task, extractor: Extractor, shelf: Shelf): Promise<Ingested> {
  const document = await load();
  const { text, title, sourceType, warnings } = await extractor.extract(document);
  const stem = formatOfName(document.name) ? stemOf(document.name) : document.name;
  const ofName = stem.replace(/[-_]+/g, " ").trim() || stem;
  const isRewritten = document.format === "html" || document.format === "text";
  const wasDraft = isRewritten && isDraftText(document.name, decodeText(document.bytes) ?? "", true);
  return shelf.put({ title: title?.trim() || ofName, source, sourceType, text, wasDraft }, warnings);
}

function shown(source: string): string {
  return redactSecrets(isUrl(source) ? withoutUrlSecrets(source) : source);
}
