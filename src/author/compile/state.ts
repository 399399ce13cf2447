// The state after a compile: which sources are done, and which pages each of them owns.
import type { SourceState } from "../../formats/compile-state.js";
import type { Ledger } from "../../formats/ledger.js";
import type { Compilation } from "./commit.js";
import type { Inventory } from "./inventory.js";
import type { Run } from "./run.js";
import type { Outcome } from "./settle.js";

interface Work {
  read: { ledger: Ledger }[];
  failures: Map<string, unknown>;
  /** The pages that wait for a source that failed. */
  blocked: Set<string>;
  outcomes: Outcome[];
}

/** Also gives each new candidate the state that its approval records. */
export function nextState({ style }: Run, inventory: Inventory, work: Work): Pick<Compilation, "state" | "sources"> {
  const { state, fileHashes, compiled, materials } = inventory;
  const { read, failures, blocked } = work;
  const outcomes = new Map(work.outcomes.map((outcome) => [outcome.topic.slug, outcome]));
  const hasFailed = (slug: string): boolean => blocked.has(slug) || outcomes.get(slug)?.kind === "failed";
  /** The live page still says what it said, and must go on showing as stale. */
  const lags = (slug: string): boolean => {
    const outcome = outcomes.get(slug);
    return hasFailed(slug) || (outcome?.isLive === true && (outcome.kind === "held" || outcome.kind === "waiting"));
  };
  const compiledAt = new Date().toISOString();
  const next = new Map<string, SourceState>();
  const atApproval = new Map<string, SourceState>();
  const sources: Compilation["sources"] = { compiled: [], skipped: 0, deleted: [], pending: [...failures.keys()] };

  for (const { ledger } of read) {
    const id = ledger.source;
    const old = state.sources.get(id);
    const slugs = ledger.concepts.map(({ slug }) => slug);
    const owned = slugs.filter((slug) => outcomes.get(slug)?.isLive);
    const concepts = [
      ...new Set([...(old?.concepts.filter((slug) => owned.includes(slug) || lags(slug)) ?? []), ...owned]),
    ];
    const done = { ...old, hash: fileHashes.get(id) ?? "", concepts, compiledAt };
    const isPending = slugs.some(hasFailed);
    atApproval.set(id, { ...done, ...(isPending && !compiled.has(id) && { hash: "" }), concepts: slugs });
    if (compiled.has(id)) {
      if (old) next.set(id, { ...old, concepts });
      sources.skipped++;
    } else if (isPending) {
      if (old || concepts.length > 0) next.set(id, { ...done, hash: "" });
      sources.pending.push(id);
    } else {
      const isQueued = slugs.some((slug) => outcomes.get(slug)?.kind === "waiting");
      const isIdle =
        isQueued && slugs.every((slug) => /unchanged|waiting|rejected/.test(outcomes.get(slug)?.kind ?? ""));
      const awaitsReview = concepts.some(lags);
      next.set(id, awaitsReview ? { ...done, hash: "", ...(isIdle && old && { compiledAt: old.compiledAt }) } : done);
      if (isIdle) sources.skipped++;
      else sources.compiled.push(id);
    }
  }
  for (const [id, old] of state.sources) {
    if (failures.has(id)) next.set(id, { ...old, hash: "" });
    else if (!materials.has(id)) {
      sources.deleted.push(id);
      if (old.concepts.some(lags)) next.set(id, { ...old, concepts: old.concepts.filter(lags) });
    }
  }
  for (const outcome of work.outcomes) {
    if (outcome.kind !== "held") continue;
    const owners = [...atApproval].filter(([, { concepts }]) => concepts.includes(outcome.topic.slug));
    outcome.candidate.sourceStates = Object.fromEntries(owners);
  }
  if (state.status === "missing" && next.size === 0) return { sources };
  return {
    sources,
    state: { ...state, sources: next, frozenSlugs: state.frozenSlugs.filter(lags), promptModifiers: style.digest },
  };
}
