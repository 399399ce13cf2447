import type { FileRecord } from "../model/pages.js";
import type { OutlineResult } from "../model/results.js";
import type { Plane, StoredFile } from "../store/plane.js";
import { Lines } from "../text/lines.js";
import { symbolHit } from "./stubs.js";
import { adviceOnMiss, findTargets, requireTarget } from "./targets.js";

const MAX_SOURCE_LENGTH = 4000;

/** A file's symbols down to a depth, and on request the source of the symbol named. */
export async function outlineOf(
  plane: Plane,
  written: string,
  depth: number,
  includeSource: boolean,
): Promise<OutlineResult> {
  const empty = { target: written, language: null, symbols: [], source: null, truncated: false };
  const targets = await findTargets(plane, written);
  const target = targets.length > 1 ? await requireTarget(plane, written) : targets[0];
  if (!target) return { ...empty, notes: [`There is no file "${written}". ${await adviceOnMiss(plane, written)}`] };
  if (target.kind === "folder") return { ...empty, notes: ["That is a folder. Its page lists its files."] };

  const { path } = target.kind === "file" ? target.file : target.symbol;
  const file = (await plane.files([path]))[0] as StoredFile;
  const symbols = (await plane.symbolsIn([path])).filter((symbol) => symbol.depth <= depth);
  const source =
    includeSource && target.kind === "symbol"
      ? new Lines((await plane.texts([path])).get(path) ?? "").slice(target.symbol.startLine, target.symbol.endLine)
      : undefined;
  return {
    target: written,
    language: file.language ?? null,
    symbols: symbols.map((symbol) => symbolHit(symbol)),
    source: source?.slice(0, MAX_SOURCE_LENGTH) ?? null,
    truncated: (source?.length ?? 0) > MAX_SOURCE_LENGTH,
    notes: analysisNotes(file),
  };
}

/** Says so if a file's symbols are missing or incomplete. */
export function analysisNotes({ path, analysed, problem, language }: FileRecord): string[] {
  if (analysed) return problem ? [`${path} is only partly analysed: ${problem}.`] : [];
  return [
    `${path} is not analysed (${problem ?? `no parser for ${language ?? "this kind of file"}`}); it is searchable as text.`,
  ];
}
