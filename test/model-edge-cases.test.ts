import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Chat, isTooLong } from "../src/llm/chat.js";
import { chatSettings } from "../src/llm/chat-settings.js";
import { KEY, modelServer, status, useVariables } from "./support/model-server.js";
import { project, tempFolder } from "./support/project.js";

test("ANTHROPIC_MODEL counts when the key is Claude Code's", () => {
  const home = useVariables({ ANTHROPIC_MODEL: "mine" });
  mkdirSync(join(home, ".claude"));
  const env = { ANTHROPIC_API_KEY: KEY, ANTHROPIC_MODEL: "theirs" };
  writeFileSync(join(home, ".claude", "settings.json"), JSON.stringify({ env }));
  expect(chatSettings(tempFolder()).model).toBe("mine");
});

test.each([
  ["localhost/", "http://localhost:11434/v1"],
  ["localhost/v1", "http://localhost:11434/v1"],
  [":11500", "http://localhost:11500/v1"],
  ["[::1]", "http://[::1]:11434/v1"],
])("OLLAMA_HOST=%s means %s", (host, url) => {
  useVariables({ LLMWIKI_PROVIDER: "ollama", OLLAMA_HOST: host });
  expect(chatSettings(tempFolder()).url).toBe(url);
});

test.each([
  ["max_tokens is too large: 32000. This model supports at most 16384 completion tokens.", false, "MAX_TOKENS"],
  ["'max_tokens' is too large: 4096. This model's maximum context length is 8192 tokens.", true, "PROMPT_BUDGET"],
])("the complaint %j is put down to its cause", async (complaint, isOfPrompt, variable) => {
  (await modelServer(status(400, complaint))).use("openai");
  const error = await new Chat(chatSettings(tempFolder())).text({ prompt: "Why?" }).catch((thrown) => thrown);
  expect(isTooLong(error)).toBe(isOfPrompt);
  expect(error.hint).toContain(variable);
});

test("a reasoning model is sent no temperature", async () => {
  const server = await modelServer();
  server.use("openai", { LLMWIKI_MODEL: "o3-mini" });
  await new Chat(chatSettings(tempFolder())).text({ prompt: "Why?", temperature: 0.2 });
  expect(server.requests[0].body).not.toHaveProperty("temperature");
});

test("an HF_ENDPOINT that is no URL is named", () => {
  const { stderr } = project({ "a.md": "# A\n\nSome words.\n" }).run("embed", { env: { HF_ENDPOINT: "no url" } });
  expect(stderr).toContain("HF_ENDPOINT must be a URL");
});
