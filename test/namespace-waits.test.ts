// How long one request waits for its namespaces, on a clock that the test turns.
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { lease } from "../src/operations/namespaces/lease.js";
import { Stopwatch } from "../src/operations/namespaces/stopwatch.js";

const WAIT_MS = 1500;
const NEVER = 1e9;
const after = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));

beforeEach(() => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
});

function leased(request, { openMs = 0, callMs = 0 }) {
  const plane = { skipped: () => after(callMs, []) };
  const reader = { read: (read) => after(openMs, { plane }).then(read) };
  return lease(reader, WAIT_MS, new AbortController().signal, request);
}

async function failureAfter(ms, held) {
  held.plane.skipped().catch(() => {});
  await vi.advanceTimersByTimeAsync(ms);
  return held.failure;
}

test("two that hang at different stages share one wait, and one that answers is kept", async () => {
  const request = new Stopwatch();
  const [, hangsLater, sound] = [{ openMs: NEVER }, { callMs: NEVER }, { callMs: 400 }].map((how) =>
    leased(request, how),
  );
  await vi.advanceTimersByTimeAsync(WAIT_MS);
  expect(await failureAfter(500, await hangsLater)).toMatchObject({
    error: { name: "TimeoutError" },
    wasHurried: true,
  });
  expect(await failureAfter(500, await sound)).toBeUndefined();
});

test("the calls of one add up, and the time between them does not count", async () => {
  const slow = leased(new Stopwatch(), { openMs: 100, callMs: 1000 });
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await failureAfter(60_000, await slow)).toBeUndefined();
  expect(await failureAfter(400, await slow)).toMatchObject({ wasHurried: false });
});
