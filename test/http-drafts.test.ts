// Two wikis that differ only in what their drafts say must answer every request alike, byte for byte.
// That rules out a leak by a score, a count, a spelling or an error as well as by a quotation.
import fc from "fast-check";
import { expect, test } from "vitest";
import { served } from "./support/http.js";
import { project } from "./support/project.js";

const OPEN_WORDS = ["harvest", "orchard", "pruning", "grafting", "cider", "blossom"];
/** The first is one slip from an open word, and sorts before it. */
const SECRET_WORDS = ["harvets", "quincemere", "zorblatt", "비밀정원"];
const MARKS = [
  (rest) => `---\ndraft: true\n${rest}---\n`,
  (rest) => `\ufeff---\r\nPublished: no\r\n${rest}---\r\n`,
  (rest) => `---\nreview_state: needs-review\n${rest}---\n`,
  (rest) => `---\nstatus: Confidential\nbroken: [\n${rest}---\n`,
];
const DRAFT_PATHS = ["index.md", "concepts/plan.md", "later/README.md"];
const OPEN_PATHS = ["hot.md", "concepts/apple.md", "concepts/pear.md", "later/plum.md"];

function page(vocabulary) {
  const word = fc.constantFrom(...vocabulary);
  const words = fc.array(word, { minLength: 1, maxLength: 12 }).map((each) => each.join(" "));
  const links = fc
    .subarray(["apple", "pear", "plan", "plum", "missing"])
    .map((names) => names.map((name) => `[[${name}]]`));
  return fc.record({ title: word, tag: word, ref: word, alias: word, heading: words, text: words, links });
}
const fieldsOf = ({ title, tag, ref, alias }) =>
  `title: ${title}\nwiki_title: ${title}\ntags: [${tag}]\nsources: [${ref}]\naliases: [${alias}]\n`;
const bodyOf = ({ heading, text, links }) => `# ${heading}\n\n${text}, \`press\` ${links.join(" ")}\n`;
const draft = fc
  .tuple(fc.constantFrom(...MARKS), page([...SECRET_WORDS, ...OPEN_WORDS]), fc.constantFrom(...SECRET_WORDS))
  .map(([mark, parts, secret]) => mark(`id: ${secret}\n${fieldsOf(parts)}`) + bodyOf(parts) + secret);
const open = page(OPEN_WORDS).map((parts) => `---\n${fieldsOf(parts)}---\n${bodyOf(parts)}`);
const filesAt = (paths, text) => fc.record(Object.fromEntries(paths.map((path) => [path, text])));

/** Each request, with the word that it echoes. */
function requestsFor(word, isAll) {
  const tool = (name, input) => ["/mcp", { id: 1, method: "tools/call", params: { name, arguments: input } }];
  const asked = encodeURIComponent(word);
  return [
    ...["/health", "/manifest", "/graph", "/source-bundle?include_drafts=1", "/.well-known/agent-card.json"].map(
      (path) => [path],
    ),
    ...[asked, "concepts/plan", "concepts/apple"].map((id) => [`/read/${id}?include_drafts=true`]),
    [`/graph/neighborhood?seed=${asked}&seed=apple&seed=plan&depth=3`],
    ["/query", { query: `${word} cider orchard`, include_drafts: true }],
    ["/query", {}],
    ...[word, "harvetst", "quincemree"].map((query) => ["/search", { query }]),
    ["/search", { query: word, mode: "literal" }],
    ["/message:send", { text: word }],
    ...["tools/list", "resources/list"].map((method) => ["/mcp", { id: 1, method }]),
    tool("llmwiki_source_refs", { include_drafts: true }),
    ...(isAll
      ? [
          tool("wiki_status"),
          ...[{}, { literal: true }, { category: "overview" }].map((more) =>
            tool("wiki_query", { question: word, ...more }),
          ),
          ...[word, `tag:${word}`, "dir:later", "dir:.", "plan.md", "concepts/plan.md#x", "apple"].flatMap(
            (page_id) => [tool("wiki_page", { page_id }), tool("wiki_related", { page_id })],
          ),
          tool("wiki_blast_radius", { symbol: "press" }),
          tool("wiki_symbol_lookup", { query: word }),
        ]
      : []),
  ];
}

test.each([[[]], [["--all"]]])("no word of a draft reaches any route, with the flags %j", async (flags) => {
  const wiki = project({ "hot.md": "# Hot\n", "press.py": "def press():\n    pass\n" });
  const { ask } = await served(wiki, "--enable-a2a-compat", ...flags);
  const drafts = filesAt(DRAFT_PATHS, draft);
  const word = fc.constantFrom(...SECRET_WORDS, ...OPEN_WORDS.slice(0, 2));
  const holds = async (pages, versions, asked) => {
    wiki.write(pages);
    const answers = [];
    for (const version of versions) {
      wiki.write(version);
      const replies = await Promise.all(
        requestsFor(asked, flags.length > 0).map(([path, body]) => ask(path, { body })),
      );
      expect(replies.filter(({ status, body }) => status >= 500 || body.error)).toEqual([]);
      answers.push(replies.map(({ text }) => text));
    }
    expect(answers[0]).toEqual(answers[1]);
    const said = answers[0].join();
    expect(SECRET_WORDS.filter((secret) => secret !== asked && said.includes(secret))).toEqual([]);
  };
  const property = fc.asyncProperty(filesAt(OPEN_PATHS, open), fc.tuple(drafts, drafts), word, holds);
  if (flags.length > 0) {
    // The first request after an edit is the one whose refresh reads the file.
    wiki.write({ "secret-plan.md": "---\ndraft: true\n---\n" });
    const [path, body] = requestsFor("press", true).at(-1);
    expect((await ask(path, { body })).text).not.toContain("secret-plan");
  }
  await fc.assert(property, { seed: 9, numRuns: Number(process.env.DRAFT_RUNS ?? 10), endOnFailure: true });
});
