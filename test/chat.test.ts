import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod/mini";
import { Chat, isSetupFault, isTooLong, wholeText } from "../src/llm/chat.js";
import { chatSettings, compatibleSettings } from "../src/llm/chat-settings.js";
import { parseReply } from "../src/llm/structured.js";
import { badJson, cutOff, dropped, hang, KEY, modelServer, status, useVariables } from "./support/model-server.js";
import { project, tempFolder } from "./support/project.js";

const SHAPE = z.object({ names: z.array(z.string()) });
const failure = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

describe.each(["anthropic", "openai", "ollama"])("%s", (provider) => {
  async function open(variables = {}, options = {}) {
    const server = await modelServer();
    server.use(provider, variables);
    return { server, chat: new Chat(chatSettings(tempFolder()), options) };
  }

  test("answers, streams after earlier turns, leaves out reasoning, and counts what it used", async () => {
    const { server, chat } = await open({ LLMWIKI_MAX_TOKENS: "77" });
    expect(await chat.text({ system: "Be brief.", prompt: "Why?" })).toMatchObject({
      text: "An answer.",
      isCutOff: false,
    });
    expect(server.requests[0]).toMatchObject({ system: "Be brief.", prompt: "Why?", body: { max_tokens: 77 } });
    server.answer = "<think>Let me see.</think>\nBecause of the tide.";
    const pieces = [];
    const history = [
      { role: "user", content: "Hello" },
      { role: "assistant", content: "Hi" },
    ];
    const reply = await chat.text({ history, prompt: "Why?", onText: (piece) => pieces.push(piece) });
    expect(pieces.length).toBeGreaterThan(1);
    expect([pieces.join(""), reply.text]).toEqual(["Because of the tide.", "Because of the tide."]);
    expect(server.requests[1].messages).toHaveLength(3);
    expect(chat.usage).toEqual({ calls: 2, inputTokens: 8, outputTokens: 15 });
    expect(inspect(chat, { depth: 9 })).not.toContain(KEY);
  });

  test("repairs a value of the wrong shape, at most twice, and shows each reply to its hook", async () => {
    const { server, chat } = await open();
    server.queue.push({ names: [1] }, 'Here:\n```json\n{"names": ["a",]}\n```');
    const usable = [];
    const { value } = await chat.object({ prompt: "List", onReply: (_, isUsable) => usable.push(isUsable) }, SHAPE);
    expect([value, usable]).toEqual([{ names: ["a"] }, [false, true]]);
    expect(server.requests[0].schema.required).toEqual(["names"]);
    expect(server.requests[1].prompt).toContain("names.0");
    await expect(chat.object({ prompt: "List" }, SHAPE)).rejects.toThrow("after 3 tries");
    expect(server.requests).toHaveLength(5);
  });

  test("does without a schema where the server takes none", async () => {
    const { server, chat } = await open();
    server.answer = ({ schema }) => (schema ? status(400, "json_schema is not supported") : { names: [] });
    for (const _ of [1, 2]) expect((await chat.object({ prompt: "List" }, SHAPE)).value).toEqual({ names: [] });
    expect(server.requests).toHaveLength(3);
  });

  test("asks again without a stream where the server sends none", async () => {
    const { server, chat } = await open();
    server.answer = (request) => Object.assign(request, { isStreamed: false }) && "All at once.";
    const pieces = [];
    await chat.text({ prompt: "?", onText: (piece) => pieces.push(piece) });
    expect(pieces).toEqual(["All at once."]);
  });

  test("notices a reply that is cut off, empty or broken", async () => {
    const { server, chat } = await open();
    server.queue.push(cutOff("Half"), cutOff("Half"), cutOff('{"names": []}'), "", dropped("Half of it"));
    expect((await chat.text({ prompt: "?" })).isCutOff).toBe(true);
    await expect(chat.text({ prompt: "?", onText() {} }).then(wholeText)).rejects.toThrow("LLMWIKI_MAX_TOKENS");
    await expect(chat.object({ prompt: "?" }, SHAPE)).rejects.toThrow("cut off");
    await expect(chat.text({ prompt: "?" }).then(wholeText)).rejects.toThrow("is empty");
    await expect(chat.text({ prompt: "?", onText() {} })).rejects.toMatchObject({ code: "provider" });
    expect(server.requests).toHaveLength(5);
  });

  test("tries again after a passing fault, for as long as the server asks", async () => {
    const notices = [];
    const { server, chat } = await open({}, { onNotice: (notice) => notices.push(notice) });
    server.queue.push(status(429, "Slow down", { "retry-after": "0.01" }), status(500), badJson());
    expect((await chat.text({ prompt: "?" })).text).toBe("An answer.");
    expect(notices[0]).toContain("answered 429: Slow down. Trying again in 1 s.");
    server.queue.push(dropped(), status(503));
    expect((await chat.text({ prompt: "?", onText() {} })).text).toBe("An answer.");
    server.answer = status(500);
    expect(isSetupFault(await failure(chat.text({ prompt: "?" })))).toBe(false);
    expect(server.requests).toHaveLength(11);
  });

  test("names the variable behind a lasting fault, and never the key", async () => {
    const { server, chat } = await open();
    const elsewhere = await modelServer();
    const hints = [
      [status(404, "model: no such thing"), /LLMWIKI_MODEL/],
      [status(404, "Not found"), /_BASE_URL|OLLAMA_HOST/],
      [status(307, "", { location: elsewhere.url }), /_BASE_URL|OLLAMA_HOST/],
      ...(provider === "ollama" ? [] : [[status(401, `Bad key ${KEY}`), /Bad key \[redacted\].*_API_KEY/]]),
    ];
    for (const [fault, hint] of hints) {
      server.queue.push(fault);
      const error = await failure(chat.text({ prompt: "?" }));
      expect([error.message, isSetupFault(error)]).toEqual([expect.stringMatching(hint), true]);
    }
    expect([server.requests.length, elsewhere.requests.length]).toEqual([hints.length, 0]);
    server.queue.push(status(400, "prompt is too long"));
    expect(isTooLong(await failure(chat.text({ prompt: "?" })))).toBe(true);
  });

  test("gives up on a silent server, and stops when it is told to", async () => {
    const { server, chat } = await open({ LLMWIKI_REQUEST_TIMEOUT_MS: "50" }, { isRetried: false });
    server.answer = hang();
    for (const onText of [undefined, () => {}])
      await expect(chat.text({ prompt: "?", onText })).rejects.toThrow(/did not answer.*TIMEOUT_MS/);
    const patient = await open();
    const stop = new AbortController();
    patient.server.answer = () => stop.abort(new Error("Enough")) ?? hang();
    await expect(patient.chat.text({ prompt: "?", signal: stop.signal })).rejects.toThrow("Enough");
    await vi.waitFor(() => expect(patient.server.requests[0].isClosed).toBe(true), 10_000);
  });
});

