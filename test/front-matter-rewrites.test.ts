import { expect, test } from "vitest";
import { withFields, withLayoutOf } from "../src/formats/fields.js";
import { project } from "./support/project.js";

const OWN = "# Ask Ana first.\nticket: 0123 # in the old tracker\n";

test("a rewrite keeps what a person added to the front matter, as it was written", () => {
  const app = project({ "a.ts": "export function f() {}\n", "in/rye.md": "## Rye\n\nIt is sticky.\n" });
  const { path: note } = app.json("remember", "Old", "--title", "Rounding", "--link", "f");
  app.json("ingest", "in/rye.md");
  app.json("compile", "in/rye.md");
  const paths = [note, "sources/rye.md", "wiki/reference/rye.md"];
  const links = "links: [{ from: a.ts, rel: explains, to: in/rye.md }]\n";
  for (const path of paths) app.write({ [path]: app.read(path).replace("\n---\n", `\n${OWN}${links}---\n`) });
  app.write({ "in/rye.md": "## Rye\n\nNew\n" });
  app.json("remember", "New", "--title", "Rounding");
  app.json("ingest", "in/rye.md");
  app.json("compile", "in/rye.md");
  for (const path of paths) for (const part of [OWN + links, "\nNew\n"]) expect(app.read(path)).toContain(part);
  app.json("note", "--confirm", note);
  expect(app.read(note)).toContain(OWN);
});

test("front matter that cannot be cut at its keys is written anew", () => {
  const fresh = withFields({ a: 1, b: 3 }, "Text");
  for (const head of ["{ a: 1, b: 2 }\n", "b: &b 1\na: *b\n"])
    expect(withLayoutOf(`---\n${head}---\n`, fresh)).toBe(fresh);
});
