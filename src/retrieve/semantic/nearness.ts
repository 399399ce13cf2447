// How near each file is to a question, by the vectors that still describe it.
import type { Plane, StoredFile } from "../../store/plane.js";
import { similarities } from "../../store/vectors/packing.js";
import type { EmbeddedFile, StoredChunk, VectorStore } from "../../store/vectors/vector-store.js";
import { chunked, embeddableFiles, versionOf, withVectors } from "./embedded-files.js";

/** Cutting a changed file again saves the vectors of its unchanged parts, but must not hold up the answer. */
const MAX_TOKENS_TO_RECUT = 300_000;

export interface CurrentVectors {
  files: { file: StoredFile; embedded: EmbeddedFile; isWhole: boolean }[];
  /** How many files lack some or all of their vectors. */
  staleCount: number;
}

export interface NearFile {
  file: StoredFile;
  isWhole: boolean;
  chunks: StoredChunk[];
  /** One for each chunk. */
  cosines: number[];
  best: number;
}

export async function currentVectors(
  plane: Plane,
  store: VectorStore,
  stored: Map<string, EmbeddedFile>,
): Promise<CurrentVectors> {
  const wanted = await embeddableFiles(plane, store.categories());
  const files: CurrentVectors["files"] = [];
  const changed: StoredFile[] = [];
  let tokensLeft = MAX_TOKENS_TO_RECUT;
  for (const file of wanted) {
    const embedded = stored.get(file.path);
    if (embedded?.version === versionOf(file)) files.push({ file, embedded, isWhole: true });
    else if (file.tokenCount <= tokensLeft) {
      changed.push(file);
      tokensLeft -= file.tokenCount;
    }
  }
  const texts = await plane.texts(changed.map((file) => file.path));
  for (const file of changed) {
    const cut = chunked(file, texts.get(file.path) ?? "");
    const embedded = withVectors(cut, store);
    files.push({ file, embedded, isWhole: embedded.chunks.length === cut.chunks.length });
  }
  return {
    files: files.filter(({ embedded }) => embedded.chunks.length > 0),
    staleCount: wanted.length - files.filter(({ isWhole }) => isWhole).length,
  };
}

export function nearFiles({ files }: CurrentVectors, question: Float32Array): Map<string, NearFile> {
  return new Map(
    files.map(({ file, embedded: { chunks, vectors }, isWhole }) => {
      const cosines = similarities(question, vectors);
      return [file.path, { file, isWhole, chunks, cosines, best: cosines.reduce((a, b) => Math.max(a, b)) }];
    }),
  );
}
