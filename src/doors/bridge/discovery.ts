// What the bridge says about itself. No secret is ever in it.
import type { Context } from "hono";
import { Connection } from "../../remote/connection.js";
import type { Fields } from "../../remote/fields.js";
import { asRemoteError } from "../../remote/remote-error.js";
import { SOURCE_PROTOCOLS } from "../../remote/source.js";
import { isLoopback } from "../http/access.js";
import type { Bridge } from "./bridge.js";
import { obstacleTo } from "./descriptors.js";

/** Clients know a bridge by this name. */
export const SERVICE = "llmwiki-agent-bridge";
export const ENDPOINTS = {
  health: "/health",
  sources: "/sources",
  agentCard: "/.well-known/agent-card.json",
  messageSend: "/message:send",
  mcp: "/mcp",
  settings: "/settings",
  settingsJson: "/settings.json",
  settingsConfigJson: "/settings/config.json",
  settingsSourcesJson: "/settings/sources.json",
};
const PROBE_MS = 5000;
const MODES = { input: ["text/plain", "application/json"], output: ["text/markdown", "application/json"] };

export async function health(bridge: Bridge, isProbed: boolean): Promise<Fields> {
  const { runtimeId, agentRuntime, allowedOrigins } = bridge.settings;
  return {
    status: "ok",
    runtime: SERVICE,
    runtimeId,
    agentRuntime,
    configuredAllowedOrigins: allowedOrigins.length,
    ...stateOf(bridge),
    ...(isProbed && { runtimeConnection: { ...runtimeConnection(bridge), reachability: await probe(bridge) } }),
  };
}

export function agentCard(bridge: Bridge, { req }: Context): Fields {
  const { runtimeId, runtimeName, runtime, agentRuntime, providerOrganization, bridgeBearerToken } = bridge.settings;
  const { host, protocol } = new URL(req.url);
  const origin = `${req.header("x-forwarded-proto") === "https" ? "https:" : protocol}//${host}`;
  // A client of version 1.0 adds the route itself.
  const own = { url: origin, protocolBinding: "HTTP+JSON", protocolVersion: "1.0", tenant: "" };
  const security = {
    security: bridgeBearerToken ? [{ bearerAuth: [] }] : [],
    securityRequirements: bridgeBearerToken ? [{ schemes: { bearerAuth: { list: [] } } }] : [],
  };
  return {
    id: runtimeId,
    name: runtimeName,
    description: "Answers a question from several wikis at once, with ranked citations, a graph and a trace.",
    protocol: "a2a",
    protocolVersion: "1.0",
    runtime,
    agentRuntime,
    provider: { url: origin, organization: providerOrganization },
    version: WIKIPLANE_VERSION,
    documentationUrl: origin + ENDPOINTS.settings,
    supportedInterfaces: [own],
    url: ENDPOINTS.messageSend,
    capabilities: {
      streaming: true,
      pushNotifications: false,
      extensions: [],
      extendedAgentCard: true,
      structuredArtifacts: true,
      localBridge: true,
      knowledgeSourceProtocols: SOURCE_PROTOCOLS,
    },
    defaultInputModes: MODES.input,
    defaultOutputModes: MODES.output,
    skills: [
      {
        id: "llmwiki-grounded-answer",
        name: "Answer from evidence",
        description: "Gathers evidence from the selected sources, and lists it or has a model answer from it.",
        tags: ["llmwiki", "knowledge-source", "grounded-answer", "citations"],
        examples: ["How do we roll back a deployment?"],
        inputModes: MODES.input,
        outputModes: MODES.output,
        ...security,
      },
    ],
    securitySchemes: bridgeBearerToken ? { bearerAuth: { httpAuthSecurityScheme: { scheme: "Bearer" } } } : {},
    ...security,
    signatures: [],
    metadata: {
      bridge: SERVICE,
      protocolVersion: "1.0",
      supportedProtocolVersions: ["1.0", "0.3"],
      protocolVersionHeader: "A2A-Version",
      preferredInterface: own,
      bridgeAuthRequired: bridgeBearerToken !== "",
      settingsUrl: ENDPOINTS.settings,
      protocolSurface: { a2a: "compatible", mcp: "compatible" },
      ...stateOf(bridge),
    },
  };
}

