import fc from "fast-check";
import { expect, test } from "vitest";
import { project } from "./support/project.js";

const spec = (route, id) =>
  `openapi: 3.0.0\ninfo: {title: T, version: "1"}\npaths:\n  ${route}:\n    get:\n      operationId: ${id}\n      responses:\n        "200": {description: ok, content: {a/b: {schema: {$ref: "#/components/schemas/Pet"}}}}\ncomponents: {schemas: {Pet: {$ref: pet.yaml}}}\n`;
const app = (route, handler) =>
  `import express from "express";\nimport { ${handler} } from "./a";\nconst app = express();\napp.get("${route}", ${handler});\n`;
const NAMES = "`loadPet` `Store.save` `src/a.ts` `GET /pets` `listPets`";
const pages = [
  `# One\n[[b]] [[Nick|sub/b]] [[the title]] [x](b.md) ${NAMES} #sea`,
  "---\nid: one\naliases: [Nick]\ntitle: The Title\ntags: [sea]\n---\n[[a]] [[b]]",
  '---\nrequires: [one]\nabout: ["sym:src/a.ts#loadPet", "api:api.yaml#Pet"]\ndraft: true\n---\n`loadPet`',
  "---\ntitle: a: b\n---\n![[a.b]] [[a.ts]]",
];
const sources = [
  "export function loadPet() {}\nexport class Store { save() {} }\n",
  "export class Store { save() {} }\nexport function listPets() { loadPet(); }\nexport function loadPet() {}\n",
  "function listPets() {}\n",
  'export { loadPet, listPets } from "./b";\n',
];
/** What each file may hold. */
const VERSIONS = {
  "a.md": pages,
  "a.b.md": pages,
  "b.md": pages,
  "sub/b.md": pages,
  "other/b.md": pages,
  "dendron.yml": [""],
  "src/a.ts": sources,
  "src/b.ts": sources.slice(0, 3),
  "src/app.ts": [app("/pets", "loadPet"), app("/pets", "listPets"), app("/cats", "loadPet")],
  "api.yaml": [spec("/pets", "listPets"), spec("/cats", "loadPet"), "openapi: 3.0.0\npaths: [", "not: a spec"],
  "pet.yaml": ["properties: {a: {type: string}}", "properties: {b: {$ref: 'api.yaml#/components/schemas/Pet'}}"],
  ".gitignore": ["pet.yaml", "sub/"],
};

const edit = fc
  .constantFrom(...Object.keys(VERSIONS))
  .chain((path) => fc.tuple(fc.constant(path), fc.constantFrom(...VERSIONS[path], undefined)));

/** Every page that can be reached from the root, with its text and edges. */
async function everything(graph) {
  const found = new Map([["dir:.", undefined]]);
  for (const id of found.keys()) {
    const related = await graph.related(id);
    found.set(id, { body: (await graph.page(id)).body, related });
    for (const { concept_id } of related) if (!found.has(concept_id)) found.set(concept_id, undefined);
  }
  const { stats, warnings } = await graph.status();
  return { pages: Object.fromEntries(found), stats, warnings, hits: await graph.query("pets sea title") };
}

test("after any edits, the index of documents, specs and routes equals a fresh build", async () => {
  const start = Object.fromEntries(
    Object.entries(VERSIONS).map(([path, versions], at) => [path, versions[at % versions.length]]),
  );
  const rounds = fc.sample(fc.array(edit, { minLength: 1, maxLength: 3 }), {
    seed: 4,
    numRuns: 20,
  });
  const repo = project(start);
  const [updated, fresh] = [repo.open({ backend: "memory" }), repo.open({ backend: "memory" })];
  await updated.build();
  for (const edits of rounds) {
    for (const [path, text] of edits) {
      repo.write({ [path]: text ?? "" });
      if (text === undefined) repo.remove(path);
    }
    await fresh.build({ force: true });
    expect(await everything(updated), JSON.stringify(edits)).toEqual(await everything(fresh));
  }
}, 300_000);
