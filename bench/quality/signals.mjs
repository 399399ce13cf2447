// What each signal is worth. The explained rows of each answer are ranked again under other weights.
const GRID = [0, 0.25, 0.5, 1, 2];
const ROUNDS = 2;
const LEAST_GAIN = 0.001;

/** An explained row as a label and the part of its score that each signal gave. */
export function partsOf(label, { score, signals }) {
  return { label, parts: Object.entries(signals).map(([name, share]) => [name, share * score]) };
}

/** `cases` are `{ corpus, relevant, hits }`. Gives each signal's name with the change in NDCG@10 without it. */
export function withoutEachSignal(cases, scoreQuery) {
  const whole = meanScore(cases, {}, scoreQuery);
  return namesIn(cases).map((name) => [name, meanScore(cases, { [name]: 0 }, scoreQuery) - whole]);
}

/** NDCG@10 when each corpus is ranked by weights fitted to the others alone, starting from equal weights. */
export function leaveOneOut(cases, scoreQuery) {
  const unweighted = cases.map(withoutWeights);
  let total = 0;
  for (const corpus of new Set(cases.map((entry) => entry.corpus))) {
    const held = unweighted.filter((entry) => entry.corpus === corpus);
    const weights = fit(
      unweighted.filter((entry) => entry.corpus !== corpus),
      scoreQuery,
    );
    total += meanScore(held, weights, scoreQuery) * held.length;
  }
  return total / cases.length;
}

function withoutWeights({ hits, ...rest }) {
  const best = {};
  for (const [name, part] of hits.flatMap((hit) => hit.parts)) best[name] = Math.max(best[name] ?? 0, part);
  return {
    ...rest,
    hits: hits.map(({ label, parts }) => ({
      label,
      parts: parts.map(([name, part]) => [name, part / (best[name] || 1)]),
    })),
  };
}

function fit(cases, scoreQuery) {
  let weights = {};
  let best = meanScore(cases, weights, scoreQuery);
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of namesIn(cases)) {
      for (const weight of GRID) {
        const tried = { ...weights, [name]: weight };
        const score = meanScore(cases, tried, scoreQuery);
        if (score > best + LEAST_GAIN) [weights, best] = [tried, score];
      }
    }
  }
  return weights;
}

function namesIn(cases) {
  return [...new Set(cases.flatMap(({ hits }) => hits.flatMap(({ parts }) => parts.map(([name]) => name))))].sort();
}

function meanScore(cases, weights, scoreQuery) {
  const scores = cases.map(({ relevant, hits }) => {
    const ranked = hits
      .map(({ label, parts }) => ({
        label,
        score: parts.reduce((sum, [name, part]) => sum + part * (weights[name] ?? 1), 0),
      }))
      .sort((a, b) => b.score - a.score);
    return scoreQuery(
      relevant,
      ranked.slice(0, 10).map(({ label }) => label),
    )["ndcg@10"];
  });
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}
