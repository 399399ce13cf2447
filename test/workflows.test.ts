import { spawn, spawnSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import * as runs from "../src/operations/profile/runs.ts";
import { guidedRunStatus, runAction, runStatus } from "../src/operations/profile/workflows.ts";
import { approve, reject, reviewList } from "../src/operations/review.ts";
import { profiledProject } from "./support/profile.ts";
import { describeWith } from "./support/programs.ts";
import { BINARY, project } from "./support/project.ts";

const STEPS = { ...runs };
const CLI = { surface: "cli" };
const PERSON = { surface: "cli", confirm: async () => true };
const PAGE = "wiki/season/reports/may.md";
const REPORT = {
  entityType: "reports",
  slug: "may",
  body: "---\nname: May\ncrates: 4\n---\n\nFour crates of pears.\n",
};

async function started(options) {
  const p = profiledProject({}, options);
  const { runId } = await runs.startRun(p.workspace, { workflowId: "harvest" }, CLI);
  return {
    ...p,
    runId,
    file: `.wikiplane/workflows/runs/${runId}.json`,
    step: (name, input = {}, caller = CLI) => STEPS[name](p.workspace, { runId, ...input }, caller),
    status: async () => (await runStatus(p.workspace, { runId }))[0],
  };
}

test("over MCP a page and an artifact are only staged, and a human gate stays shut", async () => {
  const p = profiledProject();
  const env = { ...p.env, LLMWIKI_TRUSTED_WRITE: "*", LLMWIKI_ENABLED_HUMAN_GATES: "human:grower" };
  const { call } = await p.connect([], { env });
  const act = async (name, inputs) =>
    JSON.parse(await call("run_workflow_action", { actionId: `harvest.${name}`, inputs }));
  expect(JSON.parse(await call("list_workflow_actions"))[0].label).toMatch(
    /^----UNTRUSTED .* (\w{16}) .*\nadvance\n----END .* \1----$/,
  );
  const start = await act("start");
  expect(start.effectivePermission).toBe("staged-write");
  const { runId } = start.result;
  await expect(act("advance", { runId, force: true })).rejects.toThrow('"force" is an unknown input');

  await act("proofread", { runId });
  const outputs = [
    ["report", REPORT, PAGE],
    [
      "weigh",
      { artifactType: "weighing", slug: "may", body: '{"kilos": 80}' },
      "artifacts/weighing/may/scale.json.manifest.json",
    ],
  ];
  for (const [name, output, path] of outputs) {
    const { result } = await act(name, { runId, ...output });
    expect(result).toMatchObject({ applied: false, decision: "stage-for-review" });
    expect((await act("advance", { runId })).result.outcome).toBe("awaiting-output");
    expect(p.has(path)).toBe(false);
    await approve(p.workspace, [result.candidateId]);
    expect(p.has(path)).toBe(true);
    expect((await act("advance", { runId })).result.outcome).toBe("advanced");
  }
  expect(p.read(PAGE)).toContain("phase: open");
  await expect(act("sign", { runId })).rejects.toThrow("only a person at a terminal");
  await act("advance", { runId });
  expect(JSON.parse(await call("workflow_run_status"))).toMatchObject([{ runId, awaitingGate: "grower" }]);
  expect(p.run("workflow", "gate", "approve", runId, { input: "123456\n" })).toMatchObject({ status: 1 });
  await expect(runAction(p.workspace, { actionId: "harvest.sign", inputs: { runId } }, PERSON)).rejects.toThrow(
    "LLMWIKI_ENABLED_HUMAN_GATES",
  );

  await runs.approveGate(p.workspace, { runId }, PERSON);
  expect((await act("advance", { runId })).result).toMatchObject({ outcome: "completed", run: { currentStage: null } });
});

// The flags are those of util-linux's `script`, which other systems do not have.
if (process.platform === "linux") {
  const hasScript = spawnSync("script", ["--version"]).status === 0;
  describeWith(hasScript, "No `script` was found: install util-linux's.", "the terminal", () => {
    test("a person signs a decision record off at a terminal, by retyping the code", async () => {
      const p = project();
      p.run("profile", "init");
      const { runId } = p.json("workflow", "start", "decision");
      const body =
        "---\ntitle: Prune in winter\nsummary: Less disease.\ndate: 2031-01-09\n---\n\nWe prune in winter.\n";
      expect(p.run("workflow", "submit", runId, "--slug", "prune", `--body=${body}`).stdout).toContain(
        `Next: wikiplane workflow gate approve ${runId} sign-off`,
      );
      const sign = (answer) => {
        const env = { ...p.env, NODE: process.execPath, BINARY, RUN: runId };
        const child = spawn("script", ["-qec", '"$NODE" "$BINARY" workflow gate approve "$RUN"', "/dev/null"], {
          cwd: p.root,
          env,
        });
        let screen = "";
        child.stdout.on("data", (chunk) => {
          screen += chunk;
          const code = /Type (\d+) to approve/.exec(screen)?.[1];
          if (code && child.stdin.bytesWritten === 0) child.stdin.write(`${answer(code)}\r`);
        });
        return new Promise((resolve) => child.on("close", (status) => resolve({ status, screen })));
      };
      expect(await sign(() => "yes")).toMatchObject({
        status: 1,
        screen: expect.stringContaining("+We prune in winter."),
      });
      expect(p.has("wiki/decisions/prune.md")).toBe(false);
      expect((await sign((code) => code)).status).toBe(0);
      expect(p.read("wiki/decisions/prune.md")).toContain("status: accepted");
      expect(p.json("workflow", "advance", runId).outcome).toBe("completed");
    });
  });
}

test("a trusted caller writes live only once the gate is met, and never over a page", async () => {
  const p = await started();
  await p.step("approveGate");
  expect(await p.step("submitOutput", REPORT)).toMatchObject({ applied: true, decision: "allow" });
  await expect(p.step("submitOutput", REPORT)).rejects.toThrow("has its output already");

  const { runId } = await runs.startRun(p.workspace, { workflowId: "harvest" }, CLI);
  await p.step("approveGate", { runId });
  expect(await p.step("submitOutput", { ...REPORT, runId, body: REPORT.body.replace("Four", "Five") })).toMatchObject({
    applied: false,
  });
  expect(p.read(PAGE)).toContain("Four crates");
});

test("a rejected draft can be replaced, which opens the gate again; cancelling withdraws it", async () => {
  const p = await started();
  const { candidateId } = await p.step("submitOutput", REPORT);
  await p.step("approveGate");
  const rival = await runs.startRun(p.workspace, { workflowId: "harvest" }, CLI);
  await expect(p.step("submitOutput", { ...REPORT, runId: rival.runId })).rejects.toThrow("Another draft");
  await reject(p.workspace, [candidateId]);
  expect(await p.status()).toMatchObject({ awaitingOutput: true, nextSubmitEntityType: "reports" });
  expect((await p.step("advanceRun")).outcome).toBe("awaiting-output");

  expect((await p.step("submitOutput", REPORT, { surface: "mcp" })).run.satisfiedGates).toEqual([]);
  await p.step("cancelRun");
  expect(await reviewList(p.workspace)).toEqual([]);
  expect(p.has(PAGE)).toBe(false);
  await expect(p.step("advanceRun")).rejects.toThrow("is cancelled");
});

test("invalid fields fail the run, and resuming retries the stage", async () => {
  const p = await started();
  await expect(p.step("submitOutput", { ...REPORT, entityType: "weighing" })).rejects.toThrow(
    'does not write "weighing"',
  );
  await expect(p.step("submitOutput", { ...REPORT, slug: "May 1" })).rejects.toThrow("The slug must be");
  expect((await p.status()).run.status).not.toBe("failed");
  await expect(p.step("submitOutput", { ...REPORT, body: "---\ncrates: 1.5\n---\nText" })).rejects.toThrow(
    '"name" is required. "crates" must be a whole number.',
  );
  expect(await p.status()).toMatchObject({ classification: "historical", run: { status: "failed" } });
  await expect(p.step("advanceRun")).rejects.toThrow("Resume it");
  await p.step("resumeRun");
  p.write({ [PAGE]: "---\nname: May\nphase: closed\n---\nDone.\n" });
  await expect(p.step("submitOutput", REPORT)).rejects.toThrow("cannot go from closed to open");
});

test("a run that was edited or copied is reported and never used, and the key stays out of git", async () => {
  const p = await started({ git: true });
  expect(p.git("status", "--porcelain", "-uall")).toBe("?? .wikiplane/workflows/.gitignore\n");
  const text = p.read(p.file);
  p.write({ ".wikiplane/workflows/runs/copy.json": text });
  p.write({ [p.file]: text.replace('"satisfiedGates":[]', '"satisfiedGates":["human:grower"]') });
  expect(await runStatus(p.workspace)).toEqual([
    { runId: "copy", classification: "blocked-by-config", problem: "its file holds another run" },
    { runId: p.runId, classification: "blocked-by-config", problem: expect.stringContaining("integrity") },
  ]);
  await expect(p.step("advanceRun")).rejects.toThrow("cannot be trusted");

  p.write({ [p.file]: text });
  expect((await p.status()).classification).toBe("current");
  p.git("add", "-f", ".wikiplane/workflows/.runkey");
  expect((await p.status()).problem).toContain("git tracks the key");
});

test("only the owner changes a run, and the settings can lower a permission", async () => {
  const p = await started();
  vi.stubEnv("LLMWIKI_ACTOR", "someone-else");
  await expect(p.step("cancelRun")).rejects.toThrow("Only its owner");
  vi.unstubAllEnvs();
  p.write({ ".wikiplane/config.json": '{"workflowGrants": {"mcp": "read-only"}}' });
  await expect(runAction(p.workspace, { actionId: "harvest.start" }, { surface: "mcp" })).rejects.toThrow(
    "has read-only",
  );
  expect((await p.step("cancelRun")).status).toBe("cancelled");
});

test("a run waits when its workflow changes, and is adapted through previousIds", async () => {
  const p = await started();
  p.editProfile(({ workflows }) => Object.assign(workflows.harvest.stages[0], { id: "write" }));
  expect((await p.status()).classification).toBe("blocked-by-config");
  p.editProfile(({ workflows }) => Object.assign(workflows.harvest.stages[0], { previousIds: ["report"] }));
  expect((await p.status()).classification).toBe("needs-adaptation");
  await expect(p.step("advanceRun")).rejects.toThrow("workflow adapt");
  await p.step("adaptRun");
  expect(await p.status()).toMatchObject({ classification: "current", run: { currentStage: "write" } });
});

test("a draft that is swapped while a person reads it is not signed", async () => {
  const p = profiledProject();
  p.editProfile(({ workflows }) => Object.assign(workflows.harvest.stages[0], { gate: "human:grower" }));
  const { runId } = await runs.startRun(p.workspace, { workflowId: "harvest" }, CLI);
  const submit = () => runs.submitOutput(p.workspace, { runId, ...REPORT }, { surface: "mcp" });
  await expect(runs.approveGate(p.workspace, { runId }, PERSON)).rejects.toThrow("no output to sign off");
  await submit();
  const confirm = () => submit().then(() => true);
  await expect(runs.approveGate(p.workspace, { runId }, { surface: "cli", confirm })).rejects.toThrow(
    "changed meanwhile",
  );
  expect(p.has(PAGE)).toBe(false);
});

test("writers at once lose nothing, not even the first key", async () => {
  const p = profiledProject();
  await Promise.all([1, 2, 3].map(() => p.runAsync("workflow", "start", "harvest")));
  const rows = await runStatus(p.workspace);
  expect(rows.map(({ classification }) => classification)).toEqual(["current", "current", "current"]);
  const { runId } = rows[0];
  const steps = [
    ["gate", "approve", runId],
    ["submit", runId, "--slug", "may", `--body=${REPORT.body}`],
  ];
  await Promise.all(steps.map((step) => p.runAsync("workflow", ...step)));
  const [{ run }] = await runStatus(p.workspace, { runId });
  expect(run).toMatchObject({
    stateVersion: 2,
    satisfiedGates: ["agent:proofread"],
    outputs: { report: { slug: "may" } },
  });
});

test("a failed run whose workflow has changed is sent to adapt, not to resume", async () => {
  const p = await started();
  await p.step("failRun");
  p.editProfile(({ workflows }) => Object.assign(workflows.harvest.stages[0], { previousIds: ["old"] }));
  expect((await guidedRunStatus(p.workspace, {}))[0].next).toBe(`workflow adapt ${p.runId}`);
});

test("adapting leaves each approval with the stage that it was given at", async () => {
  const p = profiledProject();
  const define = (...gates) =>
    p.editProfile(({ workflows }) => {
      workflows.harvest.stages = gates.map((gate, at) => ({ id: `s${at}`, reads: [], writes: [], gate }));
    });
  define("human:grower", undefined);
  const { runId } = await runs.startRun(p.workspace, { workflowId: "harvest" }, CLI);
  const step = (name) => STEPS[name](p.workspace, { runId }, PERSON);
  await step("approveGate");
  await step("advanceRun");
  define("human:grower", "human:grower");
  await step("adaptRun");
  expect((await step("advanceRun")).outcome).toBe("awaiting-gate");
  define("human:grower", "human:grower", undefined);
  expect((await step("adaptRun")).currentStage).toBe("s1");
});

test("cancelling withdraws the draft of a stage that the run was adapted away from", async () => {
  const p = await started();
  await p.step("submitOutput", REPORT);
  p.editProfile(({ workflows }) => workflows.harvest.stages.unshift({ id: "plan", reads: [], writes: [] }));
  await p.step("adaptRun");
  await p.step("cancelRun");
  expect(await reviewList(p.workspace)).toEqual([]);
});

test("a default is added to a draft's front matter without losing its comments", async () => {
  const p = await started();
  const body = REPORT.body.replace("crates", "# Counted twice\ncrates");
  await approve(p.workspace, [(await p.step("submitOutput", { ...REPORT, body })).candidateId]);
  expect(p.read(PAGE)).toMatch(/# Counted twice\ncrates: 4\n[\s\S]*phase: open/);
});

test("a mistyped gate is not answered with advice to advance alone", async () => {
  await expect((await started()).step("approveGate", { gate: "nope" })).rejects.toThrow("Leave the name out");
});
