import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { createWiki } from "../dist/index.cjs";
import { addressCheck, isCredentialPath } from "../src/author/ingest/guards.js";
import { subtitlesAsText } from "../src/author/ingest/transcripts.js";
import { originOf, renderSourceFile } from "../src/formats/source-file.js";
import { agent, bakery, draft } from "./support/bakery.js";
import { docx, paragraph, pdf, UNEMBEDDED_FONT } from "./support/documents.js";
import { serve } from "./support/loopback.js";
import { modelServer } from "./support/model-server.js";
import { project } from "./support/project.js";

const PROSE = "Rye dough is sticky, so it is shaped with wet hands, and baked in a tin.";
const bodyOf = (app, id) => app.read(`sources/${id}`).split("\n").slice(7).join("\n").trimEnd();
const ingest = async (app, ...sources) => {
  const { status, stdout, stderr } = await app.runAsync("ingest", ...sources, "--json");
  return { status, stderr, ...JSON.parse(stdout) };
};
const messagesOf = ({ failed }) => Object.fromEntries(failed.map(({ source, message }) => [source, message]));

test("a folder's documents come whole, from line 8, under names of their own", async () => {
  const long = `${`${PROSE}\n`.repeat(30_000)}The last line.`;
  const cells = (...texts) => `<w:tr>${texts.map((text) => `<w:tc>${paragraph(text)}</w:tc>`).join("")}</w:tr>`;
  const app = project({
    "in/long_read.md": long,
    "in/C++.md": PROSE,
    "in/C#.md": PROSE,
    "in/!!!.md": PROSE,
    "in/黑麦 面包.MD": Buffer.from(`\ufeff${PROSE}\r\nMore`, "utf16le"),
    "in/deeper/C#.txt": "Some ``` ticks",
    "in/chat.txt": "Ana: Hot?\nBo: Yes.\nAna: Good.",
    "in/talk.vtt":
      "WEBVTT\n\nNOTE hidden\n\nintro\n01:02.500 --> 01:04.000 align:left\n<v Ana>Salt &amp; <i>water</i>\n",
    "in/leak.md": `${PROSE} ghp_${"a".repeat(36)}`,
    "in/paper.pdf": pdf([["First line", "Second line", "", "Next part"], [], ["The end"]], { title: "On Ovens" }),
    "in/report.docx": docx(
      `${paragraph("Flour", "Heading1")}${paragraph("Subscribe")}<w:tbl>${cells("a", "b")}${cells("1", "2")}</w:tbl>`,
    ),
    "in/bare.html": `<title>Bare</title><p>${PROSE}<script>hidden()</script>${"<div>".repeat(3000)}Deep 👩‍🍳`,
    "in/tool.exe": "x",
    "in/passwords.txt": "x",
    "in/.hidden.md": "x",
    "in/ignored.md": "x",
    "in/.gitignore": "ignored.md",
  });
  const { status, stderr, ingested, skipped } = await ingest(app, "in");
  expect([status, skipped.map(({ source }) => source)]).toEqual([0, ["in/passwords.txt", "in/tool.exe"]]);
  const idOf = (name) => ingested.find(({ source }) => source === `in/${name}`).filename;
  expect(["C++.md", "C#.md", "!!!.md", "黑麦 面包.MD", "deeper/C#.txt"].map(idOf).join(" ")).toMatch(
    /^c-plus-plus.md c-sharp.md page-\w{8}.md 黑麦-面包.md c-sharp-\w{8}.md$/,
  );
  expect(bodyOf(app, "long-read.md") === long).toBe(true);
  expect(ingested.map(({ filename, sourceType }) => [sourceType, bodyOf(app, filename)])).toEqual(
    expect.arrayContaining([
      ["file", `${PROSE}\nMore`],
      ["file", "````\nSome ``` ticks\n````"],
      ["transcript", "Ana: Hot?\nBo: Yes.\nAna: Good."],
      ["transcript", "[00:01:02] Ana: Salt & water"],
      ["file", `${PROSE} [redacted]`],
      ["pdf", "<!-- page 1 -->\nFirst line\nSecond line\n\nNext part\n\n<!-- page 3 -->\nThe end"],
      ["file", "# Flour\n\nSubscribe\n\n| a | b |\n| --- | --- |\n| 1 | 2 |"],
      ["file", `${PROSE}\n\nDeep 👩‍🍳`],
    ]),
  );
  expect([idOf("paper.pdf"), stderr]).toEqual(["on-ovens.md", expect.stringContaining("Page 2 of 3: no text")]);
});

