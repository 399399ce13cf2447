import { expect, test } from "vitest";
import { extractMarkdown } from "../src/extract/document.js";
import { readMarkdown } from "../src/extract/markdown/index.js";
import { Lines } from "../src/text/lines.js";
import { project } from "./support/project.js";

const tags = (text) => readMarkdown("page.md", text).tags.map(({ name }) => name);

test.each(['+++\ntags = [\n  "sea",\n  "tide",\n]\n+++\n', "---\ntags: [\n  sea,\n  tide\n]\n---\n"])(
  "a list may close under its key: %j",
  (text) => {
    expect(tags(text)).toEqual(["sea", "tide"]);
    expect(readMarkdown("page.md", text).frontMatter.problem).toBeUndefined();
  },
);

test.each([
  ["page.md", "%%\nTo do:\n- [[a]]\n\n[[b]]\n%%\n[[kept]]\n", ["kept:7"]],
  ["page.md", "Use %% here, [[kept]]\n\nand %% there.\n\n%%\n\n[[too]]\n", ["kept:1", "too:7"]],
  ["page.mdx", "See {/* [a](a) */} it.\n\n{/* note */}\nRead [b](kept).\n", ["kept:4"]],
  ["page.mdx", "{/*\n\n[a](a)\n\n*/} [b](kept)\n\n<!--\n\n[c](c)\n\n-->\n", ["kept:5"]],
])("a comment hides its links and no others, in %s: %j", (path, text, targets) => {
  expect(readMarkdown(path, text).links.map(({ target, line }) => `${target}:${line}`)).toEqual(targets);
});

test("TOML's taxonomies may follow another table, and be indented", () => {
  expect(tags('+++\n[extra]\ntag = "no"\n[taxonomies]\n  tags = ["sea"]\n[other]\n  tags = ["no"]\n+++\n')).toEqual([
    "sea",
  ]);
});

test.each([
  ["page.mdx", 'import {\n  Tabs,\n} from "theme";\n\nTides turn.\n'],
  ["page.md", "alias:: Ebb\ntags:: sea\n\nTides turn.\n"],
])("the summary of %s is its first prose: %j", (path, text) => {
  expect(extractMarkdown(path, new Lines(text)).summary).toBe("Tides turn.");
});

test("a heading drops a reference link's marks, and keeps the brackets of code", () => {
  const { sections } = readMarkdown("page.md", "# [Tides][ref]\n# The `[[bin]]` table\n\n[ref]: tides.md\n");
  expect(sections.map(({ title, anchor }) => `${title} #${anchor}`)).toEqual([
    "Tides #tides",
    "The [[bin]] table #the-bin-table",
  ]);
});

test("Ruby's ? and !, a $ in a path and Sphinx's automodule make mentions", () => {
  const { json } = project({
    "user.rb": "class User\n  def valid?\n  end\nend\n",
    "routes/$id.tsx": "export const a = 1;\n",
    "pkg/tides.py": "def turn(): pass\n",
    "page.md": "`User#valid?` `routes/$id.tsx`\n",
    "api.rst": "API\n===\n\n.. automodule:: pkg.tides\n",
  });
  const mentioned = (path) =>
    json("related", path, "--rel", "mentions")
      .map((row) => row.concept_id)
      .sort();
  expect(mentioned("page.md")).toEqual(["file:routes/$id.tsx", "sym:user.rb#User.valid?"]);
  expect(mentioned("api.rst")).toEqual(["file:pkg/tides.py"]);
});

test("reStructuredText is found by its title, and a boxed comment is none", () => {
  const { json, run } = project({
    "guide.rst": "User Guide\n==========\n\nGo\n--\n\nRegards\n--\n",
    "CMakeLists.txt": "#########\n# Options\n#########\n",
  });
  expect(json("page", "User Guide").concept_id).toBe("file:guide.rst");
  expect(run("page", "guide.rst#none").stderr).toContain("Its sections are #user-guide, #go.");
  expect(run("page", "CMakeLists.txt#options").status).toBe(1);
});
