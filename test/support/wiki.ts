import { createHash } from "node:crypto";
import { onTestFinished } from "vitest";
import { createWiki } from "../../dist/index.cjs";
import { project } from "./project.js";

export const hashOf = (text) => createHash("sha256").update(text).digest("hex");

export const FIRING = `# Firing log

The kiln climbs to cone ten over eleven hours.
We hold it there for twenty minutes.

It then cools for two days with the damper shut.
Opening it sooner cracks the glaze.
`;
export const CLAY = "Stoneware shrinks by twelve percent.\nPorcelain shrinks by fifteen percent.\n";

export function pageText(title, body, more = "") {
  return `---\ntitle: ${title}\nsummary: All about ${title}.\n${more}---\n\n${body}\n`;
}

export function candidateFile(slug, title, body, more = {}) {
  const record = {
    id: `${slug}-0a0b0c0d`,
    title,
    slug,
    summary: "",
    sources: ["clay.md"],
    body: pageText(title, body),
  };
  const held = {
    generatedAt: "2026-02-01T00:00:00.000Z",
    reviewMode: "policy",
    heldReasons: [{ code: "contradicted" }],
  };
  const sourceStates = { "clay.md": { hash: hashOf(CLAY), concepts: [slug, "other"], compiledAt: held.generatedAt } };
  return { [`.llmwiki/candidates/${record.id}.json`]: JSON.stringify({ ...record, ...held, sourceStates, ...more }) };
}

/** A pottery's wiki as llmwiki leaves one, with its SDK as `wiki`. */
export function pottery(files = {}, options = {}) {
  const entry = (text, concepts) => ({ hash: hashOf(text), concepts, compiledAt: "2026-01-01T00:00:00.000Z" });
  const sources = {
    "firing.md": { ...entry(FIRING, ["kiln", "cooling"]), later: 1 },
    "clay.md": entry(CLAY, ["shrinkage"]),
  };
  const written = 'updatedAt: "2026-01-01T00:00:00.000Z"\n';
  const made = project(
    {
      "sources/firing.md": FIRING,
      "sources/clay.md": CLAY,
      "wiki/concepts/kiln.md": pageText(
        "Kiln",
        "A firing reaches cone ten, and then [[Cooling]] starts. ^[firing.md:3-4]",
        written,
      ),
      "wiki/concepts/cooling.md": pageText(
        "Cooling",
        "The [[kiln]] stays shut for two days, or the glaze cracks. ^[firing.md:6-7]",
        written,
      ),
      "wiki/concepts/shrinkage.md": pageText(
        "Shrinkage",
        "Stoneware loses an eighth of its size, and porcelain more. ^[clay.md:1, clay.md]",
        written,
      ),
      ".llmwiki/state.json": JSON.stringify({ version: 1, indexHash: "", sources, future: true }),
      ...files,
    },
    options,
  );
  const notices = [];
  const wiki = createWiki({ root: made.root, onNotice: (message) => notices.push(message) });
  onTestFinished(() => wiki.close());
  return { ...made, wiki, notices };
}
