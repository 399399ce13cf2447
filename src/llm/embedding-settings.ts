// Which model embeds, and where. Nothing here is read from the project: its text goes wherever these settings say.

import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf, WikiplaneError } from "../model/errors.js";
import { readConfigText, type UserKey } from "../project/config.js";
import { choiceFile } from "../project/embedding-files.js";
import { homeFolder } from "../project/root.js";
import { userSetting } from "../project/user-config.js";
import { writeUserFile } from "../project/user-files.js";
import { isRecord, parseJsonc } from "../text/json.js";
import { checkKey, parseUrl } from "./endpoint.js";
import { Variables } from "./variables.js";

interface ProviderDefaults {
  model: string;
  url: string;
  /** The variable that names an endpoint for embeddings alone, and the one shared with chat models. */
  ownUrlVariable?: string;
  sharedUrlVariable?: string;
}

const PROVIDERS = {
  local: { model: "Xenova/all-MiniLM-L6-v2", url: "" },
  ollama: {
    model: "nomic-embed-text",
    url: "http://localhost:11434/v1",
    ownUrlVariable: "OLLAMA_EMBEDDINGS_HOST",
    sharedUrlVariable: "OLLAMA_HOST",
  },
  openai: {
    model: "text-embedding-3-small",
    url: "https://api.openai.com/v1",
    ownUrlVariable: "OPENAI_EMBEDDINGS_BASE_URL",
    sharedUrlVariable: "OPENAI_BASE_URL",
  },
  voyage: { model: "voyage-3-lite", url: "https://api.voyageai.com/v1" },
} satisfies Record<string, ProviderDefaults>;
type Provider = keyof typeof PROVIDERS;

export interface EmbeddingChoice {
  /** `local`, `ollama`, `openai` (or any endpoint like it) or `voyage`. */
  provider?: string | undefined;
  /** For `local`, a Hugging Face name or a folder. */
  model?: string | undefined;
  /** The endpoint's base, such as `http://localhost:8080/v1`. */
  url?: string | undefined;
}

export interface EmbeddingSettings {
  provider: Provider;
  model: string;
  /** Empty for a local model. */
  url: string;
}

/** Without the project's `.env`. */
const environment = (): Variables => new Variables(process.env);

export function embeddingNumber(name: string): number | undefined {
  return environment().number(name);
}

export function areEmbeddingsOff(): boolean {
  return /^(?:off|false|no|0)$/i.test(environment().text("EMBEDDINGS") ?? "");
}

/** From the flags, then the environment, then the project's last `embed`, then the user's config. */
export function embeddingSettings(root: string, flags: EmbeddingChoice = {}): EmbeddingSettings {
  const given = givenChoices(flags);
  const kept = [lastChoice(root), configuredChoice()];
  const choices = [...given, ...kept];
  const provider = providerOf(choices);
  const defaults: ProviderDefaults = PROVIDERS[provider];
  // A model or an endpoint that was meant for another provider does not carry over.
  const decider = choices.findIndex((choice) => choice.provider !== undefined);
  const first = (among: EmbeddingChoice[], field: "model" | "url"): string | undefined =>
    among.find(
      (choice) =>
        choice[field] !== undefined &&
        (choice.provider === provider ||
          (choice.provider === undefined && (decider < 0 || choices.indexOf(choice) < decider))),
    )?.[field];
  const model = first(choices, "model") ?? defaults.model;
  if (provider === "local") {
    if (flags.url !== undefined) throw new WikiplaneError("usage", "A local model takes no URL.");
    return { provider, model: /^~[\\/]/.test(model) ? join(homeFolder() ?? "~", model.slice(2)) : model, url: "" };
  }
  const url =
    first(given, "url") ??
    variable(defaults.ownUrlVariable) ??
    first(kept, "url") ??
    sharedUrl(provider) ??
    defaults.url;
  return { provider, model, url: baseUrl(url, provider) };
}

/** The variables that may hold an endpoint's key, best first. OpenAI's own key goes only where it was meant to go. */
export function keyVariables(settings: EmbeddingSettings): string[] {
  const { provider } = settings;
  const general = "WIKIPLANE_EMBEDDING_API_KEY";
  if (provider === "voyage") return [general, "VOYAGE_API_KEY"];
  if (provider !== "openai") return [general];
  const { ownUrlVariable, sharedUrlVariable, url: official } = PROVIDERS.openai;
  const isMeant = [official, variable(ownUrlVariable), variable(sharedUrlVariable)].some(
    (meant) => meant !== undefined && isSameOrigin(settings, meant),
  );
  return [general, "OPENAI_EMBEDDINGS_API_KEY", ...(isMeant ? ["OPENAI_API_KEY"] : [])];
}

/** Undefined if none is set and the endpoint may do without. */
export function keyOf(settings: EmbeddingSettings): string | undefined {
  const names = keyVariables(settings);
  const name = names.find((candidate) => variable(candidate) !== undefined);
  const key = variable(name);
  if (key !== undefined) checkKey(`${name}`, key);
  const { provider, url } = settings;
  if (key !== undefined || provider === "ollama" || url !== PROVIDERS[provider].url) return key;
  throw new WikiplaneError("bad-config", `${url} needs a key.`, `Set ${names.at(-1)}.`);
}

