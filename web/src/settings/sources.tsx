import type { ReactNode } from "react";
import { counted } from "../parts/labels.js";
import { Failure, Notice } from "../parts/states.js";
import { type Source, useBridge, useSave } from "./bridge-api.js";
import { AddEndpoint, type Endpoint, EndpointRow, type Standing } from "./endpoints.js";

const FORM = { noun: "source", protocols: { "llmwiki-http": "HTTP", mcp: "MCP", a2a: "A2A" } };
const BLOCKED = "The source policy does not allow its address. Change that under Advanced in the settings.";

/** The registered sources, each tested as soon as it is shown. `children` are rows that go first. */
export function Sources({ children }: { children?: ReactNode }) {
  const registry = useBridge("/settings/sources.json");
  const probes = useBridge("/sources?probe=1", !!registry.data?.sources.length);
  const save = useSave<Source[]>("/settings/sources.json");
  const sources = (save.isPending ? save.variables : registry.data?.sources) ?? [];
  const changed = (source: Source, change: Partial<Source>): Source[] =>
    sources.map((each) => (each === source ? { ...each, ...change } : each));
  const add = (endpoint: Endpoint): Promise<unknown> =>
    save.mutateAsync([...sources, { ...endpoint, id: freeId(endpoint.name, sources), selected: true }]);

  const standingOf = (source: Source): Standing => {
    const probed = probes.isFetching ? undefined : probes.data?.sources.find(({ id }) => id === source.id);
    if (!probed) return probes.error ? { isReady: false, detail: probes.error.message } : undefined;
    const { ok, message, reason, latencyMs } = probed.health;
    const pages = probed.pageCount === undefined ? "" : `${counted(probed.pageCount, "page")} · `;
    if (ok) return { isReady: true, detail: `${pages}${Math.round(latencyMs ?? 0)} ms` };
    return {
      isReady: false,
      detail: reason === "source_policy_blocked" ? BLOCKED : (message ?? "Check its address and protocol."),
    };
  };
  return (
    <>
      <ul>
        {children}
        {sources.map((source) => (
          <EndpointRow
            key={source.id}
            {...FORM}
            endpoint={source}
            standing={standingOf(source)}
            control={
              <input
                type="checkbox"
                checked={source.selected}
                onChange={({ target }) => save.mutate(changed(source, { selected: target.checked }))}
              />
            }
            onTest={() => probes.refetch()}
            onSave={(endpoint) => save.mutateAsync(changed(source, endpoint))}
            onRemove={() => save.mutate(sources.filter((each) => each !== source))}
          />
        ))}
      </ul>
      {sources.length > 1 &&
        probes.data?.warnings.map(({ message }) => (
          <Notice key={message} tone="warning">
            {message}
          </Notice>
        ))}
      {registry.data && <AddEndpoint {...FORM} onSave={add} />}
      <Failure error={registry.error ?? save.error} />
    </>
  );
}

function freeId(name: string, sources: Source[]): string {
  const stem =
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "source";
  let id = stem;
  for (let count = 2; sources.some((source) => source.id === id); count++) id = `${stem}-${count}`;
  return id;
}
