import { Link } from "wouter";
import { type Result, useCall } from "../api.js";
import { counted } from "../parts/labels.js";
import { AddEndpoint, type Endpoint, EndpointRow, Readiness, RuntimeReadiness } from "../settings/endpoints.js";
import { Sources } from "../settings/sources.js";
import { useStore } from "../store.js";
import { bridgeTokens, choice, choose, type OtherBridge } from "./choice.js";

const FORM = { noun: "bridge", protocols: { a2a: "A2A", mcp: "MCP" } };

/** The sources and bridges, each with whether it is ready. */
export function Setup({ project }: { project: Result<"project"> }) {
  const { usesProject, sendsSources, bridges, bridgeId } = useStore(choice);
  const model = useCall("model", {});
  const { name, isFromSettings } = model.data ?? {};
  const detail =
    model.error?.message ??
    (name ? `${name}, which is not tested until it is asked.` : "No model, so answers are ranked evidence.");
  return (
    <>
      <h2>Sources</h2>
      <Sources>
        <li className="endpoint">
          <label className="check">
            <input
              type="checkbox"
              checked={usesProject && !bridgeId}
              disabled={!!bridgeId}
              onChange={({ target }) => choose({ usesProject: target.checked })}
            />
            <span>{project.name}</span>
          </label>
          <small>
            This project{project.namespaces.length > 0 && ` and ${counted(project.namespaces.length, "namespace")}`}
          </small>
          <Readiness standing={{ isReady: project.fileCount > 0, detail: counted(project.fileCount, "file") }} />
        </li>
      </Sources>
      <h2>Answered by</h2>
      <ul>
        <li className="endpoint">
          <label className="check">
            <input type="radio" name="bridge" checked={!bridgeId} onChange={() => choose({ bridgeId: undefined })} />
            <span>This workbench</span>
          </label>
          {isFromSettings && name ? (
            <RuntimeReadiness model={name} />
          ) : (
            <Readiness standing={model.isPending ? undefined : { isReady: !model.error, detail }} />
          )}
          <small>
            <Link href="/settings">{name ? "Change the model" : "Connect a model"}</Link>
          </small>
        </li>
        {bridges.map((bridge) => (
          <BridgeRow key={bridge.id} bridge={bridge} isChosen={bridge.id === bridgeId} />
        ))}
      </ul>
      {bridgeId && (
        <label className="check sends">
          <input
            type="checkbox"
            checked={sendsSources}
            onChange={({ target }) => choose({ sendsSources: target.checked })}
          />
          Have it ask the sources selected above
        </label>
      )}
      <AddEndpoint {...FORM} onSave={(endpoint) => saveBridge(crypto.randomUUID(), endpoint)} />
    </>
  );
}

function BridgeRow({ bridge, isChosen }: { bridge: OtherBridge; isChosen: boolean }) {
  const { id, url, protocol } = bridge;
  const probe = useCall("bridge", { url, protocol, token: useStore(bridgeTokens)[id] });
  const { data } = probe;
  const problem = probe.error?.message ?? (data && !data.isReady ? data.problem : "");
  const detail = problem || `${Math.round(data?.latencyMs ?? 0)} ms`;
  const remove = (): void =>
    choose({
      bridges: choice.get().bridges.filter((each) => each.id !== id),
      ...(isChosen && { bridgeId: undefined }),
    });
  return (
    <EndpointRow
      {...FORM}
      endpoint={bridge}
      control={<input type="radio" name="bridge" checked={isChosen} onChange={() => choose({ bridgeId: id })} />}
      standing={probe.isFetching ? undefined : { isReady: problem === "", detail }}
      onTest={() => probe.refetch()}
      onSave={(endpoint) => saveBridge(id, endpoint)}
      onRemove={remove}
    >
      {!!data?.sources.length && (
        <small>
          Its sources: {data.sources.map(({ name, isReady }) => (isReady ? name : `${name} (not ready)`)).join(", ")}
        </small>
      )}
      {data?.isReady && data.settingsUrl && (
        <small>
          <a href={data.settingsUrl} target="_blank" rel="noreferrer">
            Its settings
          </a>
        </small>
      )}
    </EndpointRow>
  );
}

async function saveBridge(id: string, { name, url, protocol, token }: Endpoint): Promise<void> {
  const { bridges } = choice.get();
  const before = bridges.find((each) => each.id === id);
  const bridge: OtherBridge = { id, name, url, protocol: protocol === "mcp" ? "mcp" : "a2a" };
  // A token never follows a bridge to another address.
  if (token || before?.url !== url) bridgeTokens.set({ ...bridgeTokens.get(), [id]: token });
  choose({ bridges: before ? bridges.map((each) => (each === before ? bridge : each)) : [...bridges, bridge] });
}