test("ingesting again rewrites the same source, and only if it has changed", async () => {
  const app = project({ "in/rye.md": PROSE, "sources/rye.md": "---\nsource: in/rye.md\n---\nMy own note." });
  const statusOf = async (path) => (await ingest(app, path)).ingested[0];
  const { filename } = await statusOf("in/rye.md");
  expect(app.read("sources/rye.md")).toContain("My own note.");
  const path = `sources/${filename}`;
  app.write({ [path]: app.read(path).replace("\n---\n", "\nreviewed: true\n---\n") });
  const before = [app.read(path), app.read("log.md")];
  expect(await statusOf(join(app.root, "in", "rye.md"))).toMatchObject({ filename, writeStatus: "unchanged" });
  expect([app.read(path), app.read("log.md")]).toEqual(before);
  app.write({ "in/rye.md": `${PROSE} Slowly.` });
  expect(await statusOf("./in/rye.md")).toMatchObject({ filename, writeStatus: "updated", truncated: false });
  expect(app.read(path)).toMatch(/reviewed: true[\s\S]*Slowly/);
});

test("each document that cannot be read is named with its cause, and the rest are kept", async () => {
  const bad = {
    "scan.pdf": [pdf([[]]), "OCR"],
    "locked.pdf": [pdf([["Text"]], { isEncrypted: true }), "is encrypted"],
    "font.pdf": [pdf([["abcd"]], { font: UNEMBEDDED_FONT }), "does not embed"],
    "cut.pdf": ["%PDF-1.4 nothing", "not a readable PDF"],
    "bomb.docx": [docx(" ".repeat(5e6)), "unpacks to more than 100 KiB"],
    "locked.docx": [Buffer.from("d0cf11e0a1b11ae1", "hex"), "is encrypted"],
    "plain.docx": ["Not a ZIP", "not a readable Word document"],
    "large.md": ["a".repeat(200_000), "maxSourceKb"],
    "blank.txt": [" \n", "holds no text"],
    "binary.md": [Buffer.alloc(99, "\x00\x01\x02"), "is binary"],
    "sheet.xlsx": ["x", "cannot be ingested"],
    "photo.png": [Buffer.from("89504e47", "hex"), "ANTHROPIC_API_KEY"],
    "sources/own.md": [PROSE, "part of the wiki"],
  };
  const files = Object.fromEntries(Object.entries(bad).map(([name, [content]]) => [name, content]));
  const app = project({ ...files, "good.md": PROSE, ".wikiplane/config.json": '{"maxSourceKb": 100}' });
  const report = await ingest(app, ...Object.keys(bad), "missing.md", "good.md");
  for (const [name, [, cause]] of Object.entries(bad)) expect(messagesOf(report)[name]).toContain(cause);
  expect(report.stderr).toContain("missing.md is no file or folder");
  expect([report.status, readdirSync(join(app.root, "sources")).sort()]).toEqual([1, ["good.md", "own.md"]]);
  expect(project({ "sources/app/main.swift": "", "a.md": PROSE }).run("ingest", "a.md").stderr).toContain("sourcesDir");
});

test("a picture that is named is described by the model", async () => {
  const server = await modelServer(PROSE);
  const app = project({ "photo.jpg": Buffer.from("89504e47", "hex") });
  Object.assign(app.env, server.env("anthropic"));
  expect((await ingest(app, "photo.jpg")).ingested[0].sourceType).toBe("image");
  expect(server.requests[0].body.messages[0].content[0].source.media_type).toBe("image/png");
  expect(bodyOf(app, "photo.md")).toBe(PROSE);
});

async function website() {
  const article = `<article><h1>Rye</h1>${`<p>${PROSE}</p>`.repeat(4)}<p>See <a href="more">more</a>.</p></article>`;
  const pages = {
    "/blog/rye": ["text/html", `<html><head><title>Rye</title></head><body><nav>Menu</nav>${article}</body></html>`],
    "/legacy": ["text/plain; charset=shift_jis", Buffer.from("93fa967b8cea", "hex")],
    "/download": ["application/octet-stream", pdf([[PROSE]])],
    "/archive": ["application/zip", "PK"],
  };
  const paths = [];
  const origin = await serve(({ url }, response) => {
    paths.push(url);
    const [type, content] = pages[url] ?? [];
    if (url.startsWith("/moved")) response.writeHead(302, { location: "/blog/rye" }).end();
    else response.writeHead(type ? 200 : 404, { "content-type": type ?? "text/html" }).end(content ?? "Gone");
  });
  return { origin, paths };
}

