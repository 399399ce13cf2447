// Which model writes and answers, and where. They are read anew for each operation, and never stored.

import { join } from "node:path";
import { WikiplaneError } from "../model/errors.js";
import { homeFolder } from "../project/root.js";
import { isRecord, jsonOrUndefined } from "../text/json.js";
import { type ChatProvider, chatProvider } from "./chat-providers.js";
import { checkKey, parseUrl } from "./endpoint.js";
import { readVariables, smallFileText, type Variable, Variables, wholeNumberIn } from "./variables.js";

const MAX_TOKENS = 4096;
const TIMEOUT_MS = 10 * 60_000;
const OLLAMA_TIMEOUT_MS = 30 * 60_000;
const TOKEN_PARAMETERS = ["max_tokens", "max_completion_tokens"];
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

export interface ChatSettings {
  provider: string;
  protocol: ChatProvider["protocol"];
  model: string;
  url: string;
  key: string | undefined;
  /** Anthropic's keys go in a header of their own, and its tokens do not. */
  isBearerKey: boolean;
  maxTokens: number;
  timeoutMs: number;
  /** The name under which an OpenAI-style server takes `maxTokens`, if the user has chosen one. */
  tokenParameter: string | undefined;
  /** Added to each OpenAI-style request. */
  extraBody: Record<string, unknown>;
  /** What an error tells the user to mend. Not every caller has settings for the size of a prompt and of a reply. */
  names: { key: string; url: string; model: string; timeout: string; prompt?: string; reply?: string };
}

export interface ChatChoice {
  provider?: string | undefined;
  model?: string | undefined;
}

export interface CompatibleEndpoint {
  url: string;
  model: string;
  key?: string | undefined;
  timeoutMs?: number | undefined;
  maxTokens?: number | undefined;
  names: ChatSettings["names"];
}

/** From the flags, then the environment, then the project's `.env`. Throws if no call could succeed. */
export function chatSettings(root: string, flags: ChatChoice = {}): ChatSettings {
  const variables = readVariables(root);
  const name = providerName(flags, variables);
  const provider = chatProvider(name);
  const access = accessVariables(provider, variables);
  const ownUrl = access.find(...provider.urlVariables);
  const names = {
    key: provider.keyVariables[0] ?? "the server's settings",
    url: ownUrl?.name ?? provider.urlVariables[0] ?? "the network",
    model: variables.own("MODEL")?.name ?? "LLMWIKI_MODEL",
    timeout: name === "ollama" ? "OLLAMA_TIMEOUT_MS" : "LLMWIKI_REQUEST_TIMEOUT_MS",
    prompt: "LLMWIKI_PROMPT_BUDGET_CHARS",
    reply: "LLMWIKI_MAX_TOKENS and LLMWIKI_OPENAI_TOKEN_PARAM",
  };
  const url = ownUrl ? baseUrl(ownUrl.value, name, names) : provider.url;
  const isOfficial = new URL(url).origin === new URL(provider.url).origin;
  const key = isOfficial ? neededKey(name, provider, access) : keyFor(url, ownUrl, provider, access);
  if (key) checkKey(key.name, key.value);
  const ofClaude =
    name === "anthropic" ? (variables.find("ANTHROPIC_MODEL") ?? access.find("ANTHROPIC_MODEL"))?.value : undefined;
  const model = flags.model?.trim() || variables.text("MODEL") || ofClaude || provider.model;
  if (!model) throw new WikiplaneError("provider_unavailable", `${name} has no default model.`, `Set ${names.model}.`);
  const ofOllama = name === "ollama" ? wholeNumberIn(variables.find(names.timeout)) : undefined;
  return {
    provider: name,
    protocol: provider.protocol === "openai" && !isOfficial ? "compatible" : provider.protocol,
    model,
    url,
    key: key?.value,
    isBearerKey: key?.name !== "ANTHROPIC_API_KEY",
    maxTokens: variables.number("MAX_TOKENS") ?? MAX_TOKENS,
    timeoutMs:
      ofOllama ?? variables.number("REQUEST_TIMEOUT_MS") ?? (name === "ollama" ? OLLAMA_TIMEOUT_MS : TIMEOUT_MS),
    ...(provider.protocol === "anthropic" ? { tokenParameter: undefined, extraBody: {} } : openAiOptions(variables)),
    names: { ...names, key: key?.name ?? names.key },
  };
}

