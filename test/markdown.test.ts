import fc from "fast-check";
import GithubSlugger from "github-slugger";
import markdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { parseBlocks, startParsing } from "../src/extract/markdown/blocks.js";
import { bodyOf } from "../src/extract/markdown/body.js";
import { readMarkdown } from "../src/extract/markdown/index.js";
import { readRestructuredText } from "../src/extract/restructured-text.js";
import { Lines } from "../src/text/lines.js";
import { readYaml } from "../src/text/yaml.js";

const read = (text, path = "page.md") => readMarkdown(path, text);
const outline = ({ sections }) => sections.map((s) => `${s.level} ${s.anchor} ${s.startLine}-${s.endLine}`);
const targets = (text, path) => read(text, path).links.map(({ target, line }) => `${target}:${line}`);

describe("the body", () => {
  test("sections have GitHub's anchors and count lines from the top of the file", () => {
    const page = read(
      "---\na: 1\n---\n# The `x` *API*\n## Use\n```\n# no\n```\n## Use\nOther\n=====\n### Mine {#own}\n# 🎉\n",
    );
    expect(outline(page)).toEqual([
      "1 the-x-api 4-9",
      "2 use 5-8",
      "2 use-1 9-9",
      "1 other 10-12",
      "3 own 12-12",
      "1 section 13-13",
    ]);
  });

  test("repeated headings are numbered as GitHub numbers them", () => {
    const titles = fc.array(fc.constantFrom("a", "A", "a 1", "a-1-1", "a 2", "section", "!", "constructor"));
    fc.assert(
      fc.property(titles, (own) => {
        const slugger = new GithubSlugger();
        expect(read(own.map((title) => `# ${title}\n`).join("")).sections.map(({ anchor }) => anchor)).toEqual(
          own.map((title) => slugger.slug(title) || slugger.slug("section")),
        );
      }),
      { seed: 1 },
    );
  });

  test("links of every form have their targets and lines", () => {
    const text =
      "[a](a%20b.md#top 'T') and\n[b][r] ![c](<c d.png>)\n\n| x |\n|---|\n| [[N#Part\\|label]] |\n\n<a href=\"h.md\">h</a>\n\n[r]: r.md\n";
    expect(targets(text)).toEqual(["a b.md:1", "r.md:2", "c d.png:2", "N:6", "h.md:8"]);
    expect(read("![[N#Part|label]]").links).toEqual([
      { kind: "wiki", target: "N", anchor: "Part", label: "label", embed: true, external: false, line: 1 },
    ]);
  });

  test("code, comments, escapes and footnotes hold no links or tags", () => {
    const page = read(
      "`[[a]] #t` \\[[b]] <!-- [[c]] --> %% [[d]] %% x#y #1 [^1]\n\n    [[e]]\n\n~~~\n[[f]]\n~~~\n\n[^1]: word\n",
    );
    expect([page.links, page.tags]).toEqual([[], []]);
    expect(page.fences.map(({ text, line }) => [text, line])).toEqual([
      ["[[e]]\n", 3],
      ["[[f]]\n", 6],
    ]);
  });

  test("indented text is prose inside JSX and MkDocs admonitions", () => {
    expect(targets("import A from './a'\n\n<Tabs>\n\n    [a](a.md)\n\n</Tabs>\n", "p.mdx")).toEqual(["a.md:5"]);
    expect(targets("!!! note\n\n    See [a](a.md).\n")).toEqual(["a.md:3"]);
  });

  test("code spans are those that a full CommonMark parse finds", () => {
    const pieces = fc.array(fc.constantFrom("`", "``", "a", "b c", " ", "\\", "\\`", "*", "\nx"), { maxLength: 20 });
    const parser = markdownIt();
    const property = fc.property(pieces, (parts) => {
      const text = `x${parts.join("")}`;
      const spans = parser.parseInline(text.trim(), {})[0].children.filter((token) => token.type === "code_inline");
      expect(read(text).codeSpans.map((span) => span.text)).toEqual(spans.map((token) => token.content.trim()));
    });
    fc.assert(property, { seed: 4, numRuns: 500 });
  });

  test("the blocks that skip the parser give what the parser would", () => {
    const starts = ["", "", "", "- ", "1. ", "2. ", "> ", " ", "  ", "    ", "\t", "-     ", "  - "];
    const texts = [
      "",
      "",
      "a `b` [r]",
      "[x](y) #t",
      "# H `c` ##",
      "```",
      "````js",
      "~~~",
      "---",
      "===",
      "[r]: u",
      "'t'",
      "<div>",
      "<!--",
      "-->",
      "***",
    ];
    const lines = fc.array(fc.tuple(fc.constantFrom(...starts), fc.constantFrom(...texts)), { maxLength: 10 });
    const property = fc.property(lines, (parts) => {
      const text = `x\n\n${parts.map((part) => part.join("")).join("\n")}\n`;
      const [parsing, blocks] = [startParsing("markdown"), []];
      parseBlocks(text, 1, parsing, blocks);
      expect(read(text)).toMatchObject(bodyOf(blocks, parsing, new Lines(text).count, "markdown"));
    });
    fc.assert(property, { seed: 4, numRuns: 1000 });
  });

  test("any text is read, and every line that is reported exists", () => {
    const marks = [
      "---\n",
      "\n",
      "# ",
      "[[",
      "]]",
      "[",
      "](",
      ")",
      "`",
      "a: ",
      "- ",
      "<!--",
      "é",
      "|",
      "#",
      "> ",
      "\t",
      "+++\n",
      "*a",
      "&a ",
    ];
    const property = fc.property(fc.array(fc.constantFrom(...marks), { maxLength: 40 }), (parts) => {
      const text = parts.join("");
      const { sections, links, codeSpans, relations } = read(text);
      const lines = [
        ...sections.flatMap((s) => [s.startLine, s.endLine]),
        ...[...links, ...codeSpans, ...relations].map((x) => x.line),
      ];
      expect(lines.filter((line) => line < 1 || line > new Lines(text).count)).toEqual([]);
    });
    fc.assert(property, { seed: 4, numRuns: 1000 });
  });
});

