import { expect, test } from "vitest";
import { modelServer, status, useVariables } from "./support/model-server.js";
import { FIRING, pageText, pottery } from "./support/wiki.js";

const LOOSE = {
  "wiki/concepts/slip.md": pageText(
    "Slip",
    "Slip is thin clay; see [[Engobe]] and [[Kiln]].\n\nIt is sieved. ^[none.md:1]",
  ),
};

test("the fast suite scores a wiki with no key, and records only when asked", async () => {
  useVariables();
  const { wiki } = pottery({ ...LOOSE, "sources/unused.md": "Unused." });
  expect(await wiki.runEval()).toMatchObject({
    health: { score: 92, rules: [{ rule: "broken-wikilink", deduction: 4 }, { rule: "broken-citation" }] },
    citationCoverage: { totalProseParagraphs: 5, coveragePercent: 80, totalCitations: 5, precisionPercent: 80 },
    sourceUtilization: { utilizationRate: 0.667 },
    citationDepth: { claimLevelRate: 0.8 },
    pageHealthDistribution: { distribution: { healthy: 4 } },
    graphHealth: {
      componentCount: 2,
      unreferencedPages: ["concepts/shrinkage", "concepts/slip"],
      topDangling: [{ id: "concepts/engobe" }],
    },
  });
  expect((await wiki.runEval({ record: true })).delta).toBeUndefined();
  expect((await wiki.runEval()).delta).toMatchObject({ healthScore: 0 });
  for (const key of ["mode", "suite"]) {
    await expect(wiki.runEval({ [key]: "full" })).rejects.toMatchObject({ code: "provider_unavailable" });
    await expect(wiki.runEval({ [key]: "slow" })).rejects.toMatchObject({ code: "usage" });
  }
});

test("a threshold fails the command, and the history survives a torn line", async () => {
  const { run, json, write, connect } = pottery({
    ".llmwiki/eval/thresholds.yaml": "health_score: 95\ncitation_support_mean: 2\nhelth: 1\n",
    ".llmwiki/eval/history.jsonl": '{"suite":"fa',
  });
  expect(run("eval")).toMatchObject({ status: 0, stderr: expect.stringContaining('no threshold "helth"') });
  write(LOOSE);
  expect(run("eval")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/92 of 100 \(-8\)[\s\S]*Failed: health_score is 92/),
  });
  expect(json("eval", "history").map(({ health }) => health.score)).toEqual([100, 92]);
  const { client, call } = await connect();
  expect(JSON.parse((await client.readResource({ uri: "llmwiki://eval/report" })).contents[0].text).health.score).toBe(
    92,
  );
  write({ ".llmwiki/eval/thresholds.yaml": "health_score: high\n" });
  await expect(call("run_eval")).rejects.toThrow('"health_score" must be a number');
});

test("the judge sees the lines where they are now, and no verdict is asked for twice", async () => {
  const model = await modelServer(({ prompt }) =>
    prompt.includes("Stoneware") ? status(400) : { reason: "So.", score: prompt.includes("damper") ? 0 : 2 },
  );
  model.use("openai");
  const { wiki, write, json } = pottery();
  await wiki.build();
  write({ "sources/firing.md": `New.\n${FIRING}` });
  const { citationSupport } = await wiki.runEval({ mode: "full" });
  expect(citationSupport).toMatchObject({
    sampledCount: 3,
    judgeErrors: 1,
    meanScore: 1,
    fullySupported: 1,
    unsupported: 1,
  });
  expect(json("eval", "judgements", "--score", "0")).toMatchObject([
    { pageSlug: "cooling", lineStart: 7, claimText: "The [[kiln]] stays shut for two days, or the glaze cracks." },
  ]);

  const asked = model.requests.length;
  model.answer = { reason: "So.", score: 1 };
  expect((await wiki.runEval({ mode: "full" })).citationSupport).toMatchObject({
    judgeErrors: 0,
    partiallySupported: 1,
  });
  expect(model.requests.length - asked).toBe(1);
  expect(json("eval", "cache", "clear")).toEqual({ removed: 3 });
  model.answer = status(401);
  await expect(wiki.runEval({ mode: "full" })).rejects.toThrow("OPENAI_API_KEY");
});
