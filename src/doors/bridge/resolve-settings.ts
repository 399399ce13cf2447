// The settings in force, from all the places that may give one.
import { WikiplaneError } from "../../model/errors.js";
import { type Access, checkBind, isLoopback } from "../http/access.js";
import { type Layer, PREFIX, type SettingKey } from "./settings.js";

const PROFILES = {
  hermes: { runtime: "hermes", agentRuntime: "hermes", providerOrganization: "Hermes" },
  deepagents: { runtime: "deepagents", agentRuntime: "deepagents", providerOrganization: "DeepAgents" },
  generic: {
    runtime: "generic-openai-compatible",
    agentRuntime: "openai-compatible",
    providerOrganization: "Generic OpenAI-Compatible",
  },
};
const HERMES = { baseUrl: "http://127.0.0.1:8642/v1", model: "hermes-agent" };
const DEFAULTS = {
  host: "127.0.0.1",
  port: 8788,
  baseUrl: "",
  model: "",
  runtimeProfile: "hermes",
  runtimeAdapter: "chat-completions",
  requestTimeoutMs: 120_000,
  bridgeBearerToken: "",
  allowedOrigins: [],
  allowedHosts: [],
  allowedSourceOrigins: [],
  sourcePolicy: "private-http",
  allowPublicBind: false,
  allowInsecurePublicBind: false,
  mcpToolExposure: "direct",
  ioLogMode: "off",
  ioLogPath: "",
  auditLog: false,
} satisfies Layer;

/** The strongest first. */
export type Layers = [origin: "settings" | "option" | "env", layer: Layer][];
export type Settings = Required<Layer> & { baseUrlSource: string; modelSource: string };

export function resolveSettings(layers: Layers): Settings {
  const merged: Layer = Object.assign({}, ...layers.map(([, layer]) => layer).reverse());
  const given: Layer = Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== ""));
  const profile = given.runtimeProfile ?? DEFAULTS.runtimeProfile;
  const labels = PROFILES[profile];
  // No question leaves for an address that nobody asked for.
  const wantsHermes = profile === "hermes" && (given.runtimeProfile ?? given.baseUrl ?? given.model ?? given.apiKey);
  const settings = {
    ...DEFAULTS,
    ...(wantsHermes && merged.baseUrl !== "" ? HERMES : {}),
    ...labels,
    runtimeId: `llmwiki-agent-bridge-${labels.runtime}`,
    runtimeName: `wikiplane bridge (${labels.providerOrganization})`,
    ...given,
  };
  const sourceOf = (key: SettingKey): string =>
    (given[key] && layers.find(([, layer]) => layer[key] !== undefined)?.[0]) || "default";
  return {
    ...settings,
    apiKey: keyFor(settings.baseUrl, layers),
    baseUrlSource: sourceOf("baseUrl"),
    modelSource: sourceOf("model"),
  };
}

/** A key goes only to the URL that it was given with. One given alone goes to any URL that has not cleared it. */
function keyFor(url: string, layers: Layers): string {
  const keyed = layers.map(([, layer]) => layer).filter(({ apiKey }) => apiKey !== undefined);
  const chosen = keyed.find(({ baseUrl }) => baseUrl === url || baseUrl === undefined);
  const isCleared = keyed.some(({ baseUrl, apiKey }) => baseUrl === url && apiKey === "");
  return (chosen?.baseUrl === undefined && isCleared ? "" : chosen?.apiKey) ?? "";
}

export function accessOf(settings: Settings, host = settings.host): Access {
  return {
    host,
    token: settings.bridgeBearerToken || undefined,
    isInsecure: settings.allowInsecurePublicBind,
    allowedHosts: settings.allowedHosts,
    allowedOrigins: settings.allowedOrigins,
    allowsLoopbackOrigins: true,
  };
}

export function checkExposure(settings: Settings, host = settings.host): void {
  // Some shells set HOST by themselves, so a host alone is no decision.
  if (!isLoopback(host) && !settings.allowPublicBind)
    throw new WikiplaneError(
      "usage",
      `Listening on ${host} lets other machines in, which has not been allowed.`,
      `Pass --host, or set ${PREFIX}ALLOW_PUBLIC_BIND=1.`,
    );
  checkBind(accessOf(settings, host), `Set ${PREFIX}BEARER_TOKEN, or pass --insecure to go without one.`);
}