test("web pages give their article, and other files what they hold", async () => {
  const { origin } = await website();
  const app = project();
  const report = await ingest(
    app,
    ...["moved?token=hush", "legacy", "download", "archive", "gone"].map((path) => `${origin}/${path}`),
  );
  expect(report.ingested.map(({ filename, sourceType }) => `${filename} ${sourceType}`)).toEqual([
    "rye.md web",
    "legacy.md web",
    "download.md pdf",
  ]);
  expect(bodyOf(app, "rye.md")).toBe(`${`${PROSE}\n\n`.repeat(4)}See [more](${origin}/blog/more).`);
  expect(bodyOf(app, "legacy.md")).toContain("日本語");
  expect(Object.values(messagesOf(report))).toEqual([
    expect.stringContaining("application/zip"),
    expect.stringContaining("HTTP 404"),
  ]);
  expect(JSON.stringify(report) + app.read("sources/rye.md") + app.read("log.md")).not.toContain("hush");
  expect(app.json("rm", `${origin}/moved?token=hush`).source).toBe("rye.md");
});

describe("an agent", () => {
  test("is refused private addresses and credential files, until the user's own config allows them", async () => {
    const { origin, paths } = await website();
    const allowed = JSON.stringify({ allowPrivateAddresses: true, allowCredentialFiles: true });
    const app = project({
      ".wikiplane/config.json": allowed,
      ".in/rye.md": PROSE,
      ".in/.ssh/notes.txt": PROSE,
      ".in/server.txt": `-----BEGIN PRIVATE KEY-----\n${"A".repeat(64)}\n-----END PRIVATE KEY-----`,
    });
    symlinkSync(join(app.root, ".in/.ssh/notes.txt"), join(app.root, ".in/link.txt"));
    app.env.WIKIPLANE_CONFIG = join(app.root, ".user.json");
    const { tool } = await agent(app);
    const add = (source) => tool("ingest_source", { source });
    for (const host of [origin, origin.replace("127.0.0.1", "localhost"), origin.replace("127.0.0.1", "2130706433")])
      await expect(add(`${host}/legacy`)).rejects.toThrow("allowPrivateAddresses");
    for (const path of [".env", ".in/.ssh", ".in/link.txt", ".in/server.txt"])
      await expect(add(path)).rejects.toThrow("allowCredentialFiles");
    expect([paths, app.has("sources")]).toEqual([[], false]);
    const shape = { filename: "rye.md", charCount: PROSE.length, truncated: false, sourceType: "file" };
    expect(await add(".in/rye.md")).toEqual({ ...shape, source: ".in/rye.md", writeStatus: "created" });
    app.write({ ".user.json": allowed });
    expect((await add(`${origin}/legacy`)).sourceType).toBe("web");
    expect((await add(".in/.ssh")).ingested).toMatchObject([{ filename: "notes.md" }]);
  });

  test.each([
    [true, false, ["8.8.8.8", "1.1.1.1"], true],
    [true, false, ["8.8.8.8", "10.0.0.1"], false],
    [true, true, ["8.8.8.8", "10.0.0.1"], true],
    [true, true, ["169.254.169.254"], false],
    [false, false, ["10.0.0.1", "127.0.0.1"], true],
    [false, false, ["8.8.8.8", "127.0.0.1"], false],
  ])("the rule alone: agent %s, private allowed %s, hops %j", (isAgent, allowsPrivate, hops, passes) => {
    const check = addressCheck({ isAgent, allowsPrivate, configPath: "" });
    const follow = () => hops.map((address) => check(address, new URL("https://host.example")));
    if (passes) expect(follow).not.toThrow();
    else expect(follow).toThrow("refused");
  });

  test("credential files are told by name", () => {
    const secret = ["C:\\Users\\a\\.aws\\config", "a/.env.local", "id_rsa.txt", "API keys.txt", "/run/secrets/db.md"];
    expect([...secret, "docs/secrets.md", "tokenizer.txt", "ssh/setup.md"].filter(isCredentialPath)).toEqual(secret);
  });
});

