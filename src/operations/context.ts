import { existsSync } from "node:fs";
import type { ContextPack, PackWarning } from "../model/context-pack.js";
import { WikiplaneError } from "../model/errors.js";
import { SMALLEST_BUDGET } from "../retrieve/context/fit.js";
import { contextPack } from "../retrieve/context/pack.js";
import { parseQuestion } from "../retrieve/ranking/question.js";
import { vectorFile } from "../store/vectors/location.js";
import { projectOf } from "./authoring.js";
import { homesOf } from "./homes.js";
import { questionText } from "./input.js";
import type { Reader } from "./reader.js";
import { meaningOf } from "./vectors/meaning.js";
import { servedPages } from "./wiki/freshness.js";
import { compiledWiki } from "./wiki/status.js";
import type { Workspace } from "./workspace.js";

const LARGEST_BUDGET = 10_000_000;
const LAGGING: PackWarning = {
  code: "index-lagging",
  message: "Another process is still updating the index, so this pack may lag behind the files.",
};
const NO_VECTORS: PackWarning = {
  code: "embedding-store-missing",
  message: "Ranked by words alone; `wikiplane embed` adds search by meaning.",
};

/** A number out of its range is brought into it. */
export interface ContextInput {
  prompt: string;
  /** The most tokens that the pack may take as compact JSON; 8000 by default. */
  budget?: number;
  /** How many edges away neighbours may lie, from 0 to 2; 1 by default. */
  depth?: number;
  /** At most 20; 5 by default. */
  topPages?: number;
  /** Passages in all, at most 50; 8 by default. */
  topChunks?: number;
  omitRoot?: boolean;
  /** Allow the raw text of ingested sources, and quote the lines that pages cite. */
  includeSources?: boolean;
}

/** The passages, neighbours and warnings needed to start a task, within a budget. */
export async function context(
  workspace: Workspace,
  input: ContextInput,
  reader: Reader = workspace,
): Promise<ContextPack> {
  const request = {
    question: parseQuestion(questionText(input.prompt, workspace.config())),
    budget: clamped("budget", input.budget ?? 8000, SMALLEST_BUDGET, LARGEST_BUDGET),
    depth: clamped("depth", input.depth ?? 1, 0, 2),
    topPages: clamped("topPages", input.topPages ?? 5, 0, 20),
    topChunks: clamped("topChunks", input.topChunks ?? 8, 0, 50),
    includeSources: input.includeSources === true,
    root: input.omitRoot ? null : workspace.root,
  };
  return reader.read(
    async (read) => {
      const { plane, refresh } = read;
      const meaning = await meaningOf(reader, plane, request.question);
      const wiki = await compiledWiki(projectOf(workspace));
      return contextPack(plane, {
        ...request,
        meaning,
        wiki,
        homes: (paths) => homesOf(reader, read, wiki, paths),
        served: (paths) => servedPages(reader, read, paths),
        warnings: [
          ...(refresh.staleCount > 0 ? [LAGGING] : []),
          ...(meaning?.warnings ?? (wiki.isCompiled && !hasVectors(workspace) ? [NO_VECTORS] : [])),
        ],
      });
    },
    { isQuietWhenStale: true },
  );
}

function hasVectors({ cacheFolder }: Workspace): boolean {
  return cacheFolder !== undefined && existsSync(vectorFile(cacheFolder));
}

function clamped(name: string, value: number, least: number, most: number): number {
  if (typeof value !== "number" || Number.isNaN(value)) throw new WikiplaneError("usage", `${name} must be a number.`);
  return Math.min(most, Math.max(least, Math.floor(value)));
}
