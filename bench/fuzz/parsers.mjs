// Every parser of our own: its name, a sample, how it is called, and the errors with which it may refuse an input.
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import * as z from "zod/mini";
import * as samples from "./samples.mjs";

export const SOURCE = fileURLToPath(new URL("../../src", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "wikiplane-fuzz-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** The exports of these modules of `src/`, which the package itself does not offer. */
function load(...modules) {
  const outfile = join(scratch, `${modules[0].replaceAll("/", "-")}.cjs`);
  const contents = modules.map((module) => `export * from "./${module}.ts";`).join("");
  const define = { WIKIPLANE_DIST: JSON.stringify(join(SOURCE, "..", "dist")) };
  const options = { bundle: true, platform: "node", mainFields: ["module", "main"], logLevel: "error", define };
  buildSync({ ...options, stdin: { contents, resolveDir: SOURCE }, outfile });
  return createRequire(import.meta.url)(outfile);
}

const { Lines } = load("text/lines");
const parser = (sample, modules, read, refusal) => ({
  sample,
  refusal,
  open() {
    const exports = load(...modules.split(" "));
    return (text) => read(exports, text);
  },
});
/** For functions that take only the text. */
const each = (sample, modules, names, refusal) =>
  parser(sample, modules, (exports, text) => names.split(" ").map((name) => exports[name](text)), refusal);

const language = (id, sample) =>
  parser(sample, "extract/code/languages extract/code/scope", ({ languageById, Scope }, text) => {
    const { grammar, prepare, extract } = languageById(id);
    const [read, prepared] = [grammar("a.h", text), prepare?.(text) ?? text];
    if (typeof read !== "string") extract(read(prepared).root, Scope.ofFile({ drafts: [], references: [] }), "a");
  });
const manifest = (name, sample, refusal) =>
  parser(sample, "agents/overview/manifests", ({ MANIFESTS }, text) => MANIFESTS[name](text), refusal);
const runner = (name, sample) =>
  parser(sample, `audit/doctor/runners/${name}`, (exports, text) => exports[name].read(text).mayServe({ task: text }));
const spec = (sample) =>
  parser(sample, "extract/openapi/read-spec extract/openapi/detect", ({ isSpec, readSpec }, text) => [
    isSpec("a.yaml", text),
    readSpec("a.yaml", text, () => undefined),
  ]);
const routes = (id) =>
  parser(samples.CODE[id], "extract/routes/find-routes", (m, text) => m.findRoutes(id, new Lines(text), []));

/** Another version of a text, in which most lines differ. */
const reworded = (text, word) => text.replace(/[13579](?=\D|$)|e\b/g, `$&${word}`);
const SHOWN = [1, 2, 3].map((line) => ({ source: "a.md", line, text: "The mill turns with the tide." }));
const { CITATIONS, CODE, FRONT_MATTER, ID, JSON_TEXT, MARKDOWN, SHELL } = samples;

export const PARSERS = {
  citations: each(CITATIONS, "formats/citations", "readCitations"),
  wikilinks: each(CITATIONS, "formats/wiki-text", "readWikilinks proseParagraphs"),
  linking: parser(MARKDOWN, "formats/linking", ({ mentionLinker, repairLinks }, text) => [
    mentionLinker([{ title: "Text a", slug: "t" }])(text, "own"),
    repairLinks(text, () => undefined, ["note-1"]),
  ]),
  "cited lines": parser(MARKDOWN, "formats/citable-text", ({ CitableText }, text) => {
    const old = new CitableText(text);
    const cited = old.cite({ file: "a", start: 1, end: Math.ceil(old.lines.count / 2) });
    return cited && new CitableText(`x\n${reworded(text, "x")}`).locate(cited);
  }),
  ids: each(ID, "model/ids model/page-names model/paths", "segmentsOf nameOfDocument foldName joinPath"),
  "page keys": parser(ID, "model/page-names", ({ keysOfName }, text) => [...keysOfName(text)]),
  "namespaces' ids": parser(ID, "operations/namespaces/selection", (m, text) => m.splitId([{ name: "team1" }], text)),
  slugs: each(ID, "formats/slug formats/okf/paths", "slugOf slugForTitle isSafeName slugOfPath"),
  "page ids": each(ID, "author/reference/page-ids audit/lint/likeness", "slugOf nameKey"),
  "front matter": each(FRONT_MATTER, "extract/markdown/front-matter", "readFrontMatter"),
  YAML: each(FRONT_MATTER.slice(4, -4), "text/yaml", "readYaml", /YamlError|SyntaxError/),
  JSON: each(JSON_TEXT, "text/json", "parseJsonc", /SyntaxError/),
  Markdown: parser(MARKDOWN, "extract/document", (m, text) => m.extractMarkdown("a.md", new Lines(text))),
  MDX: parser(MARKDOWN, "extract/document", (m, text) => m.extractMarkdown("a.mdx", new Lines(text))),
  "wiki pages": parser(MARKDOWN, "formats/wiki-page", (m, text) => m.parseWikiPage({ slug: "a" }, "a.md", text)),
  "served pages": parser(MARKDOWN, "retrieve/served/facts", (m, text) => m.factsOf("a.md", text)),
  "reference pages": parser(MARKDOWN, "formats/reference-page", (m, text) => m.parseReferencePage("a", text)),
  notes: each(
    MARKDOWN,
    "formats/note formats/proposal formats/listings",
    "parseNote titleOf splitApproved isGeneratedListing",
  ),
  headings: each(MARKDOWN, "formats/headings", "headingsOf closeOpenBlock"),
  "inert text": each(MARKDOWN, "formats/inert-text", "plainText asInline fenced asBlock"),
  "OKF links": parser(MARKDOWN, "formats/rewrite-links formats/okf/references formats/okf/document", (m, text) => [
    m.rewriteLinks(text, () => undefined),
    m.withoutCitationList(m.withCitationList(m.tidyBody(text), () => "a.md")),
  ]),
  "rule files": parser(MARKDOWN, "audit/doctor/rule-files audit/doctor/path-mentions audit/silence", (m, text) => {
    const realPath = (path) => (path === "CLAUDE.md" ? path : undefined);
    const tree = { config: { exclude: [] }, files: ["CLAUDE.md"], realPath, exists: () => false, text: () => text };
    const [file] = m.readRuleFiles(tree);
    const isSilenced = m.silencer(file.lines);
    return m.pathMentions(file).filter(({ line }) => isSilenced({ line, type: "other" }));
  }),
  "managed blocks": parser(
    `${MARKDOWN}<!-- wikiplane:begin -->\n<!-- wikiplane:end -->\n`,
    "agents/edits/block",
    (m, text) => m.removeBlock(m.putBlock(text, m.MARKDOWN_MARKERS, "a"), m.MARKDOWN_MARKERS),
    /marker/,
  ),
  "client configs": parser(
    JSON_TEXT,
    "agents/edits/json",
    (m, text) => m.removeValue(m.putValue(text, ["mcpServers", "a"], 1), ["mcpServers", "a"]),
    /line \d/,
  ),
  reStructuredText: parser(samples.RESTRUCTURED, "extract/document", (m, text) =>
    m.extractRestructuredText("page.rst", new Lines(text)),
  ),
  subtitles: each(samples.SUBTITLES, "author/ingest/transcripts", "subtitlesAsText isConversation"),
  "shell commands": each(SHELL, "audit/doctor/shell", "commandsIn"),
  "agents' commands": parser(SHELL, "agents/hook/tool-call", ({ soughtBy }, text) =>
    ["Bash", "Grep", "Glob"].map((tool) => soughtBy(tool, { command: text, pattern: text })),
  ),
  questions: each(samples.QUESTION, "retrieve/ranking/question", "parseQuestion"),
  terms: each(
    samples.QUESTION,
    "text/terms text/tokens text/path-terms text/lines",
    "termsOf estimateTokens pathTerms firstSentence",
  ),
  "indexed terms": parser(samples.QUESTION, "extract/search-terms", (m, text) => {
    m.reader ??= new m.TermReader();
    return m.reader.read("a.txt", text, [], "main");
  }),
  secrets: each(samples.SECRETS, "text/secrets", "redactSecrets isPrivateKeyFile"),
  "models' JSON": parser(samples.REPLY, "llm/structured llm/reasoning", (m, text) =>
    m.parseReply(m.withoutReasoning(text, true), z.object({ a1: z.string() })),
  ),
  "models' pages": parser(samples.PAGE_REPLY, "author/compile/reply", (m, text) => m.checkReply(text, SHOWN)),
  "sources' lines": parser(MARKDOWN, "author/compile/spans", (m, text) => m.spansOf("a.md", text)),
  chunks: parser(MARKDOWN, "retrieve/semantic/chunks", (m, text) =>
    m.chunksOf({ path: "a.md", category: "document" }, text),
  ),
  "merged edits": parser(
    "# T1\n\nOne line1.\n\n- a1\n- be\n\n",
    "author/compile/merge-edits author/compile/blocks",
    (m, text) => m.mergeEdits(...[text, reworded(text, "x"), reworded(text, "y")].map(m.blocksOf)),
  ),
  "symbols' diffs": parser("def f1(): pass\n", "retrieve/symbol-diff", ({ diffSymbols }, text) => {
    const version = (prefix) => {
      const names = text.split("\n").map((_, at) => prefix + at);
      const symbolOf = (name, at) => ({ path: "a", key: name, name, startLine: at + 1, endLine: at + 1 });
      return { path: "a", text, symbols: names.map(symbolOf) };
    };
    return diffSymbols([{ before: version("old"), after: version("new") }]);
  }),
  "OpenAPI in YAML": spec(samples.SPEC),
  "OpenAPI in JSON": spec(samples.JSON_SPEC),
  "package.json": manifest("package.json", JSON_TEXT, /SyntaxError/),
  // The TOML library has no error of its own, so its callers take whatever it throws as a refusal.
  "pyproject.toml": manifest("pyproject.toml", samples.TOML, "any"),
  "go.mod": manifest("go.mod", samples.GO_MODULE),
  Makefile: runner("make", samples.MAKEFILE),
  justfile: runner("just", samples.JUSTFILE),
  "npm scripts": runner("npm", JSON_TEXT),
  summaries: parser(CODE.c, "extract/summary extract/comments extract/plain-names extract/file-types", (m, text) => [
    m.docParagraph(text),
    ...["a.c", "a.lua", "a.yaml", "a.sql"].flatMap((path) => [
      m.summarise(path, m.fileTypeOf(path), text, [], undefined),
      m.plainNames(m.fileTypeOf(path), new Lines(text)),
    ]),
  ]),
  Python: each(CODE.python, "extract/code/languages/python/quick/parse", "parseQuickly"),
  Go: language("go", CODE.go),
  Java: language("java", CODE.java),
  PHP: language("php", CODE.php),
  Perl: language("perl", CODE.perl),
  "Python routes": routes("python"),
  "JavaScript routes": routes("javascript"),
  TypeScript: language("typescript", CODE.javascript),
  Vue: language("vue", CODE.component),
  Svelte: language("svelte", CODE.component),
  C: language("c", CODE.c),
  "C#": language("csharp", CODE.managed),
  Kotlin: language("kotlin", CODE.managed),
  Swift: language("swift", CODE.managed),
};
