import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chatSettings } from "../src/llm/chat-settings.js";
import { KEY, useVariables } from "./support/model-server.js";
import { tempFolder } from "./support/project.js";

test("ANTHROPIC_MODEL counts when the key is Claude Code's", () => {
  const home = useVariables({ ANTHROPIC_MODEL: "mine" });
  mkdirSync(join(home, ".claude"));
  const env = { ANTHROPIC_API_KEY: KEY, ANTHROPIC_MODEL: "theirs" };
  writeFileSync(join(home, ".claude", "settings.json"), JSON.stringify({ env }));
  expect(chatSettings(tempFolder()).model).toBe("mine");
});
