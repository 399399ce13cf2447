import { expect, test } from "vitest";
import { analyseCode } from "../src/extract/code/analyse.js";
import { languageById } from "../src/extract/code/languages.js";
import { findRoutes } from "../src/extract/routes/find-routes.js";
import { Lines } from "../src/text/lines.js";
import { parser } from "./support/parser.js";

async function listed(language, text) {
  const lines = new Lines(text);
  const { symbols } = await analyseCode(parser, languageById(language), "app", lines);
  return findRoutes(language, lines, symbols).map(
    ({ method, path, imported, handlerKey = "file" }) => `${method} ${path} ${imported?.name ?? handlerKey}`,
  );
}

test("a Fastify plugin keeps its prefix when its parameter has the application's name", async () => {
  const source = `const app = require("fastify")();
async function cats(app) {
  app.get("/", listCats);
}
app.register(cats, { prefix: "/cats" });
app.register(async (app) => {
  app.get("/", listDogs);
}, { prefix: "/dogs" });
app.register(async (inner) => {
  app.get("/health", health);
}, { prefix: "/other" });`;
  expect(await listed("javascript", source)).toEqual([
    "GET /cats listCats",
    "GET /dogs listDogs",
    "GET /health health",
  ]);
});
