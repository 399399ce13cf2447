// The way from a read to the vectors. A project that has none loads nothing beyond this file.
import { existsSync } from "node:fs";
import type { Question } from "../../retrieve/ranking/question.js";
import type { Meaning } from "../../retrieve/semantic/meaning.js";
import type { Plane } from "../../store/plane.js";
import { vectorFile } from "../../store/vectors/location.js";
import type { Reader } from "../reader.js";

/** Undefined if the project does not use embeddings. It never fails. Call it inside `read`. */
export async function meaningOf(reader: Reader, plane: Plane, question: Question): Promise<Meaning | undefined> {
  // A name is meant to the letter, so it need not wait for a model.
  const file = question.kind === "name" ? undefined : existingVectors(reader);
  return file ? (await import("./search.js")).searchVectors(reader, file, plane, question.text) : undefined;
}

/** How many passages have a current vector. Call it inside `read`. */
export async function embeddingCount(reader: Reader, plane: Plane): Promise<number> {
  return [...(await embeddedPassages(reader, plane)).values()].reduce((sum, count) => sum + count, 0);
}

/** The same for each file, by its path. */
export async function embeddedPassages(reader: Reader, plane: Plane): Promise<Map<string, number>> {
  const file = existingVectors(reader);
  return file ? (await import("./search.js")).countVectors(reader, file, plane) : new Map();
}

function existingVectors({ cacheFolder }: Reader): string | undefined {
  const file = cacheFolder && vectorFile(cacheFolder);
  return file && existsSync(file) ? file : undefined;
}
