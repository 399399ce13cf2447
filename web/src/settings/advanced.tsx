import { token } from "../api.js";
import { type Fields, SelectField, TextField, withFields } from "../parts/fields.js";
import { Failure, Notice } from "../parts/states.js";
import { type Settings, useSave } from "./bridge-api.js";

const POLICIES = {
  "private-http": "Private networks",
  "public-https": "Loopback and public HTTPS",
  allowlist: "Only the listed origins",
  open: "Any address",
};
const PROFILES = { hermes: "Hermes", deepagents: "DeepAgents", generic: "Generic" };
const LIST = "Separated by commas";

export function Advanced({ saved, isBridge }: { saved: Settings; isBridge: boolean }) {
  const { network, sourcePolicy, bridgeAuth } = saved;
  const save = useSave<Fields>("/settings/config.json", ({ bridgeBearerToken }) => {
    // The next request needs the new token already.
    if (isBridge && bridgeBearerToken !== undefined) token.set(bridgeBearerToken);
  });
  const now: Fields = {
    sourcePolicy: sourcePolicy.policy,
    allowedSourceOrigins: sourcePolicy.allowedSourceOrigins.join(", "),
    requestTimeoutMs: String(saved.runtimeConnection.requestTimeoutMs),
    runtimeProfile: saved.runtime.profile,
    host: network.host,
    port: String(network.port),
    allowPublicBind: String(network.allowPublicBind),
    allowedOrigins: network.allowedOrigins.join(", "),
    allowedHosts: network.allowedHosts.join(", "),
    bridgeBearerToken: "",
  };
  const field = (name: string) => ({ name, defaultValue: now[name] });
  // What came from a flag or the environment is not copied into the file.
  const saveChanges = withFields((fields) =>
    save.mutate(Object.fromEntries(Object.entries(fields).filter(([name, value]) => value !== now[name]))),
  );
  const restarts = save.data?.restartRequired ?? [];
  return (
    <details className="card advanced">
      <summary>Advanced: network and auth</summary>
      <form key={JSON.stringify(saved)} className="fields step" aria-label="Advanced" onSubmit={saveChanges}>
        <SelectField label="Sources may be on" options={POLICIES} {...field("sourcePolicy")} />
        <TextField label="Further source origins" hint={LIST} {...field("allowedSourceOrigins")} />
        <TextField label="Time-out, in milliseconds" type="number" min={1} required {...field("requestTimeoutMs")} />
        <h3 className="wide">
          How <code>wikiplane bridge</code> listens
        </h3>
        <TextField label="Host" required {...field("host")} />
        <TextField label="Port" type="number" min={0} max={65535} required {...field("port")} />
        <SelectField
          label="Beyond this machine"
          options={{ false: "Refuse", true: "Allow, with a token" }}
          {...field("allowPublicBind")}
        />
        <TextField
          label="Bearer token"
          type="password"
          placeholder={bridgeAuth.bearerTokenConfigured ? "Saved, and never shown" : "None"}
          {...field("bridgeBearerToken")}
        />
        <TextField label="Origins that may call it" hint={LIST} {...field("allowedOrigins")} />
        <TextField label="Further host names" hint={LIST} {...field("allowedHosts")} />
        <SelectField label="Profile on its agent card" options={PROFILES} {...field("runtimeProfile")} />
        <div className="row">
          <button type="submit" className="primary">
            Save
          </button>
          {bridgeAuth.bearerTokenConfigured && (
            <button type="button" className="danger" onClick={() => save.mutate({ bridgeBearerToken: "" })}>
              Remove the token
            </button>
          )}
        </div>
        <Failure error={save.error} />
        {save.isSuccess && (
          <Notice tone="good">
            Saved.{restarts.length > 0 && ` Start the bridge again to apply the ${restarts.join(" and ")}.`}
          </Notice>
        )}
      </form>
    </details>
  );
}
