import * as z from "zod/mini";
import type { Dependents, OutlineResult, Touched } from "../../model/results.js";
import { blast, inProject, outline, symbolLookup } from "../../operations/federated.js";
import { MIN_ROW_TOKENS, renderBlast, renderImpact } from "../text/dependents.js";
import { renderLookup, renderOutline } from "../text/symbols.js";
import { count, defineTool, flag, largestThatFits, optionalText, type Tool } from "./tool.js";

/** For a whole reply: its rows as data, and again as the short lines of `text`. */
const budget_tokens = count(4000, 1);
const namespace = optionalText;
const walkFlags = { include_inferred: flag(true), include_tests: flag(true), budget_tokens, namespace };

export const lookupTool = defineTool(
  "wiki_symbol_lookup",
  "Find a definition by name (save, Repo.save) or by words.",
  {
    query: z.string(),
    kind: optionalText,
    language: optionalText,
    path_prefix: optionalText,
    limit: count(20, 1, 100),
    budget_tokens,
    namespace,
  },
  async (workspace, { path_prefix, budget_tokens: budget, ...input }) => {
    const all = await symbolLookup(workspace, { ...input, pathPrefix: path_prefix });
    return largestThatFits(all.hits.length, budget, (size) => {
      const result = {
        ...all,
        hits: all.hits.slice(0, size),
        total: size,
        omitted: all.omitted + all.hits.length - size,
      };
      return { ...result, text: renderLookup(result, budget) };
    });
  },
);

export const outlineTool = defineTool(
  "wiki_code_outline",
  "List a file's symbols with signatures and lines, without reading it. target: a path, or sym:path#Name with include_source.",
  { target: z.string(), depth: count(2, 1, 4), include_source: flag(false), budget_tokens, namespace },
  async (workspace, { include_source, budget_tokens: budget, ...input }) => {
    const all = await outline(workspace, { ...input, includeSource: include_source });
    // A cut drops members before it drops top-level symbols.
    const byDepth = all.symbols.toSorted((a, b) => a.qualname.split(/\.|::/).length - b.qualname.split(/\.|::/).length);
    const cutTo = (size: number, sourceLength: number): OutlineResult & { omitted: number; text: string } => {
      const kept = new Set(byDepth.slice(0, size));
      const result = {
        ...all,
        symbols: all.symbols.filter((symbol) => kept.has(symbol)),
        source: all.source?.slice(0, sourceLength) ?? null,
        truncated: all.truncated || sourceLength < (all.source?.length ?? 0),
        omitted: all.symbols.length - kept.size,
      };
      return { ...result, text: renderOutline(result, budget, result.omitted) };
    };
    // The source was asked for, so it has the budget first.
    const { source } = largestThatFits(all.source?.length ?? 0, budget, (length) => cutTo(1, length));
    return largestThatFits(all.symbols.length, budget, (size) => cutTo(size, source?.length ?? 0));
  },
);

export const blastTool = defineTool(
  "wiki_blast_radius",
  "What breaks if a symbol changes: callers, subclasses and overrides, with call sites. relations: calls, extends, implements, overrides (the defaults), uses, references, contains.",
  { symbol: z.string(), relations: z.optional(z.array(z.string())), depth: count(2, 1, 5), ...walkFlags },
  async (workspace, { include_inferred, include_tests, budget_tokens: budget, ...rest }) => {
    const input = { ...rest, includeInferred: include_inferred, includeTests: include_tests };
    const all = await blast(workspace, { ...input, limit: rowLimit(budget) });
    if (all.root) return withinBudget(all, budget, renderBlast);
    return largestThatFits(all.candidates.length, budget, (size) => {
      const result = { ...all, candidates: all.candidates.slice(0, size), truncated: size < all.candidates.length };
      return { ...result, text: renderBlast(result, budget) };
    });
  },
);

const impactTool = defineTool(
  "wiki_impact",
  "A diff's changed symbols, their dependents and the tests to run. range: such as main...HEAD; default, uncommitted changes.",
  { range: optionalText, staged: flag(false), depth: count(3, 1, 10), ...walkFlags },
  async (workspace, { range, staged, depth, include_inferred, include_tests, budget_tokens: budget, ...where }) => {
    const input = {
      range,
      staged,
      depth,
      includeInferred: include_inferred,
      includeTests: include_tests,
    };
    const { impact } = await import("../../operations/impact.js");
    const all = await inProject(workspace, where, (own) => impact(own, { ...input, limit: rowLimit(budget) }));
    const changed = largestThatFits(all.changed.length, budget / 4, (size) => all.changed.slice(0, size));
    const result = { ...all, changed, changed_total: all.changed.length };
    return withinBudget(result, budget, (cut, room) => renderImpact({ ...cut, changed: all.changed }, room));
  },
);

export const codeTools: Tool[] = [lookupTool, outlineTool, blastTool, impactTool];

/** As data a row costs several times its line of text. */
function rowLimit(budget: number): number {
  return Math.ceil(budget / (MIN_ROW_TOKENS * 6));
}

/** Cuts rows until the reply fits. The lists of files stay whole, and are not counted. */
function withinBudget<Result extends Dependents & Touched>(
  all: Result,
  budget: number,
  render: (result: Result, budget: number) => string,
): Result & { text: string } {
  const cutTo = (size: number): Result & { text: string } => {
    const result = { ...all, impacted: all.impacted.slice(0, size), truncated: size < all.total };
    const few = <Item>(items: Item[]): Item[] =>
      items.length === 0 ? items : largestThatFits(items.length, budget / 10, (count) => items.slice(0, count));
    const touched = { docs: few(all.docs), endpoints: few(all.endpoints), page_notes: few(all.page_notes) };
    return { ...result, ...touched, text: render(result, budget / 3) };
  };
  const { impacted } = largestThatFits(all.impacted.length, budget, (size) => ({
    ...cutTo(size),
    files: [],
    test_files: [],
    changed_files: [],
  }));
  return cutTo(impacted.length);
}
