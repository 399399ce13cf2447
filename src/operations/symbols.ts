import { knownLanguages } from "../extract/file-types.js";
import { CALL_RELATIONS, RELATIONS, type Relation, SYMBOL_KINDS } from "../model/graph.js";
import type { BlastResult, LookupResult, OutlineResult, SymbolHit } from "../model/results.js";
import { notesFolder } from "../project/wiki-folders.js";
import { blastRadius } from "../retrieve/blast.js";
import type { WalkOptions } from "../retrieve/dependents.js";
import { lookUpSymbols } from "../retrieve/lookup.js";
import { outlineOf } from "../retrieve/outline.js";
import { oneOf, pageId, pathPrefix, questionText, wholeNumber } from "./input.js";
import type { ReadContext, Reader } from "./reader.js";

const MAX_REPAIRED_LISTED = 20;
export const ALL_USES: Relation[] = [...CALL_RELATIONS, "uses"];

export interface LookupInput {
  query: string;
  kind?: string;
  language?: string;
  pathPrefix?: string;
  /** 20 by default. */
  limit?: number;
}

export async function symbolLookup(reader: Reader, input: LookupInput): Promise<LookupResult> {
  const text = questionText(input.query, reader.config());
  const limit = wholeNumber("limit", input.limit ?? 20, 1, 10_000);
  const filter = {
    kind: oneOf("kind", input.kind, SYMBOL_KINDS),
    language: oneOf("language", input.language, knownLanguages()),
    pathPrefix: pathPrefix(reader.root, input.pathPrefix),
  };
  return reader.read(
    async (context) => {
      const { hits, omitted } = await lookUpSymbols(context.plane, text, filter, limit);
      const { ingested, removed, isRebuild } = context.refresh;
      markStale(context, hits);
      return {
        hits,
        total: hits.length,
        omitted,
        repaired_files: isRebuild ? [] : ingested.concat(removed).slice(0, MAX_REPAIRED_LISTED),
      };
    },
    { mayBeEarly: true },
  );
}

export interface OutlineInput {
  /** A file's id or path, or a symbol's id. */
  target: string;
  /** 1 for top-level symbols only; 2, the default, adds their members. */
  depth?: number;
  includeSource?: boolean;
}

export async function outline(reader: Reader, input: OutlineInput): Promise<OutlineResult> {
  const target = pageId(reader.root, input.target);
  const depth = wholeNumber("depth", input.depth ?? 2, 1, 10);
  return reader.read(
    async (context) => {
      const result = await outlineOf(context.plane, target, depth, input.includeSource ?? false);
      markStale(context, result.symbols);
      return result;
    },
    { mayBeEarly: true },
  );
}

export interface WalkInput {
  depth?: number;
  includeInferred?: boolean;
  includeTests?: boolean;
  /** How many dependents to describe. By default, all. */
  limit?: number;
}

export interface BlastInput extends WalkInput {
  /** A symbol's id or name, or a file. */
  symbol: string;
  /** By default `calls`, `extends`, `implements` and `overrides`. */
  relations?: string[];
}

/** What depends on a symbol, directly and at a distance. */
export async function blast(reader: Reader, input: BlastInput): Promise<BlastResult> {
  const symbol = pageId(reader.root, input.symbol);
  const asked = (input.relations ?? []).flatMap((rel) => oneOf("relation", rel, RELATIONS) ?? []);
  // `contains` only says where to start.
  const relations = asked.every((rel) => rel === "contains") ? [...CALL_RELATIONS, ...asked] : asked;
  const { options, limit } = checkWalk(input, relations, 2);
  return reader.read(async (context) => {
    const result = await blastRadius(context.plane, symbol, options, limit, notesFolder(context.config));
    markStale(context, [result.root ?? [], result.candidates, result.impacted.map((entry) => entry.symbol)].flat());
    return result;
  });
}

export type RefsInput = Omit<BlastInput, "relations" | "depth">;

/** Every direct reference to a symbol: calls, and uses as a type or value. */
export const DIRECT_USES = { relations: ALL_USES, depth: 1 };

export function checkWalk(
  input: WalkInput,
  relations: Relation[],
  defaultDepth: number,
): { options: WalkOptions; limit: number } {
  const { includeInferred = true, includeTests = true } = input;
  return {
    options: {
      relations,
      depth: wholeNumber("depth", input.depth ?? defaultDepth, 1, 20),
      includeInferred,
      includeTests,
    },
    limit: input.limit === undefined ? Number.POSITIVE_INFINITY : wholeNumber("limit", input.limit, 0),
  };
}

function markStale({ refresh }: ReadContext, hits: SymbolHit[]): void {
  for (const hit of hits) hit.stale = refresh.staleCount > 0;
}
