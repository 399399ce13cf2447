import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/server/validators/cf-worker";
import { expect, test } from "vitest";
import { project } from "./support/project.js";

const CONFIG = ".wikiplane/config.json";

function checkerOf(schema) {
  const validate = new CfWorkerJsonSchemaValidator({ draft: "7" }).getValidator(schema);
  return (value) => validate(value).valid;
}

function defaultsOf({ properties }) {
  const rows = Object.entries(properties).map(([key, rule]) => [
    key,
    rule.properties ? defaultsOf(rule) : rule.default,
  ]);
  return Object.fromEntries(rows.filter(([, value]) => value !== undefined));
}

test("the schema's defaults are valid, and are what the reader uses with no config", () => {
  const target = project();
  const [schema, { settings }] = [target.json("config", "schema"), target.json("config")];
  expect(checkerOf(schema)(defaultsOf(schema))).toBe(true);
  target.write({ [CONFIG]: JSON.stringify({ $schema: "config.schema.json", ...defaultsOf(schema) }) });
  const { stdout, stderr } = target.run("config", "--json");
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toMatchObject({ exists: true, settings });
});

test("the schema and the reader refuse the same mistakes", () => {
  const target = project();
  const isValid = checkerOf(target.json("config", "schema"));
  for (const config of [{ maxFileKb: 65_537 }, { exlude: [] }, { review: { hold: ["sometimes"] } }]) {
    target.write({ [CONFIG]: JSON.stringify(config) });
    expect(isValid(config)).toBe(false);
    expect(target.run("config").stderr).toContain(Object.keys(config)[0]);
  }
});

test("what commands write into the config is valid", () => {
  const target = project({ "billing/a.md": "# A\n" });
  target.json("build", "--name", "shop");
  target.json("ns", "add", "billing", "--project", "billing", "--weight", "0.5", "--description", "Invoices");
  expect(checkerOf(target.json("config", "schema"))(JSON.parse(target.read(CONFIG)))).toBe(true);
});

test("the user's own config has its own schema, and is shown without a password", () => {
  const config = { trustAgentNotes: true, embeddingUrl: "http://me:quokka123@127.0.0.1:9/v1" };
  const { run, json } = project({ "own.json": JSON.stringify(config) });
  expect(checkerOf(json("config", "schema", "--global"))(config)).toBe(true);
  expect(checkerOf(json("config", "schema"))(config)).toBe(false);
  const { stdout } = run("config", "--global", { env: { WIKIPLANE_CONFIG: "own.json" } });
  expect(stdout).toMatch(/trustAgentNotes +true/);
  expect(stdout).not.toContain("quokka");
});
