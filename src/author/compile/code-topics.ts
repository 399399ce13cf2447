// Plans pages about the project's own files from the graph, with no model: one for each file, and one for each folder.
import { slugForTitle } from "../../formats/slug.js";
import { wikilinkTo } from "../../formats/wiki-text.js";
import { distinct, groupBy } from "../../model/collections.js";
import { WikiplaneError } from "../../model/errors.js";
import { compareText, folderOf, suffixOf } from "../../model/paths.js";
import type { Plane, StoredFile, StoredSymbol } from "../../store/plane.js";
import type { Wiki } from "../wiki/wiki.js";
import { materialOf } from "./inventory.js";
import { leadingSpans } from "./parts.js";
import { type Material, NO_FACTS, type Topic } from "./run.js";
import { hasWords, type Span } from "./spans.js";

const MAX_NAMED = 12;
const OPENING_SPANS = 4;

export interface CodeFile {
  material: Material;
  isCode: boolean;
  symbols: StoredSymbol[];
  /** Paths, those with the most edges first. */
  uses: string[];
  usedBy: string[];
  tests: string[];
}

/** A folder gives its code and documents, apart from tests, generated files and the like. A file that is named is always taken. */
export async function readCodeFiles(plane: Plane, wiki: Wiki, paths: string[]): Promise<CodeFile[]> {
  const isOurs = (path: string): boolean => isWikiOwn(wiki, path);
  const chosen = new Map<string, StoredFile>();
  for (const path of paths) {
    const [named, under] = await Promise.all([plane.files([path]), plane.filesUnder(path)]);
    const readable = under.filter(({ category }) => category === "module" || category === "document");
    const main = readable.filter(({ role }) => role === "main");
    const files = [...named, ...(main.length > 0 ? main : readable)].filter((file) => !isOurs(file.path));
    if (files.length === 0) {
      const hint = "Give indexed files or folders of the project; the wiki and its sources do not count.";
      throw new WikiplaneError("not-found", `There is no code or document to compile at "${path || "."}".`, hint);
    }
    for (const file of files) chosen.set(file.path, file);
  }

  const all = [...chosen.keys()].sort(compareText);
  const [texts, symbols] = await Promise.all([plane.texts(all), plane.symbolsIn(all)]);
  const pathOf = new Map([...chosen.values(), ...symbols].map(({ handle, path }) => [handle, path]));
  const neighbours = async (direction: "in" | "out"): Promise<(path: string, isTest: boolean) => string[]> => {
    const links = (await plane.links([...pathOf.keys()], direction)).filter(
      ({ provenance, farPath, near }) => provenance !== "inferred" && farPath !== pathOf.get(near) && !isOurs(farPath),
    );
    const byFile = groupBy(links, ({ near }) => pathOf.get(near));
    return (path, isTest) =>
      [...groupBy(byFile.get(path)?.filter(({ farIsTest }) => farIsTest === isTest) ?? [], ({ farPath }) => farPath)]
        .sort(([a, some], [b, others]) => others.length - some.length || compareText(a, b))
        .map(([far]) => far);
  };
  const [outgoing, incoming, symbolsOf] = [
    await neighbours("out"),
    await neighbours("in"),
    groupBy(symbols, ({ path }) => path),
  ];
  const files = all.map((path) => ({
    material: materialOf(path, path, texts.get(path) ?? ""),
    isCode: chosen.get(path)?.category !== "document",
    symbols: (symbolsOf.get(path) ?? []).filter(({ depth, local }) => depth === 1 && !local),
    uses: outgoing(path, false),
    usedBy: incoming(path, false),
    tests: incoming(path, true),
  }));
  return files.filter(({ material }) => material.spans.some(hasWords));
}

