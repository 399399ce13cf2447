import { existsSync } from "node:fs";
import type { Progress } from "../../indexer/apply.js";
import { type Embedder, openEmbedder } from "../../llm/embedder.js";
import {
  areEmbeddingsOff,
  type EmbeddingChoice,
  type EmbeddingSettings,
  embeddingNumber,
  embeddingSettings,
  forgetChoice,
  modelLabel,
  rememberChoice,
} from "../../llm/embedding-settings.js";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import type { FileRecord } from "../../model/pages.js";
import { type ChunkedFile, chunked, embeddableFiles, versionOf } from "../../retrieve/semantic/embedded-files.js";
import { removeDatabase } from "../../store/sqlite/database-files.js";
import { type Driver, isBusy, isDamage, isStorageFault, loadDriver } from "../../store/sqlite/driver.js";
import { takeLock } from "../../store/sqlite/lock.js";
import { vectorFile } from "../../store/vectors/location.js";
import { VectorStore } from "../../store/vectors/vector-store.js";
import { plural } from "../../text/lines.js";
import { estimateTokens } from "../../text/tokens.js";
import { oneOf, wholeNumber } from "../input.js";
import type { Workspace } from "../workspace.js";
import { VectorWriter } from "./vector-writer.js";

const BATCH_SIZE = { local: 16, remote: 64, most: 2048 };
const FILES_PER_READ = 500;

export interface EmbedInput extends EmbeddingChoice {
  /** Any of `module`, `document`, `config`, `api` and `schema`, or `all`. It holds for later runs too. */
  categories?: string[] | undefined;
  batchSize?: number | undefined;
  /** Embed everything again. */
  force?: boolean;
  /** Also delete the vectors of other models, and of text that is gone. */
  prune?: boolean;
  /** Count what would be embedded, and change nothing. */
  dryRun?: boolean;
  onProgress?: ((progress: Progress) => void) | undefined;
}

export interface EmbedResult {
  provider: string;
  model: string;
  /** Null for a local model. */
  url: string | null;
  files: number;
  passages: number;
  /** The passages that went to the model, or in a dry run would go, and an estimate of their tokens. */
  embedded: number;
  tokens: number;
  pruned: number;
  dry_run: boolean;
}

/** Gives a vector to each passage that lacks one. Stopping it loses one batch at most. */
export async function embed(workspace: Workspace, input: EmbedInput = {}): Promise<EmbedResult> {
  if (areEmbeddingsOff())
    throw new WikiplaneError("usage", "Embeddings are off.", "Unset WIKIPLANE_EMBEDDINGS and LLMWIKI_EMBEDDINGS.");
  const settings = embeddingSettings(workspace.root, input);
  const usual = settings.provider === "local" ? BATCH_SIZE.local : BATCH_SIZE.remote;
  const batchSize = input.batchSize ?? embeddingNumber("EMBED_BATCH_SIZE") ?? usual;
  wholeNumber("batch-size", batchSize, 1, BATCH_SIZE.most);
  const named = input.categories?.map((name) =>
    oneOf("category", name.trim(), ["all", "module", "document", "config", "api", "schema"]),
  );
  const categories = named?.includes("all") ? [] : named?.filter((name) => name !== undefined);

  return asOnlyEmbedder(workspace, async (driver, file) => {
    const isNew = !existsSync(file);
    const attempt = async (): Promise<EmbedResult> => {
      const store = new VectorStore(driver, isNew && input.dryRun ? ":memory:" : file, modelLabel(settings));
      let isEmpty = isNew;
      try {
        store.prepare();
        return await update(workspace, store, settings, { ...input, batchSize, categories });
      } finally {
        // A first run that got nowhere must not leave every query with a warning.
        isEmpty &&= store.models().length === 0;
        store.close();
        if (isEmpty) removeDatabase(file);
      }
    };
    return attempt().catch((error: unknown) => {
      if (!isDamage(error) || input.dryRun) throw error;
      workspace.notify("The file of vectors was damaged; embedding again.");
      removeDatabase(file);
      return attempt();
    });
  });
}

/** Deletes the project's vectors and its choice of model. Returns whether it had vectors. */
export function removeEmbeddings(workspace: Workspace): Promise<boolean> {
  return asOnlyEmbedder(workspace, async (_, file) => {
    const hadVectors = existsSync(file);
    removeDatabase(file);
    forgetChoice(workspace.root);
    return hadVectors;
  });
}

