// Turns a caller's wishes for a search into the request that one source can honour.
import type { Diagnostic } from "../../remote/agent-result.js";
import type { SearchRequest } from "../../remote/source.js";
import type { AnswerSource, Retrieval } from "./question.js";
import { diagnostic } from "./trace.js";

export interface Plan {
  /** Undefined if the source lacks what was asked for, and no fallback is allowed. */
  options: Omit<SearchRequest, "query"> | undefined;
  shortfall?: Diagnostic;
}

/** `sources` are all that are asked, since an excluded page may name its source. */
export function planSearch(
  source: AnswerSource,
  capabilities: string[],
  { mayFallBack, ...wanted }: Retrieval,
  sources: AnswerSource[],
): Plan {
  const excludePageIds = wanted.excludePageIds?.flatMap((id) => {
    const { owner = source, rest } = splitId(id, sources);
    return owner === source ? rest : [];
  });
  const lacks = (...names: string[]): boolean => names.some((name) => !capabilities.includes(name));
  const without = (what: string, options: Plan["options"]): Plan => ({
    options: mayFallBack ? options : undefined,
    shortfall: diagnostic(source, {
      phase: "retrieval",
      severity: mayFallBack ? "warning" : "error",
      message: `${source.name} does not offer ${what}${mayFallBack ? ", so it was sent a plain query" : ""}.`,
      remediation: "Ask for a kind of search that it offers, or enable this one there.",
      observed: { searchMode: wanted.mode },
    }),
  });
  if (lacks("llmwiki_retrieval_v1", `llmwiki_search_mode_${wanted.mode}`))
    return without(`${wanted.mode} search`, { limit: wanted.limit, excludePageIds });
  if (wanted.queryVariants?.length && lacks("llmwiki_agent_guided_lexical_v1"))
    return without("query variants", { ...wanted, excludePageIds, queryVariants: undefined });
  return { options: { ...wanted, excludePageIds } };
}

/** Takes `<source id>:` off an id. Source ids may hold colons themselves, so the longest that fits wins. */
export function splitId<Source extends { id: string }>(
  id: string,
  sources: Source[],
): { owner: Source | undefined; rest: string } {
  const [owner] = sources.filter((source) => id.startsWith(`${source.id}:`)).sort((a, b) => b.id.length - a.id.length);
  return { owner, rest: owner ? id.slice(owner.id.length + 1) : id };
}