export function providerName({ provider }: ChatChoice, variables: Variables): string {
  return (provider?.trim() || variables.text("PROVIDER") || "anthropic").toLowerCase();
}

/** For a server that the caller was told about in its own way. No variable is read. */
export function compatibleSettings(endpoint: CompatibleEndpoint): ChatSettings {
  const { model, names, timeoutMs = TIMEOUT_MS, maxTokens = MAX_TOKENS } = endpoint;
  const key = endpoint.key?.trim() || undefined;
  if (key) checkKey(names.key, key);
  return {
    provider: "openai",
    protocol: "compatible",
    model,
    url: baseUrl(endpoint.url, "openai", names),
    key,
    isBearerKey: true,
    maxTokens,
    timeoutMs,
    tokenParameter: undefined,
    extraBody: {},
    names,
  };
}

/** Claude Code's settings stand in only as a whole, so that their key never goes to an endpoint from elsewhere. */
function accessVariables(provider: ChatProvider, variables: Variables): Variables {
  const home = homeFolder();
  const isSet = variables.find(...provider.keyVariables, ...provider.urlVariables);
  if (provider.protocol !== "anthropic" || isSet || !home) return variables;
  const settings = jsonOrUndefined(smallFileText(join(home, ".claude", "settings.json")));
  return isRecord(settings) && isRecord(settings.env) ? new Variables(settings.env) : variables;
}

function neededKey(name: string, { keyVariables }: ChatProvider, variables: Variables): Variable | undefined {
  const key = variables.find(...keyVariables);
  if (key || keyVariables.length === 0) return key;
  throw new WikiplaneError(
    "provider_unavailable",
    `This needs a model, and there is no key for ${name}.`,
    `Set ${keyVariables.join(" or ")}, or choose another provider with LLMWIKI_PROVIDER (anthropic, openai, ollama).`,
  );
}

/** A server of the user's choice may do without a key. One that the project chose never gets the user's. */
function keyFor(
  url: string,
  source: Variable | undefined,
  { keyVariables }: ChatProvider,
  variables: Variables,
): Variable | undefined {
  if (!source?.isFromProject) return variables.find(...keyVariables);
  const key = variables.findInProject(...keyVariables);
  if (key || (LOOPBACK.test(new URL(url).hostname) && !variables.find(...keyVariables))) return key;
  throw new WikiplaneError(
    "provider_unavailable",
    `${source.name} comes from the project's .env, and is used only with a key from that same file.`,
    `If you trust ${new URL(url).host}, set ${source.name} in the environment.`,
  );
}

/** The URL is shown in errors, so one that could hold a secret is refused, and not repeated. */
function baseUrl(written: string, provider: string, names: ChatSettings["names"]): string {
  const url = parseUrl(written.trim(), provider);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new WikiplaneError("bad-config", `${names.url} must be a URL that starts with http:// or https://.`);
  if (url.username || url.password || url.search)
    throw new WikiplaneError("bad-config", `${names.url} may hold no user, password or query.`, `Use ${names.key}.`);
  const path = url.pathname.replace(/(?:\/chat\/completions|\/messages)?\/*$/, "");
  // Anthropic's own clients take the address without its version.
  if (provider === "anthropic") return `${url.origin}${path.replace(/\/v1$/, "")}/v1`;
  return url.origin + (path || "/v1");
}

function openAiOptions(variables: Variables): Pick<ChatSettings, "tokenParameter" | "extraBody"> {
  const parameter = variables.own("OPENAI_TOKEN_PARAM");
  if (parameter && !TOKEN_PARAMETERS.includes(parameter.value))
    throw new WikiplaneError("bad-config", `${parameter.name} must be ${TOKEN_PARAMETERS.join(" or ")}.`);
  const extra = variables.own("OPENAI_EXTRA_BODY");
  const body = extra ? jsonOrUndefined(extra.value) : {};
  if (!isRecord(body))
    throw new WikiplaneError("bad-config", `${extra?.name} must be a JSON object.`, "Mend or unset it.");
  const effort = variables.text("OPENAI_REASONING_EFFORT");
  return { tokenParameter: parameter?.value, extraBody: { ...(effort && { reasoning_effort: effort }), ...body } };
}
