import { expect, test } from "vitest";
import { analyseCode } from "../src/extract/code/analyse.js";
import { languageById } from "../src/extract/code/languages.js";
import { findRoutes } from "../src/extract/routes/find-routes.js";
import { OperationMatcher } from "../src/extract/routes/operation-matcher.js";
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

test("paths and prefixes are made of the file's constants", async () => {
  const python = `VERSION = "v1"
API: str = f"/api/{VERSION}"  # all of it
pets = APIRouter(prefix=API + "/pets")
@pets.get("/{VERSION}")
def show(): pass
@app.get(f"{API}/toys/{{id}}")
def toy(): pass
@app.get(elsewhere + "/unknown")
def unknown(): pass`;
  expect(await listed("python", python)).toEqual(["GET /api/v1/pets/{VERSION} show", "GET /api/v1/toys/{id} toy"]);
  const typescript = `import express from "express";
const BASE: string = "/zoo"; // all of it
app.get(BASE + "/emus", emus);`;
  expect(await listed("typescript", typescript)).toEqual(["GET /zoo/emus emus"]);
});

test.each([
  ["javascript", 'module.exports = async (fastify) => fastify.route({ method: "GET", url: "/v1/a", handler: list });'],
  ["typescript", 'export default new Hono().basePath("/v1").get("/a", list);'],
  ["javascript", 'pets = express.Router();\npets.get("/a", list);\napp.use("/v1", pets, onError);'],
  ["python", 'app.add_url_rule("/v1/a", endpoint="a", view_func=list)'],
  ["python", 'app.add_url_rule("/v1/a", None, list)'],
  ["python", '@pets.get("/a")\ndef list(): pass\napp.include_router(router=pets, prefix="/v1")'],
])("a route is found in %s: %s", async (language, source) => {
  expect(await listed(language, source)).toEqual(["GET /v1/a list"]);
});

test("category.js stands for the prefix /categories", () => {
  const operation = { specPath: "api.yaml", method: "GET", route: "/categories/{id}", basePaths: [] };
  const route = { method: "GET", path: "/:id", line: 1, isRooted: false, router: "router" };
  expect(new OperationMatcher([operation]).forRoute(route, "category.js")).toEqual([
    { operation, provenance: "inferred" },
  ]);
});

test("a mock is no handler", async () => {
  expect(await listed("typescript", 'import { http } from "msw";\nhttp.get("/pets", () => 1);')).toEqual([]);
});
