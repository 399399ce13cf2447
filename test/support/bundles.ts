import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { readMarkdown } from "../../src/extract/markdown/index.ts";

/** Every file below a folder, by its path from there. */
export function treeOf(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name)).sort();
  return Object.fromEntries(
    paths.map((path) => [relative(folder, path).replaceAll("\\", "/"), readFileSync(path, "utf8")]),
  );
}

export const fieldsOf = (text) => readMarkdown("page.md", text).frontMatter.data;

/** What keeps a bundle from conforming, and each link that leads to no file or no heading. */
export function faultsOf(folder) {
  const pages = Object.entries(treeOf(folder)).filter(([path]) => path.endsWith(".md"));
  const read = new Map(pages.map(([path, text]) => [join(folder, path), readMarkdown(path, text)]));
  return [...read].flatMap(([file, { frontMatter, links }]) => {
    const path = relative(folder, file).replaceAll("\\", "/");
    const isConcept = !/(?:^|\/)(?:index|log)\.md$/.test(path);
    const broken = links.filter(({ kind, external, target, anchor }) => {
      if (kind !== "path" || external) return false;
      const to = target === "" ? file : join(target.startsWith("/") ? folder : dirname(file), target);
      return !existsSync(to) || (anchor && read.get(to)?.sections.every((section) => section.anchor !== anchor));
    });
    return [
      ...(frontMatter.problem || (isConcept && !frontMatter.data.type) ? [`${path}: no type`] : []),
      ...(/[<>:"|?*]|[. ]\/|(?:^|\/)(?:con|nul|aux)[./]/i.test(path) ? [`${path}: illegal name`] : []),
      ...broken.map(({ target, anchor }) => `${path}: ${target}#${anchor ?? ""}`),
    ];
  });
}

export const SOURCE = "---\ntitle: Keeper's diary\n---\n\nThe lamp burns paraffin.\nIt is lit at dusk.\n";

/** A small compiled wiki about a lighthouse. */
export const LIGHTHOUSE = {
  "sources/diary.md": SOURCE,
  "wiki/concepts/lamp.md": `---
title: Lamp
summary: The light itself.
sources: [diary.md]
updatedAt: "2031-03-04T05:06:07.000Z"
aliases: [Beacon]
keeper: { name: Ada, shifts: [1, 2] }
---

# Lamp

It burns paraffin. ^[diary.md:5] See [[Fog Horn]], [[fog-horn#Range|its range]], [[Nowhere]] and \`[[Fog Horn]]\`.

| What | Where |
|---|---|
| Sound | [[fog-horn\\|horn]] |
`,
  "wiki/concepts/fog-horn.md":
    "---\ntitle: Fog Horn\narchived: true\n---\n\nIt replaces the [[beacon]] in fog.\n\n## Range\n\nTwo miles.\n",
  "wiki/concepts/index.md": "---\ntitle: Index of refraction\n---\n\nWhat bends the [light](lamp.md).\n",
  "wiki/queries/when.md": "---\ntitle: When is it lit?\ntype: query\n---\n\nAt dusk. ^[diary.md:6]\n",
};
