import type { Flag } from "../command.js";

export const MODEL_FLAGS: Record<string, Flag> = {
  provider: {
    value: "name",
    choices: ["anthropic", "openai", "ollama"],
    help: "anthropic, openai, ollama or a gateway; by default LLMWIKI_PROVIDER, else anthropic",
  },
  model: { value: "name", help: "The model; by default LLMWIKI_MODEL, else the provider's usual one" },
};