export function settingsView(bridge: Bridge): Fields {
  const { settings } = bridge;
  const { host, port, allowPublicBind, allowInsecurePublicBind, allowedOrigins, allowedHosts } = settings;
  const { baseUrl, model, allowedSourceOrigins, auditLog, ioLogMode } = settings;
  return {
    bridge: SERVICE,
    endpoints: ENDPOINTS,
    runtime: {
      profile: settings.runtimeProfile,
      adapter: settings.runtimeAdapter,
      id: settings.runtimeId,
      name: settings.runtimeName,
      runtime: settings.runtime,
      agentRuntime: settings.agentRuntime,
      providerOrganization: settings.providerOrganization,
    },
    runtimeConnection: { baseUrl, model, ...runtimeConnection(bridge) },
    bridgeAuth: { bearerTokenConfigured: settings.bridgeBearerToken !== "" },
    network: {
      host,
      port,
      publicBind: !isLoopback(bridge.host),
      allowPublicBind,
      allowInsecurePublicBind,
      configuredAllowedOrigins: allowedOrigins.length,
      allowedOrigins,
      allowedHosts,
    },
    sourcePolicy: {
      policy: settings.sourcePolicy,
      configuredAllowedSourceOrigins: allowedSourceOrigins.length,
      allowedSourceOrigins,
    },
    observability: { auditLog, ioLog: ioLogMode !== "off", ioLogMode, ioLogPathConfigured: settings.ioLogPath !== "" },
    persistence: persistence(bridge),
  };
}

export function persistence(bridge: Bridge): Fields {
  return { enabled: true, configPathConfigured: true, registeredSources: bridge.sources().length };
}

function stateOf(bridge: Bridge): Fields {
  const { runtimeProfile, runtimeAdapter, sourcePolicy } = bridge.settings;
  const sources = bridge.sources();
  const ready = sources.filter((source) => !obstacleTo(source, bridge.policy));
  return {
    runtimeProfile,
    runtimeAdapter,
    modelConfigured: bridge.hasRuntime,
    hermesModelConfigured: bridge.hasRuntime,
    sourcePolicy,
    sourceRegistry: {
      registeredSourceCount: sources.length,
      selectedSourceCount: sources.filter(({ selected }) => selected).length,
      selectedReadySourceCount: ready.length,
      unavailableSourceCount: sources.length - ready.length,
    },
    runtimeConnection: runtimeConnection(bridge),
  };
}

function runtimeConnection({ settings }: Bridge): Fields {
  const { baseUrl, baseUrlSource, model, modelSource, apiKey, requestTimeoutMs } = settings;
  return {
    baseUrlConfigured: baseUrl !== "",
    baseUrlSource,
    modelConfigured: model !== "",
    modelSource,
    apiKeyConfigured: apiKey !== "",
    requestTimeoutMs,
    reachability: { checked: false, basis: "not_probed" },
  };
}

async function probe({ settings: { baseUrl, apiKey } }: Bridge): Promise<Fields> {
  const asked = {
    checked: true,
    basis: "live_probe",
    protocol: "chat-completions",
    checkedAt: new Date().toISOString(),
  };
  if (baseUrl === "") return { ...asked, ok: false, reachable: false, reason: "not_configured" };
  const runtime = new Connection({
    url: baseUrl.replace(/\/chat\/completions$/, ""),
    token: apiKey,
    timeoutMs: PROBE_MS,
  });
  try {
    // The same place as a question goes to, where a bare host means its `/v1`.
    await runtime.send(runtime.at(runtime.path === "" ? "/v1/models" : "/models"), {});
    return { ...asked, ok: true, reachable: true, httpStatus: 200 };
  } catch (error) {
    const { fault, details, what } = asRemoteError(error);
    const outcome = details.status
      ? { reachable: true, httpStatus: details.status }
      : { reachable: false, reason: fault };
    return { ...asked, ok: false, ...outcome, message: what };
  }
}
