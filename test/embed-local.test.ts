import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TOPICS } from "./support/embedding-server.js";
import { serve } from "./support/loopback.js";
import { project } from "./support/project.js";

const PAGES = {
  "garage.md": "# Garage\n\nThe automobile needs new tyres and brakes.\n",
  "clinic.md": "# Clinic\n\nThe physician sees patients on Monday.\n",
  "bakery.md": "# Bakery\n\nEach loaf rests overnight, then goes into the oven.\n",
};

/** The files of a Model2Vec model with one dimension for each topic. */
function staticModel() {
  const words = ["[UNK]", ...TOPICS.flat()];
  const table = Float32Array.from(
    words.flatMap((word) => TOPICS.map((topic) => (word === "[UNK]" ? 9 : +topic.includes(word)))),
  );
  const shape = [words.length, TOPICS.length];
  const header = Buffer.from(
    JSON.stringify({ embeddings: { dtype: "F32", shape, data_offsets: [0, table.byteLength] } }),
  );
  const vocab = Object.fromEntries(words.map((word, id) => [word, id]));
  return {
    "config.json": JSON.stringify({ model_type: "model2vec" }),
    "model.safetensors": Buffer.concat(
      [BigUint64Array.of(BigInt(header.length)).buffer, header, table.buffer].map((part) => Buffer.from(part)),
    ),
    "tokenizer.json": JSON.stringify({
      added_tokens: [],
      normalizer: { type: "Lowercase" },
      pre_tokenizer: { type: "BertPreTokenizer" },
      post_processor: null,
      decoder: null,
      model: { type: "WordPiece", unk_token: "[UNK]", continuing_subword_prefix: "##", vocab },
    }),
  };
}

async function withHub(files) {
  const [app, asked] = [project(PAGES), []];
  app.env.HF_ENDPOINT = await serve((request, response) => {
    asked.push(request.url);
    const file = files[request.url.replace("/owner/tiny/resolve/main/", "")];
    response.writeHead(file ? 200 : 404).end(file);
  });
  app.env.WIKIPLANE_CACHE_DIR = join(app.home, "cache");
  return { app, asked, run: app.runAsync };
}

test("a static model runs from a folder, with no runtime", () => {
  const [app, model] = [project(PAGES), project(staticModel())];
  expect(app.json("embed", "--model", model.root)).toMatchObject({ provider: "local", embedded: 3 });
  expect(app.json("query", "my car").map((row) => row.path)).toEqual(["garage.md"]);

  model.write({ "model.safetensors": staticModel()["model.safetensors"].subarray(0, -8) });
  expect(app.run("query", "my car")).toMatchObject({ status: 0, stderr: expect.stringContaining("is cut short") });
});

test("embed downloads a model once, and a question never does", async () => {
  const { app, asked, run } = await withHub(staticModel());
  expect((await run("embed", "--model", "owner/tiny")).stderr).toContain("Downloading owner/tiny");
  await run("embed", "--force");
  expect((await run("query", "some bread")).stdout).toContain("bakery.md");
  app.remove("../home/cache/models");
  expect((await run("query", "some bread")).stderr).toMatch(/query-embedding-unavailable.*not on this machine/);
  expect(asked).toHaveLength(3);
});

test("a model that lacks a file leaves nothing behind", async () => {
  const { app, run } = await withHub({ ...staticModel(), "tokenizer.json": undefined });
  expect((await run("embed", "--model", "owner/tiny")).stderr).toContain("gives no tokenizer.json for owner/tiny");
  expect(readdirSync(join(app.home, "cache/models"))).toEqual([]);
});

test("a missing runtime is named before a large download, and is never taken from the project", async () => {
  const { app, asked, run } = await withHub({ "config.json": JSON.stringify({ model_type: "bert" }) });
  app.write({ "node_modules/@huggingface/transformers/index.js": "process.exit(9)" });
  const { status, stderr } = await run("embed", "--model", "owner/tiny");
  expect([status, asked.length]).toEqual([1, 1]);
  expect(stderr).toContain("npm install --ignore-scripts --prefix");
});

test("a real model matches by meaning", { timeout: 60_000 }, ({ skip }) => {
  if (!process.env.WIKIPLANE_RUNTIME_DIR) {
    const reason = "WIKIPLANE_RUNTIME_DIR names no folder with @huggingface/transformers installed.";
    if (process.env.CI === "true") throw new Error(reason);
    console.warn(`Skipped the test with a real embedding model: ${reason}`);
    skip(reason);
  }
  const app = project(PAGES);
  for (const name of ["WIKIPLANE_RUNTIME_DIR", "WIKIPLANE_CACHE_DIR", "HF_ENDPOINT", "NODE_EXTRA_CA_CERTS"])
    app.env[name] = process.env[name];
  app.env.WIKIPLANE_EMBED_THREADS = "1";
  expect(app.json("embed")).toMatchObject({ model: "Xenova/all-MiniLM-L6-v2", embedded: 3 });
  const questions = ["car repair", "medical appointment", "making bread"];
  expect(questions.map((question) => app.json("query", question)[0].path)).toEqual(Object.keys(PAGES));
});