describe("front matter", () => {
  test("values stay text, and links in it become relations", () => {
    const page = read(
      '---\ntitle: 1.10\nAliases: [2024-01-01, B]\ntags: "#a #b"\nup: [[Parent]]\ndependsOn: x\nrelations:\n  blocks: [y]\nnone:\n---\n',
    );
    expect([page.title, page.aliases, page.tags.map((tag) => tag.name)]).toEqual([
      "1.10",
      ["2024-01-01", "B"],
      ["a", "b"],
    ]);
    expect(page.relations).toEqual([
      { rel: "up", target: "[[Parent]]", line: 5 },
      { rel: "depends_on", target: "x", line: 6 },
      { rel: "blocks", target: "y", line: 7 },
    ]);
  });

  test("a broken line costs one problem, and the other keys are kept", () => {
    const page = read("---\nid: a\ntitle: Tides: a primer\ntags:\n\t- sea\n---\n# Body\n");
    expect([page.id, page.title, page.tags[0].name, page.frontMatter.problem.line]).toEqual([
      "a",
      "Tides: a primer",
      "sea",
      3,
    ]);
    expect(outline(page)).toEqual(["1 body 7-7"]);
  });

  test("a page that opens with a rule has none", () => {
    const page = read("---\n\n# Title\n\nSome words.\n\nMore: here.\n\n---\n");
    expect([page.frontMatter.problem, page.title]).toEqual([undefined, "Title"]);
  });

  test.each([
    ["---\ndraft: true\n---\n", true],
    ["\n--- \nDraft: 'yes'\n---\n", true],
    ["---\ndraft:true\n---\n", true],
    ["---\ntitle: x\ndraft:true\n---\n", true],
    ["---\npublish: off\n---\n", true],
    ["---\nreview_state: Needs-Review\n---\n", true],
    ["---\nstatus: embargoed\n---\n", true],
    ['---\ntitle: "open\ndraft: true\n---\n', true],
    ["---\ntitle: x\n  draft: true\n---\n", true],
    ["---\ntitle: x\n\ndraft: true\n# No closing fence\n", true],
    ["+++\ntitle = 'x'\ndraft = true\n+++\n", true],
    ['---\nstatus:\n  - "[[Draft]]"\n---\n', true],
    ["---\npublished:\ncreated: {{date}}\n---\n", false],
    ["---\ndraft: {{isDraft}}\n---\n", true],
    ["status:: #private\n", true],
    ['---\nstatus: "[[Published]]"\n---\n', false],
    ["status:: draft\n\n- block\n", true],
    ["---\ndraft: false\npublished: 2024-01-01\nstatus: stable\n---\n", false],
    ["---\ntitle: a: b\n---\ndraft: true\n", false],
  ])("%j is a draft: %s", (text, draft) => expect(read(text).draft).toBe(draft));
});

describe("YAML", () => {
  test("merges anchors, and reads past tags of other programs", () => {
    expect(readYaml("a: &a {x: 1}\nb: {<<: *a, y: !Ref z}\n").value).toEqual({ a: { x: 1 }, b: { x: 1, y: "z" } });
  });

  test("takes tabs and no-break spaces for spaces", () => {
    expect(readYaml("a:\n\tb: 1\n\tc:\n\t\t- x\n").value).toEqual({ a: { b: 1, c: ["x"] } });
    expect(readYaml("a:\u00a0x\u00a0y\nb:\n\u00a0\u00a0c: 1\n").value).toEqual({ a: "x\u00a0y", b: { c: 1 } });
  });

  const doubling = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n");
  test.each([
    [`a0: &a0 [x]\n${doubling}`, /aliases make the document over 10 times its size/],
    ["[".repeat(100_000), /limit of 100 levels/],
    ["a: &a [*a]", /refers to the value that holds it/],
    ["a: 1\nb: c: d\n", /on line 2/],
  ])("refuses what is broken or past a limit (%#)", (text, message) => expect(() => readYaml(text)).toThrow(message));
});

test("reStructuredText takes its levels from the order of its underlines", () => {
  const text =
    "=====\nTitle\n=====\n\nOne\n===\n\n:class:`~a.B` :doc:`x <../c>`\n\n----\n\n``Two``\n-------\n\nThree\n=====\n";
  const page = readRestructuredText(new Lines(text));
  expect(outline(page)).toEqual(["1 title 1-16", "2 one 5-14", "3 two 12-14", "2 three 15-16"]);
  expect([page.spans[0].text, page.links[0].target]).toEqual(["a.B", "../c"]);
});
