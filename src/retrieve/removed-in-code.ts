// Finds code that still names a symbol that is gone. No edge can lead to it any more, so this goes by its name.
import { distinct, groupBy } from "../model/collections.js";
import { isSameFamily } from "../model/families.js";
import type { CodeSymbol } from "../model/graph.js";
import { nodeId, segmentsOf } from "../model/ids.js";
import { folderOf, stemOf } from "../model/paths.js";
import type { Plane } from "../store/plane.js";
import { Lines } from "../text/lines.js";
import { isWordUnit, termsOfWord } from "../text/terms.js";
import type { Reached } from "./dependents.js";

const MAX_NAMES = 5;
const COMMENT_LINE = /^\s*(?:\/\/|\/?\*|# )/;
const AFTER_ITS_OWNER = /(?:\.|->|::\$?)$/;
const ALIAS = /^ as ([\w$]+)/;
/** Elsewhere `as` is a cast, or names what was caught. */
const IN_IMPORT = /\b(?:import|use) [^\n{(]{0,300}(?:[{(][^})]{0,1000})?$/;
const REACH = 1000;

export async function usesOfRemoved(plane: Plane, gone: CodeSymbol, language: string | undefined): Promise<Reached[]> {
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

  // A method is only reached through a value, so its uses are the calls that no longer resolve. Any other name is looked
  // for in the text: a member's where its owner is named too, and a top-level one near where it came from.
  const owner = segmentsOf(gone.qualname).at(-2);
  const isMethod = owner !== undefined && (gone.kind === "method" || gone.kind === "function");
  const origin = owner ? [owner] : [stemOf(gone.path), ...folderOf(gone.path).split("/").slice(-1)].filter(Boolean);
  const terms = [name, owner ?? []].flat().flatMap((word) => termsOfWord(word).slice(-1));
  const naming = isMethod ? [] : await plane.filesWithTerms(distinct(terms));
  const callers = [...unresolved.keys()].filter((path) => !naming.some((file) => file.path === path));
  const holders = [...naming, ...(await plane.files(callers))];
  const files = holders.filter((file) => file.analysed && isSameFamily(file.language, language));
  const texts = await plane.texts(files.map((file) => file.path));
  const linesIn = (path: string): number[] => {
    const text = texts.get(path) ?? "";
    const calls = unresolved.get(path) ?? [];
    if (isMethod || (owner && accountedFor.has(path))) return calls;
    const isNear = origin.some((word) => text.includes(word));
    if (owner) return distinct([...calls, ...(isNear ? linesNaming(text, name, AFTER_ITS_OWNER) : [])]);
    const mayUse = isNear || calls.length > 0 || folderOf(path) === folderOf(gone.path);
    return mayUse && !accountedFor.has(path) ? linesNamingOrAlias(text, name) : [];
  };
  const found = files
    .map((file) => ({ file, lines: linesIn(file.path).sort((a, b) => a - b) }))
    .filter(({ lines }) => lines.length > 0);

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
        via: isMethod ? "calls" : "uses",
        distance: 1,
        provenance: "inferred",
        target: nodeId(gone),
        isTest: file.role === "test" || symbol?.test === true,
        lines: sites,
      }),
    );
  });
}

/** After `import { name as other }`, the file uses the other name. */
function linesNamingOrAlias(text: string, name: string): number[] {
  const aliases = offsetsOf(text, name).flatMap((at) => {
    const alias = ALIAS.exec(text.slice(at + name.length, at + REACH))?.[1];
    return alias && IN_IMPORT.test(text.slice(Math.max(0, at - REACH), at)) ? alias : [];
  });
  const names = distinct([name, ...aliases]).slice(0, MAX_NAMES);
  return distinct(names.flatMap((each) => linesNaming(text, each)));
}

function linesNaming(text: string, name: string, before?: RegExp): number[] {
  const lines = new Lines(text);
  const offsets = offsetsOf(text, name).filter((at) => before?.test(text.slice(Math.max(0, at - 3), at)) ?? true);
  return distinct(offsets.map((at) => lines.lineAt(at))).filter((line) => !COMMENT_LINE.test(lines.slice(line)));
}

/** Where the name stands as a whole word. */
function offsetsOf(text: string, name: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1))
    if (!isWordUnit(text.charCodeAt(at - 1)) && !isWordUnit(text.charCodeAt(at + name.length))) offsets.push(at);
  return offsets;
}