/** `slugs` holds those of the pages that exist, by their subject: a file's path, or a folder's with "/" at its end. */
export function codeTopics(
  files: CodeFile[],
  paths: string[],
  known: ReadonlyMap<string, string>,
  partTokens: number,
): Topic[] {
  const slugs = new Map(known);
  const taken = new Set(slugs.values());
  const folders = [...groupBy(files, ({ material }) => folderOf(material.id))].filter(
    ([folder, inside]) => inside.length > 1 && paths.some((path) => isUnder(folder, path)),
  );
  for (const subject of [
    ...files.map(({ material }) => material.id),
    ...folders.map(([folder]) => titleOfFolder(folder)),
  ]) {
    const words = subject === "./" ? "project" : subject.replace(/[/._]+/g, " ");
    const slug = slugs.get(subject) ?? slugForTitle(words, (one) => taken.has(one));
    slugs.set(subject, slug);
    taken.add(slug);
  }
  const linkTo = (subject: string): string => {
    const slug = slugs.get(subject);
    return slug === undefined ? `\`${subject}\`` : wikilinkTo(slug, subject);
  };
  const rows = (lists: Record<string, string[]>, show: (subject: string) => string): string[] =>
    Object.entries(lists).flatMap(([label, subjects]) => {
      const more = subjects.length > MAX_NAMED ? ` and ${subjects.length - MAX_NAMED} more` : "";
      return subjects.length > 0 ? `${label}: ${subjects.slice(0, MAX_NAMED).map(show).join(", ")}${more}` : [];
    });
  const topicOf = (title: string, kind: string): Omit<Topic, "spans"> => ({
    ...NO_FACTS,
    slug: slugs.get(title) ?? "",
    title,
    kind,
  });

  const ofFiles = files.map(({ material, isCode, symbols, uses, usedBy, tests }): Topic => {
    const ties: Record<string, string[]> = isCode
      ? { Uses: uses, "Used by": usedBy, "Tested in": tests }
      : { Names: uses, "Named in": usedBy };
    const task = isCode
      ? "Explain to a programmer who is new to the project what this file is for, how it works, and what to watch for. Do not retell it line by line."
      : "Sum up what this document of the project says.";
    const defined = symbols.toSorted((a, b) => Number(b.exported) - Number(a.exported)).map(({ name }) => name);
    return {
      ...topicOf(material.id, "concept"),
      tags: [suffixOf(material.id).slice(1)].filter(Boolean),
      spans: material.spans,
      brief: [task, ...rows({ Defines: defined, ...ties }, String)].join("\n"),
      related: rows(ties, linkTo),
    };
  });
  const ofFolders = folders.map(([folder, inside]): Topic => {
    const outside = (side: "uses" | "usedBy"): string[] =>
      distinct(inside.flatMap((file) => file[side].map(folderOf)))
        .filter((other) => other !== folder)
        .map(titleOfFolder);
    const ties = { Uses: outside("uses"), "Used by": outside("usedBy") };
    const task =
      "Give an overview of this folder from the outlines of its files: what it is for, and how they work together.";
    return {
      ...topicOf(titleOfFolder(folder), "overview"),
      spans: leadingSpans(inside.map(outlineOf), partTokens),
      brief: [task, ...rows(ties, String)].join("\n"),
      related: [...inside.map(({ material }) => linkTo(material.id)), ...rows(ties, linkTo)],
    };
  });
  return [...ofFiles, ...ofFolders];
}

export const isWikiOwn = ({ layout }: Wiki, path: string): boolean =>
  [layout.log, layout.wiki, layout.sources].some((own) => isUnder(path, own));

export const isUnder = (subject: string, path: string): boolean =>
  path === "" || subject === path || subject.startsWith(`${path}/`);

const titleOfFolder = (folder: string): string => `${folder || "."}/`;

/** What a file says of itself at its top, and the first line of each thing that it offers. */
function outlineOf({ material: { spans }, isCode, symbols }: CodeFile): Span[] {
  const offered = symbols.some(({ exported }) => exported) ? symbols.filter(({ exported }) => exported) : symbols;
  const starts = new Set(offered.map(({ startLine }) => startLine));
  const isOpening = ({ index, text }: Span): boolean =>
    index < OPENING_SPANS && (!isCode || starts.size === 0 || /^\s*(?:\/[/*]|\*|#(?!include)|"""|--)/.test(text));
  return spans.filter((span) => isOpening(span) || starts.has(span.line) || (!isCode && span.text.startsWith("#")));
}
