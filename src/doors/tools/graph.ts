import * as z from "zod/mini";
import { distinct, groupBy } from "../../model/collections.js";
import { page, query, related, status } from "../../operations/federated.js";
import { estimateTokens } from "../../text/tokens.js";
import { DEFAULT_BUDGET } from "../text/budget.js";
import { renderQuery } from "../text/query.js";
import { contextTool } from "./context.js";
import { count, defineTool, flag, largestThatFits, optionalFlag, optionalText, type Tool } from "./tool.js";

const LISTED_FILES = 10;

export const graphTools: Tool[] = [
  defineTool(
    "wiki_query",
    "Search code and docs by question, keywords, name, error message or issue. Gives the best files and lines; always current, cheaper than grep. literal lists every exact match.",
    {
      question: z.string(),
      budget_tokens: count(DEFAULT_BUDGET, 1),
      include_symbols: flag(false),
      literal: optionalFlag,
      path_prefix: optionalText,
      language: optionalText,
      category: optionalText,
      namespace: optionalText,
    },
    async (workspace, { budget_tokens, include_symbols, path_prefix, ...input }) => {
      const topK = input.literal ? undefined : Math.min(50, Math.max(12, Math.floor(budget_tokens / 100)));
      let warnings = "";
      const onWarning = ({ code, message }: { code: string; message: string }): void => {
        warnings += `\n${code}: ${message}`;
      };
      const rows = await query(workspace, { ...input, topK, pathPrefix: path_prefix, dropWeak: true, onWarning });
      const answer = renderQuery(rows, {
        budget: Math.max(1, budget_tokens - estimateTokens(warnings)),
        bySymbol: include_symbols,
        literal: input.literal,
        next: (best) => `Read lines with wiki_page, such as ${best}`,
        more: "raise budget_tokens for the rest",
      });
      return answer + warnings;
    },
  ),
  defineTool(
    "wiki_page",
    "Read a file with its outline, a folder, a symbol's source, or numbered lines. page_id: a path, path:40-90, dir:path or sym:path#Name.",
    { page_id: z.string(), max_tokens: count(6000, 1), namespace: optionalText },
    (workspace, { page_id, max_tokens, namespace }) =>
      page(workspace, { id: page_id, maxTokens: max_tokens, namespace }),
  ),
  defineTool(
    "wiki_related",
    "A page's direct neighbours. rel: references (imports, links), calls, uses, extends, implements, overrides, defines, contains, mentions, handles.",
    {
      page_id: z.string(),
      rel: optionalText,
      direction: z.optional(z.enum(["out", "in", "both"])),
      budget_tokens: count(3000, 1),
      namespace: optionalText,
    },
    async (workspace, { page_id, budget_tokens, ...input }) => {
      const all = await related(workspace, { ...input, id: page_id });
      // Any word can be a relation, so a wrong one would pass for a page without neighbours.
      if (all.length === 0 && input.rel) {
        const others = await related(workspace, { ...input, rel: undefined, id: page_id, onSkipped() {} });
        const names = distinct(others.map(({ rel }) => rel)).join(", ");
        return { neighbors: [], total: 0, ...(names && { hint: `None has that rel. It has: ${names}.` }) };
      }
      // A cut takes from the longest kinds, so that one kind cannot crowd out the rest.
      const groups = [...groupBy(all, (row) => `${row.direction} ${row.rel}`).values()];
      const longest = Math.max(0, ...groups.map((group) => group.length));
      return largestThatFits(longest, budget_tokens, (each) => {
        const neighbors = groups.flatMap((group) => group.slice(0, each));
        const cut = { truncated: true, hint: "Filter by rel or direction, or raise budget_tokens." };
        return { neighbors, total: all.length, ...(neighbors.length < all.length && cut) };
      });
    },
  ),
  contextTool,
  defineTool(
    "wiki_status",
    "What is indexed, what was skipped or is broken, and what awaits review.",
    { namespace: optionalText },
    async (workspace, input) => {
      const whole = await status(workspace, input);
      const { stats, root, wiki_name, stale_sources, languages, skipped_files, partial_files, warnings } = whole;
      const reasons = [...groupBy(skipped_files, (file) => file.reason)];
      return {
        ...stats,
        stats,
        root,
        wiki_name,
        stale_sources,
        pending_reviews: whole.pending_reviews,
        reference_pages: whole.reference_pages,
        languages,
        skipped_counts: Object.fromEntries(reasons.map(([reason, files]) => [reason, files.length])),
        skipped_files: reasons.flatMap(([, files]) => files.slice(0, LISTED_FILES / 2)),
        partial_count: partial_files.length,
        partial_files: partial_files.slice(0, LISTED_FILES),
        ...(whole.namespace && { namespace: whole.namespace }),
        ...(whole.namespaces && { local: wiki_name, namespaces: whole.namespaces, skipped: whole.skipped }),
        warning_count: warnings.length,
        warnings: warnings.slice(0, LISTED_FILES),
      };
    },
  ),
];
