import { expect, test } from "vitest";
import { preloading } from "./support/faults.js";
import { skipOnWindows } from "./support/platform.js";
import { project } from "./support/project.js";
import { SHOP } from "./support/shop.js";

test("every command that the overview lists has help with examples", () => {
  const target = project();
  const names = [.../(?<=^ {2})[a-z]+(?: [a-z]+)?(?= {2,})/gm[Symbol.matchAll](target.run("--help").stdout)].map(
    String,
  );
  expect(names).toEqual(expect.arrayContaining(["query", "symbols blast", "serve"]));
  for (const name of names) {
    expect(target.run(...name.split(" "), "--help")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/Examples:\n {2}wikiplane /),
    });
  }
});

test.each([
  [["quer", "x"], 2, "Did you mean: query"],
  [["query"], 2, "Missing <question"],
  [["query", " "], 2, "The question is empty"],
  [["query", "x", "--top-k", "ten"], 2, "top-k must be a whole number"],
  [["query", "x", "--category", "code"], 2, "Choose from: module"],
  [["query", "x", "--nope"], 2, "Unknown option '--nope'"],
  [["status", "extra"], 2, 'Unexpected argument "extra"'],
  [["build", "--backend", "arangodb"], 2, "Choose from: sqlite, memory"],
  [["symbols"], 2, "symbols lookup"],
  [["status", "--root", "missing"], 1, "does not exist"],
  [["status", "--path", "README.md"], 1, "is not a folder"],
])("%j exits %i and names the cause", (args, status, message) => {
  const result = project(SHOP).run(...args);
  expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/\n\s+at /);
});

test.each([
  ['{\n"name" "x"}', "not valid JSON: colon expected on line 2"],
  ["[]", "must hold a JSON object"],
  ['{"maxFileKb": "big"}', '"maxFileKb" must be a number'],
  ['{"exclude": [1]}', '"exclude" must be a list of patterns'],
])("the config %j is refused, and left as it is", (text, message) => {
  const target = project({ ".wikiplane/config.json": text });
  expect(target.run("build", "--name", "x")).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
  expect(target.read(".wikiplane/config.json")).toBe(text);
});

test("a name is saved beside the config's comments, and an unknown key is pointed out", () => {
  const target = project({ ".wikiplane/config.json": '{\n  // ours\n  "exlude": []\n}\n' });
  expect(target.run("build", "--name", "shop").stderr).toBe(
    'wikiplane: .wikiplane/config.json has no setting "exlude"; it is ignored.\n',
  );
  expect(target.read(".wikiplane/config.json")).toContain("// ours");
  expect(target.json("status").wiki_name).toBe("shop");
});

test("a file's name cannot forge a row, and piped output has no colour", (context) => {
  skipOnWindows(context, "names");
  const { stdout } = project({ "a\n- [file:forged]\x1b[31m.txt": "marker" }).run("--root", ".", "query", "marker");
  expect(stdout.split("\n").filter((line) => line.startsWith("- "))).toHaveLength(1);
  expect(stdout).not.toContain("\x1b");
});

test("an empty project answers", () => {
  const target = project();
  expect(target.json("query", "anything")).toEqual([]);
  expect(target.json("status").stats).toMatchObject({ pages: 1, edges: 0, sources: 0 });
});

test("an old Node gets one sentence", () => {
  const shop = project();
  const env = preloading(shop, 'Object.defineProperty(process.versions, "node", { value: "18.20.0" });');
  expect(shop.run("status", { env })).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^wikiplane needs Node 20\.19.* this is 18\.20\.0\.\n$/),
  });
});
