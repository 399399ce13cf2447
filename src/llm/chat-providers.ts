import { WikiplaneError } from "../model/errors.js";

export interface ChatProvider {
  /** `compatible` is OpenAI's protocol as other servers speak it. */
  protocol: "anthropic" | "openai" | "compatible";
  model: string;
  url: string;
  /** Best first. A provider with none needs no key. */
  keyVariables: string[];
  urlVariables: string[];
}

const gateway = (model: string, url: string, keyVariables: string[], urlVariables: string[] = []): ChatProvider => ({
  protocol: "compatible",
  model,
  url,
  keyVariables,
  urlVariables,
});

const PROVIDERS = new Map<string, ChatProvider>(
  Object.entries({
    anthropic: {
      protocol: "anthropic",
      model: "claude-sonnet-4-6",
      url: "https://api.anthropic.com/v1",
      keyVariables: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
      urlVariables: ["ANTHROPIC_BASE_URL"],
    },
    openai: {
      protocol: "openai",
      model: "gpt-4o",
      url: "https://api.openai.com/v1",
      keyVariables: ["OPENAI_API_KEY"],
      urlVariables: ["OPENAI_BASE_URL"],
    },
    ollama: gateway("llama3.1", "http://localhost:11434/v1", [], ["OLLAMA_HOST"]),
    minimax: gateway("MiniMax-M2.7", "https://api.minimax.io/v1", ["MINIMAX_API_KEY"], ["MINIMAX_BASE_URL"]),
    copilot: gateway("gpt-4o", "https://api.githubcopilot.com", ["GITHUB_TOKEN"]),
    orcarouter: gateway("openai/gpt-4o-mini", "https://api.orcarouter.ai/v1", ["ORCAROUTER_API_KEY"]),
    // Its catalogue changes too often for a default model.
    atlascloud: gateway(
      "",
      "https://api.atlascloud.ai/v1",
      ["ATLASCLOUD_API_KEY", "ATLAS_CLOUD_API_KEY"],
      ["ATLASCLOUD_BASE_URL", "ATLAS_CLOUD_BASE_URL"],
    ),
  }),
);

/** Providers of the compiler that we replace, and the way to the same models here. */
const NOT_OFFERED = new Map([
  ["claude-agent", "anthropic, with ANTHROPIC_API_KEY"],
  ["codex-agent", "openai, with OPENAI_API_KEY"],
  ["converse", "openai, with OPENAI_BASE_URL at an OpenAI-compatible endpoint"],
]);

export function chatProvider(name: string): ChatProvider {
  const provider = PROVIDERS.get(name);
  if (provider) return provider;
  const instead = NOT_OFFERED.get(name);
  const choices = `one of ${[...PROVIDERS.keys()].join(", ")}. For another server, choose openai and set OPENAI_BASE_URL`;
  throw new WikiplaneError(
    "unknown_provider",
    instead ? `wikiplane does not offer the provider "${name}".` : `There is no provider "${name}".`,
    `Set LLMWIKI_PROVIDER to ${instead ?? choices}.`,
  );
}
