// The list of sources, with how each is doing.

import { fanOut } from "../../model/fan-out.js";
import { SOURCES_AT_ONCE } from "../../operations/bridge/gather.js";
import type { Fields } from "../../remote/fields.js";
import { asRemoteError } from "../../remote/remote-error.js";
import { recordOf } from "../../text/loose.js";
import type { Bridge } from "./bridge.js";
import { type Descriptor, listed, obstacleTo, repeatsOf } from "./descriptors.js";

const PROBE_MS = 10_000;

export type Registry = Fields & { sources: (Fields & { health: Fields })[]; warnings: { message: string }[] };

export async function registryView(bridge: Bridge, given: Descriptor[], isProbed: boolean): Promise<Registry> {
  const sources = isProbed ? await probeAll(bridge, given) : given.map((source) => lastKnown(bridge, source));
  const selected = given.filter((source) => source.selected).length;
  const ready = sources.filter(({ health }) => health.ok);
  const selectedReady = ready.filter((source) => source.selected).length;
  const warnings = repeatsOf(sources, ({ bundleId }) => bundleId).map((same) => {
    const sourceIds = same.map(({ id }) => id);
    const message = `${sourceIds.join(" and ")} serve the same pages.`;
    return { severity: "warning", code: "duplicate_bundle_id", message, sourceIds };
  });
  const counts = { selected, ready: ready.length, selectedReady, unavailable: sources.length - ready.length };
  return {
    schemaVersion: "llmwiki.agent-bridge.sources.v1",
    generatedAt: new Date().toISOString(),
    healthBasis: isProbed ? "live_probe" : "last_known_status_bridge_policy",
    sources,
    registeredCount: sources.length,
    totalSourceCount: sources.length,
    ...Object.fromEntries(
      Object.entries(counts).flatMap(([name, count]) =>
        [`${name}Count`, `${name}SourceCount`].map((key) => [key, count]),
      ),
    ),
    warningCount: warnings.length,
    warnings,
  };
}

function lastKnown(bridge: Bridge, source: Descriptor): Registry["sources"][number] {
  const entry = listed(source, bridge.policy);
  const { ready: ok, ...why } = recordOf(entry.readiness);
  return { ...entry, health: { ok, ...why } };
}

/** One that is not selected is probed too, so that it can be tested before it is. */
async function probeAll(bridge: Bridge, sources: Descriptor[]): Promise<Registry["sources"]> {
  const answers = await fanOut(
    sources,
    async (source, signal) =>
      obstacleTo({ ...source, selected: true, status: "ready" }, bridge.policy)
        ? undefined
        : bridge.connect(source).client.bundle({ signal }),
    { waitMs: () => PROBE_MS, concurrency: SOURCES_AT_ONCE },
  );
  return answers.map((answer) => {
    const { item: source, elapsedMs: latencyMs } = answer;
    if (answer.isAnswered && !answer.value) return lastKnown(bridge, source);
    const asked = { basis: "live_probe", checkedAt: new Date().toISOString(), latencyMs };
    if (answer.isAnswered) return { ...listed(source, bridge.policy, answer.value), health: { ok: true, ...asked } };
    const { fault, details, message } = asRemoteError(answer.error);
    const reason = fault === "policy" ? "source_policy_blocked" : "probe_failed";
    const health = { ok: false, ...asked, reason, httpStatus: details.status, timeout: fault === "timeout", message };
    return { ...listed(source, bridge.policy), health };
  });
}
