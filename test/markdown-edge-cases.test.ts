import { expect, test } from "vitest";
import { readMarkdown } from "../src/extract/markdown/index.js";

const tags = (text) => readMarkdown("page.md", text).tags.map(({ name }) => name);

test.each(['+++\ntags = [\n  "sea",\n  "tide",\n]\n+++\n', "---\ntags: [\n  sea,\n  tide\n]\n---\n"])(
  "a list may close under its key: %j",
  (text) => {
    expect(tags(text)).toEqual(["sea", "tide"]);
    expect(readMarkdown("page.md", text).frontMatter.problem).toBeUndefined();
  },
);
