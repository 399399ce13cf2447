import fc from "fast-check";
import { expect, test } from "vitest";
import { analyseCode } from "../src/extract/code/analyse.js";
import { languageById } from "../src/extract/code/languages.js";
import { findRoutes } from "../src/extract/routes/find-routes.js";
import { OperationMatcher } from "../src/extract/routes/operation-matcher.js";
import { Lines } from "../src/text/lines.js";
import { parser } from "./support/parser.js";

async function routesOf(path, text) {
  const language = path.endsWith(".py") ? "python" : "typescript";
  const lines = new Lines(text);
  const { symbols } = await analyseCode(parser, languageById(language), path, lines);
  return findRoutes(language, lines, symbols);
}

const listed = async (path, text) =>
  (await routesOf(path, text)).map(
    (route) =>
      `${route.method} ${route.path} ${route.imported ? `?${route.imported.name}` : (route.handlerKey ?? "file")}`,
  );

test("Express: mounted routers, chains, middleware and wrapped handlers", async () => {
  const source = `import express from "express";
const app = express();
const pets = express.Router();
const BASE = "/v1";
function listPets(req, res) { res.send("a ) in a string"); }
pets.get("/", auth, listPets);
pets.route("/:id").get(wrap(controller.show)).delete(async (req, res) => { res.end(); });
// pets.put("/old", listPets);
app.use(\`\${BASE}/pets\`, cors(), pets);
app.all(["/a", "/b"], listPets);
app.get("env");`;
  expect(await listed("app.ts", source)).toEqual([
    "GET /v1/pets listPets",
    "GET /v1/pets/:id ?show",
    "DELETE /v1/pets/:id file",
    "* /a listPets",
    "* /b listPets",
  ]);
});

test("Hono: base paths, chains on the constructor, and on", async () => {
  const source = `import { Hono } from "hono";
const books = new Hono<{ Bindings: Env }>()
  .get("/", (c) => c.json([]))
  .post((c) => c.json({}));
const app = new Hono().basePath("/api");
app.on(["PUT", "PATCH"], "/x/:id{[0-9]+}", save);
app.route("/books", books);`;
  expect(await listed("app.ts", source)).toEqual([
    "GET /api/books books",
    "POST /api/books books",
    "PUT /api/x/:id{[0-9]+} ?save",
    "PATCH /api/x/:id{[0-9]+} ?save",
  ]);
});

test("Fastify: plugins with a prefix, full declarations and operation ids", async () => {
  const source = `const fastify = require("fastify")({ logger: true });
async function users(instance) {
  instance.get("/:id", { schema: { operationId: "getUser" } }, async () => ({}));
}
function create() {}
fastify.register(users, { prefix: "/users" });
fastify.route({ method: ["POST"], url: "/users", handler: create });
fastify.put("/me", { handler: create });`;
  expect(await listed("app.ts", source)).toEqual(["GET /users/:id users", "POST /users create", "PUT /me create"]);
  expect((await routesOf("app.ts", source))[0]).toMatchObject({ operationId: "getUser", line: 3, isRooted: true });
});

test("the calls of an HTTP client are not routes", async () => {
  const source = `axios.get("/pets", config); api.post("/pets", pet); await request(app).get("/pets"); app.get("/pets");`;
  expect(await listed("client.ts", source)).toEqual([]);
});

test("FastAPI: both prefixes count, and a docstring declares nothing", async () => {
  const source = `app = FastAPI()
router = APIRouter(prefix="/items")

@router.get(
    "/{id}",  # one (item
    operation_id="readItem",
)
@cached
async def read(id):
    """@app.get("/not")"""

@router.api_route("", methods=["POST", "PUT"])
def save(): pass

app.include_router(router, prefix="/v2")
`;
  expect(await listed("main.py", source)).toEqual([
    "GET /v2/items/{id} read",
    "POST /v2/items save",
    "PUT /v2/items save",
  ]);
});

test("Flask: blueprints, rules and class-based views", async () => {
  const source = `bp = Blueprint("a", __name__, url_prefix="/old")

@bp.route("/<int:id>")
def show(id): pass

class Pets(MethodView):
    def get(self): pass
    def post(self): pass

app.add_url_rule("/pets", view_func=Pets.as_view("pets"))
app.add_url_rule("/x", "x", views.other, methods=("DELETE",))
app.register_blueprint(bp, url_prefix="/new")
`;
  expect(await listed("app.py", source)).toEqual([
    "GET /new/<int:id> show",
    "GET /pets Pets.get",
    "POST /pets Pets.post",
    "DELETE /x ?other",
  ]);
});

const matcher = new OperationMatcher(
  [
    "GET /pets listPets",
    "GET /pets/{petId} show",
    "GET /users/{id} api.users.get_user",
    "GET /pets/{id}/photos",
    "GET /",
  ].map((text) => {
    const [method, route, operationId] = text.split(" ");
    return { specPath: "api.yaml", method, route, operationId, basePaths: ["/shop"] };
  }),
);
const shown = (matches) => matches.map(({ operation, provenance }) => `${operation.route} ${provenance}`).join();

test.each([
  ["/pets/:id", true, "app.js", "/pets/{petId} extracted"],
  ["/shop/pets/<int:id>", true, "app.py", "/pets/{petId} extracted"],
  ["/pets/:id{[0-9]+}", true, "app.ts", "/pets/{petId} extracted"],
  ["/api/v1/pets", true, "app.js", "/pets inferred"],
  ["/admin/pets", true, "app.js", ""],
  ["/:id", false, "routes/users.js", "/users/{id} inferred"],
  ["/", false, "pets/router.py", "/pets inferred"],
  ["/:id", false, "routes/orders.js", ""],
  ["/:id/photos", false, "routes/other.js", "/pets/{id}/photos inferred"],
  ["/:id/photos", true, "app.js", ""],
])("matches %s (rooted: %s) in %s", (path, isRooted, file, expected) => {
  expect(shown(matcher.forRoute({ method: "GET", path, isRooted, router: "router", line: 1 }, file))).toBe(expected);
});

test("matches an operation id in any case style, but not one plain word", () => {
  expect(["list_pets", "GetUser", "show"].map((name) => shown(matcher.forName(name)))).toEqual([
    "/pets inferred",
    "/users/{id} inferred",
    "",
  ]);
});

test("any text gives routes on its own lines", () => {
  const piece = fc.constantFrom(
    'app.get("/a", ',
    '@app.get("/b"',
    "app.use(app)",
    "app.route({",
    "(",
    ")",
    "{",
    "`",
    '"',
    "/*",
    "\n",
    "def f",
    "f",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), fc.constantFrom("python", "javascript"), (pieces, language) => {
      const lines = new Lines(pieces.join(""));
      expect(findRoutes(language, lines, []).filter(({ line }) => line > lines.count)).toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
