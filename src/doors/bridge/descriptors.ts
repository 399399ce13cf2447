// Sources as callers describe them, and as the bridge lists them.
import { groupBy } from "../../model/collections.js";
import { httpUrl } from "../../remote/connection.js";
import { type Fields, firstText } from "../../remote/fields.js";
import { SEARCH_MODES, SOURCE_PROTOCOLS, type SourceBundle } from "../../remote/source.js";
import { mayAllow, type SourcePolicy } from "../../remote/source-policy.js";
import { isRecord, stringsOf } from "../../text/json.js";
import { oneLine } from "../../text/lines.js";
import { Refusal } from "../http/refusal.js";
import { secret } from "./settings.js";

const MAX_SOURCES = 100;
const SOURCE_TOOLS = ["context", "search", "read", "graph", "graph_neighbors", "source_bundle"].map(
  (name) => `llmwiki_${name}`,
);

/** Why a source is not asked: the basis on the wire, and in words. */
export const OBSTACLES = {
  not_selected: ["selection", "it is not selected"],
  status_not_ready: ["last_known_status", 'its status is not "ready"'],
  missing_url: ["descriptor", "it needs an http or https URL with no user name or password"],
  unsupported_protocol: ["descriptor", `its protocol must be one of ${SOURCE_PROTOCOLS.join(", ")}`],
  source_policy_blocked: ["bridge_policy", "the source policy does not allow its address"],
} as const;

export interface Descriptor {
  id: string;
  name: string;
  description: string;
  protocol: string;
  url: string;
  status: string;
  selected: boolean;
  capabilities: string[];
  adapter: string;
  implementation: string;
  /** Never shown again. Empty text clears a stored one. */
  token?: string | undefined;
}

export function readDescriptors(given: unknown): Descriptor[] {
  if (!Array.isArray(given) || !given.every(isRecord))
    throw new Refusal(400, "bad_request", "The sources must be a list of objects.");
  if (given.length > MAX_SOURCES) throw new Refusal(400, "bad_request", `There may be at most ${MAX_SOURCES} sources.`);
  return given.map((source, index) => {
    const line = (...values: unknown[]): string => oneLine(firstText(...values) ?? "", 500);
    const id = line(typeof source.id === "number" ? String(source.id) : source.id, `source-${index + 1}`);
    const token = secret.read(source.token);
    if (token === undefined && source.token !== undefined && source.token !== null)
      throw new Refusal(400, "bad_request", `The token of ${id} must be ${secret.wanted}.`);
    return {
      id,
      name: line(source.name, source.title, id),
      description: line(source.description),
      protocol: line(source.protocol, "llmwiki-http").toLowerCase(),
      url: firstText(source.url)?.trim() ?? "",
      status: line(source.status, "ready").toLowerCase(),
      selected: String(source.selected).toLowerCase() !== "false",
      capabilities: stringsOf(source.capabilities),
      adapter: line(source.adapter),
      implementation: line(source.implementation),
      token,
    };
  });
}

export function refuseRepeats(sources: Descriptor[]): void {
  const [repeated] = repeatsOf(sources, ({ id }) => id);
  if (repeated) throw new Refusal(409, "duplicate_source_id", `More than one source has the id "${repeated[0]?.id}".`);
}

/** Without a policy, only what is wrong with the descriptor itself. */
export function obstacleTo(source: Descriptor, policy?: SourcePolicy): keyof typeof OBSTACLES | undefined {
  const url = httpUrl(source.url);
  if (!source.selected) return "not_selected";
  if (source.status !== "ready") return "status_not_ready";
  if (!url) return "missing_url";
  if (!SOURCE_PROTOCOLS.some((protocol) => protocol === source.protocol)) return "unsupported_protocol";
  return policy && !mayAllow(policy, url) ? "source_policy_blocked" : undefined;
}

export function withoutToken({ token, ...source }: Descriptor): Fields {
  return { ...source, url: httpUrl(source.url) ? source.url : "", tokenConfigured: Boolean(token) };
}

/** `bundle` is what the source has just said of itself. */
export function listed(source: Descriptor, policy: SourcePolicy, bundle?: SourceBundle): Fields {
  const reason = obstacleTo(source, policy);
  const capabilities = bundle?.capabilities ?? source.capabilities;
  return {
    ...withoutToken(source),
    targetId: source.id,
    targetKind: "knowledge-source",
    registryRole: "gateway-target",
    idNamespace: "gateway-target",
    readiness: { ready: !reason, basis: reason ? OBSTACLES[reason][0] : "last_known_status_bridge_policy", reason },
    capabilities,
    retrievalModes: SEARCH_MODES.filter(
      (mode) => mode === "lexical" || capabilities.includes(`llmwiki_search_mode_${mode}`),
    ),
    sourceTools: source.protocol === "a2a" ? SOURCE_TOOLS.slice(0, 2) : SOURCE_TOOLS,
    ...(bundle && {
      title: bundle.title,
      adapter: bundle.adapter ?? source.adapter,
      implementation: bundle.implementation ?? source.implementation,
      sourceId: bundle.sourceId,
      bundleId: bundle.bundleId,
      projection: bundle.projection,
      pageCount: bundle.projection?.pageCount,
      approvedPageCount: bundle.projection?.approvedPageCount,
    }),
  };
}

export function repeatsOf<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[][] {
  return [...groupBy(items, keyOf)].flatMap(([key, group]) => (key && group.length > 1 ? [group] : []));
}
