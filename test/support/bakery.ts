// A small compiled wiki, and ways to drive it while a scripted model answers in this process.

import { project } from "./project.js";
import { hashOf, pageText } from "./wiki.js";

const SOURCES = {
  "oven.md":
    "# Oven notes\n\nThe oven is fired with beech logs.\nIt holds forty loaves.\nThe chimney is swept in March.\n",
  "dough.md": "# Dough notes\n\nThe starter is fed rye flour daily.\nLoaves prove overnight beside the oven.\n",
};

export function bakery(files = {}) {
  const owned = { "oven.md": ["wood-oven", "loaves"], "dough.md": ["starter", "loaves"] };
  const entries = Object.entries(owned).map(([id, concepts]) => [
    id,
    { hash: hashOf(SOURCES[id]), concepts, compiledAt: "2026-01-01T00:00:00.000Z" },
  ]);
  return project({
    ...Object.fromEntries(Object.entries(SOURCES).map(([id, text]) => [`sources/${id}`, text])),
    "wiki/concepts/wood-oven.md": pageText("Wood Oven", "The oven is fired with beech logs. ^[oven.md:3]"),
    "wiki/concepts/starter.md": pageText("Starter", "The starter is fed rye flour daily. ^[dough.md:3]"),
    "wiki/concepts/loaves.md": pageText("Loaves", "Forty loaves prove overnight. ^[oven.md:4, dough.md:4]"),
    ".llmwiki/state.json": JSON.stringify({ version: 1, indexHash: "", sources: Object.fromEntries(entries) }),
    ...files,
  });
}

export const draft = (slug, sources = []) => ({
  [`.llmwiki/candidates/${slug}-0000aaaa.json`]: JSON.stringify({ slug, sources, body: pageText(slug, "A draft.") }),
});

/** `tool` gives a compiler tool's payload, and throws an error result. */
export async function agent(app, ...args) {
  const { client } = await app.connect(args);
  const tool = async (name, input = {}, options = {}) => {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: input }, options);
    if (isError) throw new Error(content[0].text);
    return structuredContent.result;
  };
  return { client, tool };
}
