import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { embeddingSettings, keyOf, rememberChoice } from "../src/llm/embedding-settings.js";
import { chunksOf } from "../src/retrieve/semantic/chunks.js";
import { packVector, similarities, unitVector } from "../src/store/vectors/packing.js";
import { tempFolder } from "./support/project.js";

const SEEDED = { seed: 7, numRuns: 100 };

describe("chunks", () => {
  const page = { path: "a.md", category: "document" };

  test("hold every letter once, in order, within the size limit", () => {
    const piece = fc.constantFrom(
      "word ",
      "End. ",
      "\n",
      "\n\n",
      "\n# Title\n",
      "\n```\n",
      "  ",
      "😀",
      "文",
      "x".repeat(900),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 300, size: "max" }), (pieces) => {
        const text = pieces.join("");
        const chunks = chunksOf(page, text);
        const parts = chunks.map(({ start, end }) => text.slice(start, end));
        expect(parts.join("").replace(/\P{L}/gu, "")).toBe(text.replace(/\P{L}/gu, ""));
        expect(parts.filter((part) => part.length > 1400 || /\p{Cs}/u.test(part))).toEqual([]);
        expect(chunks.map(({ startLine }) => startLine)).toEqual(
          chunks.map(({ start }) => text.slice(0, start).split("\n").length),
        );
      }),
      SEEDED,
    );
  });

  test("are labelled with the headings above them, but not with comments in code", () => {
    const filler = "Some words. ".repeat(20);
    const text = `# Guide\n${filler}\n\`\`\`sh\n# comment\n\`\`\`\n## Install\n${filler}\n# Index\n${filler}`;
    expect(chunksOf(page, text).map(({ input }) => input.split("\n")[0])).toEqual([
      "Guide",
      "Guide > Install",
      "Index",
    ]);
  });
});

test("a packed vector keeps its cosines", () => {
  const vector = fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: 64, maxLength: 64 });
  fc.assert(
    fc.property(vector, vector, (a, b) => {
      const [question, exact] = [unitVector(a), unitVector(b)];
      const cosine = question.reduce((sum, value, at) => sum + value * exact[at], 0);
      expect(Math.abs(similarities(question, packVector(b))[0] - cosine)).toBeLessThan(0.01);
    }),
    SEEDED,
  );
});

describe("the choice of a model", () => {
  let root = "";
  beforeEach(() => {
    root = tempFolder();
    for (const name of Object.keys(process.env))
      if (/^(?:WIKIPLANE|LLMWIKI|OPENAI|OLLAMA|VOYAGE)_/.test(name)) vi.stubEnv(name, "");
    vi.stubEnv("WIKIPLANE_CONFIG", join(root, "config.json"));
  });
  afterEach(() => vi.unstubAllEnvs());

  test("is local, whatever keys are set, until a provider is named", () => {
    vi.stubEnv("OPENAI_API_KEY", "a");
    vi.stubEnv("VOYAGE_API_KEY", "b");
    expect(embeddingSettings(root).provider).toBe("local");
    vi.stubEnv("LLMWIKI_PROVIDER", "anthropic");
    expect(embeddingSettings(root).provider).toBe("voyage");
  });

  test("comes from flags, then variables, then the last run, then the user's config", () => {
    writeFileSync(join(root, "config.json"), '{"embedding_provider": "Ollama", "embeddingModel": "configured"}');
    expect(embeddingSettings(root)).toMatchObject({ provider: "ollama", model: "configured" });
    const flags = { model: "last" };
    rememberChoice(root, embeddingSettings(root, flags), flags);
    expect(embeddingSettings(root).model).toBe("last");
    expect(embeddingSettings(root, { provider: "voyage" }).model).toBe("voyage-3-lite");
    vi.stubEnv("LLMWIKI_EMBEDDING_MODEL", "variable");
    expect(embeddingSettings(root).model).toBe("variable");
    expect(embeddingSettings(root, { model: "flag" }).model).toBe("flag");
  });

  test("follows an endpoint's variable, and recalls it where that is not set", () => {
    const flags = { provider: "ollama" };
    vi.stubEnv("OLLAMA_HOST", "one.test");
    rememberChoice(root, embeddingSettings(root, flags), flags);
    vi.stubEnv("OLLAMA_HOST", "https://two.test/v1/embeddings/");
    expect(embeddingSettings(root).url).toBe("https://two.test/v1");
    vi.stubEnv("OLLAMA_HOST", "");
    expect(embeddingSettings(root).url).toBe("http://one.test:11434/v1");
  });

  test("gives OpenAI's key to no other endpoint", () => {
    expect(() => keyOf(embeddingSettings(root, { provider: "openai" }))).toThrow("Set OPENAI_API_KEY.");
    vi.stubEnv("OPENAI_API_KEY", "secret");
    expect(keyOf(embeddingSettings(root, { provider: "openai" }))).toBe("secret");
    expect(keyOf(embeddingSettings(root, { url: "http://other.test" }))).toBeUndefined();
  });

  test.each([
    [{ provider: "opnai" }, "Choose from: local, ollama, openai, voyage"],
    [{ url: "other.test:80" }, "must start with http"],
    [{ url: "https://me:secret@other.test" }, /^(?!.*secret).*no user, password or query/],
    [{ provider: "local", url: "http://other.test" }, "takes no URL"],
  ])("refuses %o", (flags, message) => {
    expect(() => embeddingSettings(root, flags)).toThrow(message);
  });
});
