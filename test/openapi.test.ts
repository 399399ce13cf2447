import fc from "fast-check";
import { expect, test } from "vitest";
import { isSpec } from "../src/extract/openapi/detect.js";
import { readSpec } from "../src/extract/openapi/read-spec.js";

const read = (text, files = {}) => readSpec("api/spec.yaml", text, (path) => files[path]);
const SPEC = `openapi: 3.1.0
paths:
  /pets/{id}:
    get:
      deprecated: true
      responses:
        "200":
          content:
            text/xml: {schema: {$ref: "./pet.yaml"}}
  /toys:
    post:
      summary: Add a toy
      requestBody: {$ref: "#/components/requestBodies/Gone"}
      parameters: [{$ref: "https://example.com/p.yaml"}]
webhooks:
  born: {post: {}}
`;
const PET = "allOf: [{$ref: '#'}]\nproperties:\n  mother: {$ref: pet.yaml}\n  name: {type: [string, 'null']}\n";

test("references cross files and circles; dangling and remote ones are named", () => {
  const spec = read(SPEC, { "api/pet.yaml": PET });
  expect(spec.pages.map(({ key, startLine, endLine }) => `${key} ${startLine}-${endLine}`)).toEqual([
    "GET /pets/{id} 4-9",
    "POST /toys 11-14",
    "WEBHOOK born 16-16",
    "pet 4-9",
  ]);
  expect(spec.pages[0]).toMatchObject({ uses: ["pet"], deprecated: true, pathParameters: ["id"] });
  expect(spec.pages[0].markdown).toContain("`mother` (`pet`) {mother, name}");
  expect(spec.pages[1].markdown).toContain("remote, not fetched");
  expect(spec.problems).toMatchObject([{ file: "api/spec.yaml", line: 13 }]);
});

test("Swagger 2 in JSON", () => {
  const post = { parameters: [{ in: "body", name: "b", schema: { $ref: "#/definitions/Toy" } }] };
  const text = JSON.stringify(
    { basePath: "/v1", paths: { "/toys": { post } }, definitions: { Toy: { properties: { id: {} } } }, swagger: "2.0" },
    null,
    1,
  );
  expect([isSpec("a.json", text), isSpec("package.json", '{"info": 1, "dependencies": {"swagger": "2.0"}}')]).toEqual([
    true,
    false,
  ]);
  expect(read(text)).toMatchObject({
    basePaths: ["/v1"],
    pages: [{ key: "POST /toys", startLine: 5, uses: ["Toy"] }, { key: "Toy" }],
  });
});

test("a broken line costs only its own entry, and a nesting bomb is refused", () => {
  const spec = read(SPEC.replace("deprecated: true", "summary: a: b"), { "api/pet.yaml": PET });
  expect(spec.problems[0]).toMatchObject({ line: 5, cause: expect.stringContaining("invalid YAML") });
  expect(spec.pages).toHaveLength(4);
  expect(read(`{"openapi":"3.0.0","paths":${"[".repeat(1e5)}`).problems[0].cause).toContain("limit of 100");
});

test("any damage leaves pages with distinct keys", () => {
  fc.assert(
    fc.property(
      fc.nat(SPEC.length),
      fc.nat(30),
      fc.constantFrom("", "{", "[", '"', "\t", "*a", "\n- ", "null"),
      (at, length, junk) => {
        const keys = read(SPEC.slice(0, at) + junk + SPEC.slice(at + length), { "api/pet.yaml": PET }).pages.map(
          ({ key }) => key,
        );
        expect(new Set(keys).size).toBe(keys.length);
      },
    ),
    { seed: 2, numRuns: 120 },
  );
});

test("a pasted spec reads like a clean one", () => {
  const clean = "openapi: 3.0.0\npaths:\n  /a:\n    get:\n      summary: A\n";
  const pasted = `\`\`\`yaml\n${clean.replaceAll("  ", "\t").replace(": 3", ":\u00a03")}\`\`\`\n`;
  expect(isSpec("a.yaml", pasted)).toBe(true);
  expect(read(pasted)).toEqual(read(`\n${clean}`));
});

const readParts = (paths, schemas) =>
  readSpec("a.json", JSON.stringify({ openapi: "3.1.0", paths, components: { schemas } }), () => undefined);

test("operations that share an id or have none each get a page", () => {
  const { pages } = readParts({ "/a": { get: { operationId: "x" }, put: { operationId: "x" }, post: {} } });
  expect(pages.map(({ key }) => key).sort()).toEqual(["GET /a", "POST /a", "PUT /a"]);
});

test("a schema that holds a list of itself links back, and a huge one makes a small page that counts the rest", () => {
  const fields = Array.from({ length: 20_000 }, (_, at) => [`field${at}`, { type: "string" }]);
  const [tree, wide] = readParts(undefined, {
    Tree: { properties: { kids: { type: "array", items: { $ref: "#/components/schemas/Tree" } } } },
    Wide: { properties: Object.fromEntries(fields) },
  }).pages;
  expect(tree.markdown).toMatch(/`kids`.*Tree/);
  expect(wide.markdown.length).toBeLessThan(20_000);
  expect(wide.markdown).toMatch(/19,?\d{3} more/);
});
