// Which files have vectors, and how a file's chunks find theirs.

import type { FileRecord } from "../../model/pages.js";
import type { FileRole } from "../../model/roles.js";
import type { Plane, StoredFile } from "../../store/plane.js";
import type { EmbeddedFile, VectorStore } from "../../store/vectors/vector-store.js";
import { sha256 } from "../../text/hash.js";
import { type Chunk, chunksOf } from "./chunks.js";

/** Raise it when `chunksOf` cuts differently. Chunks that come out the same keep their vectors. */
const CHUNKING = 1;
/** They are large, and seldom the answer. */
const LEFT_OUT: readonly FileRole[] = ["generated", "vendored", "translation"];

export interface ChunkedFile {
  file: FileRecord;
  chunks: (Chunk & { hash: string })[];
}

/** An OpenAPI file is embedded as its pages. No category means all of them. */
export async function embeddableFiles(plane: Plane, categories: string[]): Promise<StoredFile[]> {
  return [...(await plane.filesUnder("")), ...(await plane.apiPages())].filter(
    ({ isSpec, role, category }) =>
      !isSpec && !LEFT_OUT.includes(role) && (categories.length === 0 || categories.includes(category)),
  );
}

export function versionOf(file: FileRecord): string {
  return `${CHUNKING}:${file.contentHash}`;
}

function digestOf(text: string): string {
  return sha256(text).slice(0, 32);
}

export function chunked(file: FileRecord, text: string): ChunkedFile {
  return { file, chunks: chunksOf(file, text).map((chunk) => ({ ...chunk, hash: digestOf(chunk.input) })) };
}

/** With those of its chunks that have a vector. */
export function withVectors({ file, chunks }: ChunkedFile, store: VectorStore): EmbeddedFile {
  const found = chunks.flatMap((chunk) => {
    const vector = store.vector(chunk.hash);
    return vector ? [{ ...chunk, vector }] : [];
  });
  return {
    path: file.path,
    version: versionOf(file),
    chunks: found.map(({ hash, startLine, endLine }) => [hash, startLine, endLine]),
    vectors: Buffer.concat(found.map(({ vector }) => vector)),
  };
}
