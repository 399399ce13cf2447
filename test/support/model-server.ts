import { onTestFinished, vi } from "vitest";
import { tempFolder } from "./project.js";
import { startModel } from "./scripted-model.mjs";

export { badJson, cutOff, dropped, hang, KEY, status } from "./scripted-model.mjs";

const MODEL_VARIABLE = /^(?:ANTHROPIC|OPENAI|OLLAMA|LLMWIKI)_|^WIKIPLANE_(?:PROVIDER|MODEL)/;

/** A scripted model, until the test ends. `use` points this process at it, and `env` gives a child's variables. */
export async function modelServer(answer) {
  const server = await startModel(answer);
  onTestFinished(server.close);
  return Object.assign(server, { use: (provider, more) => useVariables({ ...server.env(provider), ...more }) });
}

/** Until the test ends, this process has these model variables alone, and an empty home folder. */
export function useVariables(variables = {}) {
  const home = tempFolder();
  for (const name of Object.keys(process.env)) if (MODEL_VARIABLE.test(name)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries({ HOME: home, USERPROFILE: home, ...variables })) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  return home;
}
