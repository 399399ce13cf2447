import { expect, test } from "vitest";
import { project } from "./support/project.js";

test("a group without its second word takes several common flags", () => {
  const { run } = project();
  expect(run("ns", "--json", "--root", ".", "--backend", "memory")).toMatchObject({ status: 0, stdout: "[]\n" });
});

test("compile <source> takes --quiet", () => {
  const { run } = project({ "guide.md": "# Guide\n\nTides turn twice a day.\n" });
  expect(run("compile", "guide.md", "--quiet")).toMatchObject({ status: 0, stdout: "" });
});

test("a comma list may have spaces", () => {
  expect(project({ "a.py": "def f(): pass\n" }).run("symbols", "blast", "f", "--rel", "calls, uses").status).toBe(0);
});

test("query --lang points to --language", () => {
  expect(project().run("query", "x", "--lang", "python").stderr).toContain("use --language");
});