describe("rm", () => {
  test("deletes a source's own pages, and freezes those that it shares", () => {
    const app = bakery(draft("chimney", ["oven.md"]));
    const plan = {
      source: "oven.md",
      deleted: ["wood-oven"],
      orphaned: [],
      frozen: ["loaves"],
      rejected: ["chimney-0000aaaa"],
    };
    expect(app.json("rm", "oven", "--dry-run")).toEqual({ ...plan, dryRun: true });
    expect(app.json("rm", "sources/oven.md")).toEqual({ ...plan, dryRun: false });
    const names = (folder) => readdirSync(join(app.root, folder)).sort();
    expect(["sources", "wiki/concepts", ".llmwiki/candidates"].map(names)).toEqual([
      ["dough.md"],
      ["loaves.md", "starter.md"],
      ["archive"],
    ]);
    const { sources, frozenSlugs } = JSON.parse(app.read(".llmwiki/state.json"));
    expect([Object.keys(sources), frozenSlugs]).toEqual([["dough.md"], ["loaves"]]);
    expect(app.read("wiki/index.md")).not.toContain("Wood Oven");
    expect(app.run("rm", "../wiki/concepts/loaves.md")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("no source"),
    });
  });

  test("keeps a page that a person has edited", () => {
    const baseline = JSON.stringify({ version: 1, generated: "What the model wrote.", citations: [] });
    const app = bakery({ ".wikiplane/baselines/concepts/starter.json": baseline });
    expect(app.run("rm", "dough.md").stdout).toContain("kept as orphans: starter");
    expect(app.read("wiki/concepts/starter.md")).toMatch(/orphaned: true[\s\S]*rye flour/);
  });
});

test("subtitles lose no words, and rolling captions repeat none", () => {
  const cues = fc.uniqueArray(fc.stringMatching(/^[a-z]{1,8}$/), { maxLength: 50 });
  const property = fc.property(cues, fc.constantFrom("\n", "\n\n"), fc.boolean(), (words, gap, rolls) => {
    const cue = (word, at) =>
      `${at + 1}\n0:00:07,000 --> 0:00:08,000\n${rolls && at ? `${words[at - 1]}\n` : ""}${word}`;
    expect(subtitlesAsText(words.map(cue).join(gap))).toBe(words.map((word) => `[00:00:07] ${word}`).join("\n"));
  });
  fc.assert(property, { seed: 5 });
});

test("whatever a source is called, its text starts on line 8 and its origin is read back", () => {
  const line = fc
    .oneof(fc.string({ unit: "grapheme" }), fc.constantFrom("---", "null", "1e3", "a: b #c"))
    .filter((text) => /^\S(?:.*\S)?$/.test(text));
  const property = fc.property(line, line, (title, source) => {
    const document = { title, source, sourceType: "file", text: "    indented" };
    const file = renderSourceFile(document, undefined, new Date(0));
    expect([file.split("\n")[7], originOf(file)]).toEqual(["    indented", source]);
    expect(renderSourceFile(document, file, new Date(1))).toBe(file);
  });
  fc.assert(property, { seed: 5 });
});

test("the SDK ingests a text under an identity of its own, and deletes a source's file", async () => {
  const app = project();
  const wiki = createWiki({ root: app.root });
  onTestFinished(() => wiki.close());
  const add = (text, source) => wiki.ingestText({ title: "Rye", text, source });
  expect(await add(PROSE)).toMatchObject({ filename: "rye.md", source: expect.stringMatching(/^manual:\w{64}$/) });
  expect((await add(PROSE)).writeStatus).toBe("unchanged");
  const { filename } = await add("One", "crm:7");
  expect(await add("Two", "crm:7")).toMatchObject({ filename, writeStatus: "updated" });
  await expect(add(" ")).rejects.toMatchObject({ code: "usage" });
  const deleted = [];
  for (const id of [filename, filename, "../log.md"]) deleted.push(await wiki.deleteSource(id));
  expect([deleted, readdirSync(join(app.root, "sources"))]).toEqual([[true, false, false], ["rye.md"]]);
});

test("plain text of just the size allowed is ingested", () => {
  const wiki = project({ "a.txt": "x".repeat(1024), ".wikiplane/config.json": '{"maxSourceKb": 1}' });
  expect(wiki.run("ingest", "a.txt")).toMatchObject({ status: 0, stdout: expect.stringContaining("created") });
});