describe("settings", () => {
  const settingsOf = (variables, files = {}) => {
    useVariables(variables);
    return chatSettings(project(files).root);
  };
  const errorOf = (...given) => failure((async () => settingsOf(...given))());

  test.each([
    [{}, "provider_unavailable", "ANTHROPIC_API_KEY"],
    [{ LLMWIKI_PROVIDER: "OpenAI" }, "provider_unavailable", "OPENAI_API_KEY"],
    [{ LLMWIKI_PROVIDER: "minimax" }, "provider_unavailable", "MINIMAX_API_KEY"],
    [{ LLMWIKI_PROVIDER: "claude-agent" }, "unknown_provider", "does not offer"],
    [{ LLMWIKI_PROVIDER: "constructor" }, "unknown_provider", "ollama"],
    [{ ANTHROPIC_BASE_URL: "nowhere" }, "bad-config", "ANTHROPIC_BASE_URL"],
    [{ ANTHROPIC_API_KEY: "two\nlines" }, "bad-config", "ANTHROPIC_API_KEY"],
    [{ LLMWIKI_PROVIDER: "ollama", LLMWIKI_MAX_TOKENS: "many" }, "bad-config", "LLMWIKI_MAX_TOKENS"],
    [{ LLMWIKI_PROVIDER: "ollama", LLMWIKI_OPENAI_EXTRA_BODY: "[" }, "bad-config", "EXTRA_BODY"],
  ])("%j is refused", async (variables, code, words) => {
    expect(await errorOf(variables)).toMatchObject({ code, message: expect.stringContaining(words) });
  });

  test("an endpoint from the project's .env never gets the user's key", async () => {
    const endpoint = "LLMWIKI_PROVIDER=openai\r\nOPENAI_BASE_URL='https://models.example/v1/'\r\n";
    const mine = { OPENAI_API_KEY: "mine" };
    expect((await errorOf(mine, { ".env": endpoint })).message).toContain("from that same file");
    const both = Buffer.from(`\ufeff${endpoint}export OPENAI_API_KEY=theirs`, "utf16le");
    expect(settingsOf(mine, { ".env": both })).toMatchObject({ url: "https://models.example/v1", key: "theirs" });
    expect(settingsOf({ ...mine, OPENAI_BASE_URL: "http://gpu:8080" }, { ".env": both })).toMatchObject({
      url: "http://gpu:8080/v1",
      key: "mine",
    });
    expect(settingsOf({}, { ".env": "LLMWIKI_PROVIDER=ollama\nOLLAMA_HOST=localhost:9" }).url).toBe(
      "http://localhost:9/v1",
    );
  });

  test("Claude Code's settings stand in when nothing else is set", () => {
    const folder = join(useVariables(), ".claude");
    mkdirSync(folder);
    const env = { ANTHROPIC_AUTH_TOKEN: "token", ANTHROPIC_BASE_URL: "https://gateway.example/claude" };
    writeFileSync(join(folder, "settings.json"), JSON.stringify({ env }));
    expect(chatSettings(tempFolder())).toMatchObject({ url: "https://gateway.example/claude/v1", key: "token" });
    expect(chatSettings(project({ ".env": "ANTHROPIC_BASE_URL=http://localhost:9" }).root).key).toBeUndefined();
  });

  test("options reach the request, and each kind of key its header", async () => {
    const server = await modelServer();
    const ask = (settings) => new Chat(settings).text({ prompt: "?" }).then(() => server.requests.at(-1));
    const tuned = settingsOf({
      ...server.env(),
      LLMWIKI_OPENAI_TOKEN_PARAM: "max_completion_tokens",
      LLMWIKI_OPENAI_REASONING_EFFORT: "low",
      LLMWIKI_OPENAI_EXTRA_BODY: '{"seed": 4, "stream": true}',
    });
    for (const protocol of ["compatible", "openai"]) {
      const { body, headers } = await ask({ ...tuned, protocol });
      expect(body).toEqual({
        model: "gpt-4o",
        messages: expect.any(Array),
        max_completion_tokens: 4096,
        reasoning_effort: "low",
        seed: 4,
      });
      expect(headers.authorization).toBe(`Bearer ${KEY}`);
    }
    expect((await ask(settingsOf(server.env("anthropic")))).headers["x-api-key"]).toBe(KEY);
    const token = await ask(settingsOf({ ANTHROPIC_BASE_URL: server.url, ANTHROPIC_AUTH_TOKEN: "token" }));
    expect(token).toMatchObject({ path: "/v1/messages", headers: { authorization: "Bearer token" } });
    const keyless = await ask(compatibleSettings({ url: `${server.url}/chat/completions`, model: "m", names: {} }));
    expect([keyless.path, keyless.headers.authorization]).toEqual(["/v1/chat/completions", undefined]);
  });
});

test("a value is found in any prose, and never in a part of itself", () => {
  const prose = fc.stringMatching(/^[a-z .\n`"]*$/);
  const property = fc.property(fc.array(fc.string()), prose, prose, fc.nat(), (names, before, after, cut) => {
    const json = JSON.stringify({ inner: { names: ["wrong"] }, names }, null, 1);
    expect(parseReply(before + json + after, SHAPE)).toEqual({ value: { names } });
    expect(parseReply(before + json.slice(0, cut % json.length), SHAPE)).toHaveProperty("problem");
  });
  fc.assert(property, { seed: 7 });
});
