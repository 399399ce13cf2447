// Reads a project's vectors for a question. Whatever goes wrong becomes a warning.
import { type Embedder, openEmbedder } from "../../llm/embedder.js";
import {
  areEmbeddingsOff,
  type EmbeddingSettings,
  embeddingSettings,
  modelLabel,
} from "../../llm/embedding-settings.js";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import { embeddableFiles, versionOf } from "../../retrieve/semantic/embedded-files.js";
import { Meaning, type SemanticWarning } from "../../retrieve/semantic/meaning.js";
import { currentVectors, nearFiles } from "../../retrieve/semantic/nearness.js";
import type { Plane } from "../../store/plane.js";
import { loadDriver } from "../../store/sqlite/driver.js";
import { unitVector } from "../../store/vectors/packing.js";
import { type EmbeddedFile, VectorStore } from "../../store/vectors/vector-store.js";
import { plural } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import type { Reader } from "../reader.js";

const MAX_QUESTION_LENGTH = 2000;
const SLOW_FAILURE_MS = 1000;
const REST_MS = 60_000;
const RUN_EMBED = "Run `wikiplane embed`.";

/** What a server keeps between questions. */
interface Session {
  label: string;
  embedder?: Embedder;
  loaded?: { generation: string | undefined; files: Map<string, EmbeddedFile> };
  /** An endpoint that hangs is left alone for a while, or every question would wait for it. */
  failure?: { message: string; until: number };
}
const sessions = new WeakMap<Reader, Session>();

export async function searchVectors(
  reader: Reader,
  file: string,
  plane: Plane,
  question: string,
): Promise<Meaning | undefined> {
  if (areEmbeddingsOff()) return undefined;
  try {
    return await withStore(reader, file, (store, settings) =>
      compare(sessionOf(reader.local ?? reader, settings), settings, store, plane, question),
    );
  } catch (error) {
    const cause = error instanceof WikiplaneError ? error.message : `${messageOf(error)}. ${RUN_EMBED}`;
    return byWordsAlone("semantic-retrieval-error", `The vectors cannot be read: ${cause}`);
  }
}

export function countVectors(reader: Reader, file: string, plane: Plane): Promise<Map<string, number>> {
  return withStore(reader, file, async (store) => {
    const stored = store.versions();
    const counts = (await embeddableFiles(plane, store.categories())).map((record) => {
      const entry = stored.get(record.path);
      return [record.path, entry?.version === versionOf(record) ? entry.chunkCount : 0] as const;
    });
    return new Map(counts);
  }).catch((error: unknown) => {
    reader.notify(`The vectors cannot be read: ${messageOf(error)}`);
    return new Map();
  });
}

async function withStore<Result>(
  reader: Reader,
  file: string,
  use: (store: VectorStore, settings: EmbeddingSettings) => Promise<Result>,
): Promise<Result> {
  const settings = embeddingSettings(reader.root);
  const store = new VectorStore(await loadDriver(), file, modelLabel(settings));
  try {
    return await use(store, settings);
  } finally {
    store.close();
  }
}

function sessionOf(reader: Reader, settings: EmbeddingSettings): Session {
  const label = modelLabel(settings);
  const known = sessions.get(reader);
  const session = known?.label === label ? known : { label };
  sessions.set(reader, session);
  return session;
}

async function compare(
  session: Session,
  settings: EmbeddingSettings,
  store: VectorStore,
  plane: Plane,
  question: string,
): Promise<Meaning> {
  const dimensions = store.dimensions();
  if (dimensions === undefined) {
    return store.models().length === 0
      ? byWordsAlone("embedding-store-missing", `There are no vectors yet. ${RUN_EMBED}`)
      : byWordsAlone("embedding-index-outdated", `The vectors are not from ${session.label}. ${RUN_EMBED}`);
  }
  const generation = store.generation();
  if (!session.loaded || session.loaded.generation !== generation)
    session.loaded = { generation, files: new Map(store.files().map((entry) => [entry.path, entry])) };
  const current = await currentVectors(plane, store, session.loaded.files);
  const message = `The vectors of ${plural(current.staleCount, "file")} are missing or out of date. ${RUN_EMBED}`;
  const warnings: SemanticWarning[] = current.staleCount > 0 ? [{ code: "embedding-entry-stale", message }] : [];
  if (current.files.length === 0) return new Meaning(warnings);

  const vector = await embedQuestion(session, settings, question);
  if (typeof vector === "string") return byWordsAlone("query-embedding-unavailable", vector);
  if (vector.length === dimensions) return new Meaning(warnings, nearFiles(current, vector));
  const change = `${session.label} now gives ${vector.length} dimensions, not ${dimensions}.`;
  return byWordsAlone("embedding-index-outdated", `${change} Run \`wikiplane embed --force\`.`);
}

/** Gives the reason if it cannot. */
async function embedQuestion(
  session: Session,
  settings: EmbeddingSettings,
  text: string,
): Promise<Float32Array | string> {
  const started = Date.now();
  if (session.failure && started < session.failure.until) return session.failure.message;
  try {
    session.embedder ??= await openEmbedder(settings, { purpose: "query" });
    const [vector = []] = await session.embedder([redactSecrets(text).slice(0, MAX_QUESTION_LENGTH)]);
    return unitVector(vector);
  } catch (error) {
    const message = messageOf(error);
    if (Date.now() - started > SLOW_FAILURE_MS) session.failure = { message, until: Date.now() + REST_MS };
    return message;
  }
}

function byWordsAlone(code: SemanticWarning["code"], cause: string): Meaning {
  return new Meaning([{ code, message: `Ranked by words alone. ${cause}` }]);
}