/** Two runs at once would pay for the same passages twice. */
async function asOnlyEmbedder<Result>(
  workspace: Workspace,
  work: (driver: Driver, file: string) => Promise<Result>,
): Promise<Result> {
  const folder = workspace.isInMemory ? undefined : await workspace.read(async () => workspace.cacheFolder);
  if (!folder) throw new WikiplaneError("usage", "Vectors are kept on disk.", "Leave out --backend memory.");
  const [driver, file] = [await loadDriver(), vectorFile(folder)];
  const release = await takeLock(driver, `${file}.lock`, 0);
  if (!release) throw new WikiplaneError("busy", "Another `embed` is running in this project.", "Wait for it to end.");
  try {
    return await work(driver, file);
  } catch (error) {
    if (error instanceof WikiplaneError || !(isBusy(error) || isStorageFault(error) || isDamage(error))) throw error;
    const hint = "Check the free space and the folder's permissions, and run `wikiplane embed` again.";
    throw new WikiplaneError("storage", `${file} cannot be used: ${messageOf(error)}.`, hint);
  } finally {
    release();
  }
}

async function update(
  workspace: Workspace,
  store: VectorStore,
  settings: EmbeddingSettings,
  input: EmbedInput & { batchSize: number },
): Promise<EmbedResult> {
  const { categories = store.categories(), force = false, dryRun = false } = input;
  const files = await workspace.read(({ plane }) => embeddableFiles(plane, categories));
  const stored = store.versions();
  const isCurrent = (file: FileRecord): boolean => !force && stored.get(file.path)?.version === versionOf(file);
  const changed = files.filter((file) => !isCurrent(file));
  const { provider, model, url } = settings;
  const result = { provider, model, url: url || null, files: files.length, passages: 0, embedded: 0, tokens: 0 };
  for (const file of files.filter(isCurrent)) result.passages += stored.get(file.path)?.chunkCount ?? 0;

  const counted = new Set<string>();
  const count = ({ chunks }: ChunkedFile): void => {
    result.passages += chunks.length;
    for (const { hash, input: text } of chunks) {
      if (counted.has(hash) || (!force && store.vector(hash))) continue;
      counted.add(hash);
      result.embedded++;
      result.tokens += estimateTokens(text);
    }
  };
  if (dryRun) {
    for await (const file of chunkedFiles(workspace, changed)) count(file);
    return { ...result, pruned: 0, dry_run: true };
  }

  // A choice is kept once it has worked, so a slip of the keyboard leaves the last one in force.
  let isKept = false;
  const keepChoice = (): void => {
    if (isKept) return;
    rememberChoice(workspace.root, settings, input);
    store.saveCategories(categories);
    isKept = true;
  };
  let done = 0;
  const writer = new VectorWriter(store, {
    batchSize: input.batchSize,
    isFresh: force,
    open: (): Promise<Embedder> =>
      openEmbedder(settings, { purpose: "document", onNotice: (message) => workspace.notify(message) }),
    onFiles(finished) {
      if (store.dimensions() !== undefined) keepChoice();
      done += finished;
      if (changed.length > 0) input.onProgress?.({ phase: "embedding", done, total: changed.length });
    },
  });
  try {
    for await (const file of chunkedFiles(workspace, changed)) {
      count(file);
      await writer.add(file);
    }
    await writer.finish();
  } catch (error) {
    if (writer.embeddedCount > 0)
      workspace.notify(`Saved ${plural(writer.embeddedCount, "passage")}; \`wikiplane embed\` goes on from there.`);
    throw error;
  }
  const paths = new Set(files.map((file) => file.path));
  const gone = [...stored.keys()].filter((path) => !paths.has(path));
  if (gone.length > 0) store.dropFiles(gone);
  const pruned = input.prune ? store.prune() : 0;
  store.flush();
  return { ...result, pruned, dry_run: false };
}

/** Each read is short, so that the index is never held while a model works. */
async function* chunkedFiles(workspace: Workspace, files: FileRecord[]): AsyncGenerator<ChunkedFile> {
  for (let at = 0; at < files.length; at += FILES_PER_READ) {
    const paths = files.slice(at, at + FILES_PER_READ).map((file) => file.path);
    const [records, texts] = await workspace.read(({ plane }) => Promise.all([plane.files(paths), plane.texts(paths)]));
    for (const file of records) yield chunked(file, texts.get(file.path) ?? "");
  }
}