/** Names one set of vectors: those of different models or endpoints cannot be compared. */
export function modelLabel({ provider, model, url }: EmbeddingSettings): string {
  return provider === "local" ? `${model} (local)` : `${model} (${provider}, ${url})`;
}

/** So that later questions use the same model without being told. A choice from the user's config stays there alone. */
export function rememberChoice(root: string, settings: EmbeddingSettings, flags: EmbeddingChoice): void {
  const file = choiceFile(root);
  const isGiven = givenChoices(flags).some((choice) => Object.values(choice).some(Boolean));
  if (!isGiven && configuredChoice().provider && !existsSync(file)) return;
  const shared = sharedUrl(settings.provider);
  const followsVariable = flags.url === undefined && shared !== undefined && isSameOrigin(settings, shared);

  const text = `${JSON.stringify({ root, ...settings, followsVariable }, null, 2)}\n`;
  writeUserFile(file, text);
}

export function forgetChoice(root: string): void {
  rmSync(choiceFile(root), { force: true });
}

function variable(name: string | undefined): string | undefined {
  return (name && process.env[name]?.trim()) || undefined;
}

function choiceOf(values: Record<string, unknown>): EmbeddingChoice {
  const text = (value: unknown): string | undefined => (typeof value === "string" && value.trim()) || undefined;
  return { provider: text(values.provider)?.toLowerCase(), model: text(values.model), url: text(values.url) };
}

function givenChoices(flags: EmbeddingChoice): EmbeddingChoice[] {
  const isRelative = /^\.\.?(?:[\\/]|$)/.test(flags.model ?? "");
  return [
    choiceOf({ ...flags, model: isRelative ? resolve(flags.model ?? "") : flags.model }),
    choiceOf({
      provider: environment().text("EMBEDDING_PROVIDER"),
      model: environment().text("EMBEDDING_MODEL"),
      url: environment().text("EMBEDDING_URL"),
    }),
  ];
}

function lastChoice(root: string): EmbeddingChoice {
  const file = choiceFile(root);
  try {
    const values = parseJsonc(readConfigText("", file) ?? "");
    if (!isRecord(values)) return {};
    const choice = choiceOf(values);
    const { provider = "" } = choice;
    // An endpoint that came from a variable moves with it, and is recalled only where the variable is not set.
    return values.followsVariable && isProvider(provider) && sharedUrl(provider)
      ? { ...choice, url: undefined }
      : choice;
  } catch (error) {
    throw new WikiplaneError("bad-config", `${file} cannot be read: ${messageOf(error)}.`, "Delete it.");
  }
}

function configuredChoice(): EmbeddingChoice {
  const text = (key: UserKey): string | undefined =>
    userSetting(key, "text", (value) => (typeof value === "string" ? value : undefined));
  return choiceOf({ provider: text("embeddingProvider"), model: text("embeddingModel"), url: text("embeddingUrl") });
}

/** A key that happens to be set chooses nothing: text leaves the machine only if the user names a provider. */
function providerOf(choices: EmbeddingChoice[]): Provider {
  const chat = variable("LLMWIKI_PROVIDER")?.toLowerCase() ?? "";
  const ofChat = /^(?:anthropic|claude-agent)$/.test(chat) && variable("VOYAGE_API_KEY") ? "voyage" : chat;
  const named = choices.find((choice) => choice.provider)?.provider;
  const name = named === "anthropic" ? "voyage" : (named ?? (isProvider(ofChat) ? ofChat : "local"));
  if (!isProvider(name)) {
    const hint = `Choose from: ${Object.keys(PROVIDERS).join(", ")}. For a gateway, choose openai and give its URL.`;
    throw new WikiplaneError("usage", `There is no embedding provider "${name}".`, hint);
  }
  const isUrlFirst = choices.find((choice) => choice.provider ?? choice.url)?.provider === undefined;
  return name === "local" && isUrlFirst && choices.some((choice) => choice.url) ? "openai" : name;
}

function isProvider(name: string): name is Provider {
  return Object.hasOwn(PROVIDERS, name);
}

/** The URL is stored and shown, so one that could hold a secret is refused, and not repeated. */
function baseUrl(written: string, provider: Provider): string {
  const url = parseUrl(written, provider);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new WikiplaneError("usage", "The embedding URL must start with http:// or https://.");
  if (url.username || url.password || url.search) {
    const hint = "Put the key in WIKIPLANE_EMBEDDING_API_KEY.";
    throw new WikiplaneError("usage", "The embedding URL may hold no user, password or query.", hint);
  }
  return url.origin + (url.pathname.replace(/(?:\/embeddings)?\/*$/, "") || "/v1");
}

function isSameOrigin({ provider, url }: EmbeddingSettings, written: string): boolean {
  return parseUrl(written, provider)?.origin === new URL(url).origin;
}

function sharedUrl(provider: Provider): string | undefined {
  const defaults: ProviderDefaults = PROVIDERS[provider];
  return variable(defaults.sharedUrlVariable);
}
