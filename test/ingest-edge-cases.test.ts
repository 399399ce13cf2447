import { expect, test } from "vitest";
import { subtitlesAsText } from "../src/author/ingest/transcripts.js";
import { serve } from "./support/loopback.js";
import { project } from "./support/project.js";

test("an HTML file keeps its header, asides and sections, and loses its menus", () => {
  const prose = "<p>The kiln fires at twelve hundred degrees, and takes nine hours to cool down.</p>".repeat(9);
  const app = project({
    "kiln.html": `<html><head><title>Kiln</title></head><body><nav>Skipped</nav>
      <header><h1>Kiln</h1><p>Revision 4 replaces all others.</p></header>
      <aside><a href="a.html">Skipped</a></aside>
      <main>${prose}<aside><p>Never open the door.</p></aside>
      <section id="menu"><h2>Menu</h2><p>It opens the settings.</p></section>
      <dl><dt>Cone</dt><dd>A gauge of heat.</dd></dl></main></body></html>`,
  });
  app.json("ingest", "kiln.html");
  const text = app.read("sources/kiln.md");
  for (const words of ["Revision 4", "Never open", "opens the settings", "Cone", "A gauge"])
    expect(text).toContain(words);
  expect(text).not.toContain("Skipped");
});

test("a folder's files that git ignores from above stay out, unless the folder itself is ignored", () => {
  const files = ["docs/guide.md", "docs/mine.local.md", "docs/private/pay.md"];
  const app = project(
    { ".gitignore": "docs/private/\n*.local.md\n", ...Object.fromEntries(files.map((path) => [path, "Text."])) },
    { git: true },
  );
  const sourcesOf = (folder) => app.json("ingest", folder).ingested.map(({ source }) => source);
  expect(sourcesOf("docs")).toEqual(["docs/guide.md"]);
  expect(sourcesOf("docs/private")).toEqual(["docs/private/pay.md"]);
});

test("pages whose URLs differ only in a redacted parameter do not replace each other", async () => {
  const origin = await serve(({ url }, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(`<title>${url.slice(-3)} home</title><p>Welcome.</p>`),
  );
  const app = project();
  const ingest = async (key) => {
    const { stdout } = await app.start("ingest", `${origin}/view?spaceKey=${key}`, "--json").done;
    return JSON.parse(stdout).ingested.map(({ filename, writeStatus }) => `${filename} ${writeStatus}`)[0];
  };
  expect([await ingest("ENG"), await ingest("OPS"), await ingest("ENG")]).toEqual([
    "eng-home.md created",
    "ops-home.md created",
    "eng-home.md unchanged",
  ]);
  expect(app.run("rm", `${origin}/view?spaceKey=ENG`).stderr).toContain("Name one: eng-home.md, ops-home.md");
});

test("subtitles keep the words after a blank line, and their apostrophes", () => {
  const cue = (second, words) => `${second}\n00:00:0${second},000 --> 00:00:09,000\n${words}\n\n`;
  expect(subtitlesAsText(cue(1, "It&#39;s &apos;caf&#xe9;&apos;") + cue(2, "\nLate") + cue(3, "In\n\n1984"))).toBe(
    "[00:00:01] It's 'café'\n[00:00:02] Late\n[00:00:03] In 1984",
  );
});

test("a document in sources/ that was ingested under its own title is not passed over", () => {
  const app = project({ "sources/page.html": "<title>Kiln manual</title><p>It is hot.</p>" });
  expect(app.json("compile", "--dry-run").passedOver).toHaveLength(1);
  app.json("ingest", "sources/page.html");
  expect(app.json("compile", "--dry-run").passedOver).toBeUndefined();
});

test("a log.md about something else can be ingested", () => {
  expect(project({ "log.md": "Day one was windy." }).json("ingest", "log.md").ingested).toHaveLength(1);
  const ours = project({ "a.md": "Text." });
  ours.json("ingest", "a.md");
  expect(ours.run("ingest", "log.md").stderr).toContain("part of the wiki");
});

test("an export inside a folder is not ingested with it", () => {
  const app = project({ "docs/guide.md": "# Guide\n\nText." });
  app.json("export");
  expect(app.json("ingest", "docs").ingested.map(({ source }) => source)).toEqual(["docs/guide.md"]);
});

test("rm takes a path from the working folder, as ingest does", () => {
  const app = project({ "README.md": "# Top\n\nText.\n", "docs/README.md": "# Inner\n\nText.\n" }, { git: true });
  const [, inner] = app.json("ingest", "README.md", "docs/README.md").ingested;
  const { stdout } = app.run("rm", "README.md", "--dry-run", "--json", { cwd: `${app.root}/docs` });
  expect(JSON.parse(stdout).source).toBe(inner.filename);
});

test("the source of a draft is a draft, until the document or a person says otherwise", () => {
  const app = project();
  const headAfter = (name, front) => {
    app.write({ [`in/${name}`]: `---\n${front}\n---\nThe plan.\n` });
    const [{ filename }] = app.json("ingest", `in/${name}`).ingested;
    return app.read(`sources/${filename}`).split("\n---\n")[0];
  };
  expect(headAfter("page.html", "published: false")).toContain("draft: true");
  expect(headAfter("plan.md", "draft: true")).toContain("draft: true");
  expect(app.json("ingest", "in/plan.md").ingested[0].writeStatus).toBe("unchanged");
  expect(headAfter("plan.md", "draft: false")).not.toContain("draft");
  app.write({ "sources/plan.md": app.read("sources/plan.md").replace("---\n", "---\ndraft: false\n") });
  expect(headAfter("plan.md", "status: private")).toContain("draft: false");
});
