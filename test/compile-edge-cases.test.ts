import { expect, test } from "vitest";
import { spansOf } from "../src/author/compile/spans.js";
import { wikiProject } from "./support/compiled-wiki.js";
import { modelServer } from "./support/model-server.js";
import { kindOf } from "./support/scripted-author.mjs";

test("a paragraph that rests on a # comment is revised when the comment changes", async () => {
  const w = await wikiProject({ "run.py": "# Retries three times.\n\ndef run():\n    return 1\n" });
  const server = await modelServer((request) =>
    kindOf(request) === "page"
      ? "It retries three times. ^[1]\n\nIt returns one. ^[2-3]"
      : { paragraphs: [{ task: 1, text: "It retries five times. ^[1]" }] },
  );
  server.use("openai");
  await w.compile({ from: ["run.py"] });
  w.edit("run.py", "three", "five");
  await w.compile({ from: ["run.py"] });
  expect(w.body("run-py", "code")).toContain("It retries five times. ^[run.py:1]");
  expect(spansOf("a.md", "```sh\n# Comment\n```\n# Title").map(({ isHeading }) => isHeading)).toEqual([
    false,
    false,
    false,
    true,
  ]);
});
