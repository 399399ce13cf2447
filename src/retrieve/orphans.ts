// Finds code that still names a symbol that is gone. No edge can lead to it any more, so this goes by its name.
import { groupBy } from "../model/collections.js";
import type { CodeSymbol } from "../model/graph.js";
import { nodeId } from "../model/ids.js";
import { folderOf, stemOf } from "../model/paths.js";
import type { Plane } from "../store/plane.js";
import { Lines } from "../text/lines.js";
import { termsOfWord, wordsOf } from "../text/terms.js";
import { isSameFamily } from "./blast.js";
import type { Reached } from "./dependents.js";

const COMMENT_LINE = /^\s*(?:\/\/|\/?\*|# )/;

export async function orphanedUses(plane: Plane, gone: CodeSymbol, language: string | undefined): Promise<Reached[]> {
  const { name } = gone;
  if (gone.local) return [];
  const unresolved = new Map((await plane.unresolvedCalls(name)).map(({ path, lines }) => [path, lines]));
  const namesakes = (await plane.symbolsNamed([name])).filter((symbol) => symbol.name === name);
  const users = await plane.links(
    namesakes.map((symbol) => symbol.handle),
    "in",
  );
  // In these files the name still means something.
  const accountedFor = new Set([...users.map((link) => link.farPath), ...namesakes.map((symbol) => symbol.path)]);

  // A member is only reached through a value, so its uses are the calls that no longer resolve. A top-level name
  // is looked for in the text: beside the old file, and wherever that file's module or folder is named too.
  const isMember = gone.qualname.includes(".") || gone.qualname.includes("::");
  const origin = [stemOf(gone.path), ...folderOf(gone.path).split("/").slice(-1)].filter(Boolean);
  const holders = isMember
    ? await plane.files([...unresolved.keys()])
    : await plane.filesWithTerms(termsOfWord(name).slice(-1));
  const files = holders.filter((file) => file.analysed && isSameFamily(file.language, language));
  const texts = await plane.texts(files.map((file) => file.path));
  const found = files.flatMap((file) => {
    const text = texts.get(file.path) ?? "";
    const isNear =
      unresolved.has(file.path) ||
      folderOf(file.path) === folderOf(gone.path) ||
      origin.some((word) => text.includes(word));
    const lines = isMember ? (unresolved.get(file.path) ?? []) : isNear ? linesNaming(text, name) : [];
    return lines.length === 0 || (!isMember && accountedFor.has(file.path)) ? [] : [{ file, lines }];
  });

  const symbols = groupBy(await plane.symbolsIn(found.map(({ file }) => file.path)), (symbol) => symbol.path);
  return found.flatMap(({ file, lines }) => {
    const enclosing = groupBy(lines, (line) =>
      symbols.get(file.path)?.findLast((symbol) => symbol.startLine <= line && line <= symbol.endLine),
    );
    return [...enclosing].map(
      ([symbol, sites]): Reached => ({
        handle: (symbol ?? file).handle,
        path: file.path,
        key: symbol?.key,
        via: isMember ? "calls" : "uses",
        distance: 1,
        provenance: "inferred",
        target: nodeId(gone),
        isTest: file.role === "test" || symbol?.test === true,
        lines: sites,
      }),
    );
  });
}

function linesNaming(text: string, name: string): number[] {
  const lines = new Lines(text);
  const found = new Set<number>();
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) found.add(lines.lineAt(at));
  return [...found].filter(
    (line) => !COMMENT_LINE.test(lines.slice(line)) && wordsOf(lines.slice(line)).includes(name),
  );
}
