import { expect, test } from "vitest";
import { project } from "./support/project.js";

test("a group without its second word takes several common flags", () => {
  const { run } = project();
  expect(run("ns", "--json", "--root", ".", "--backend", "memory")).toMatchObject({ status: 0, stdout: "[]\n" });
});
