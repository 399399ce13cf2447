import { isSameFamily } from "../model/families.js";
import { CALL_RELATIONS } from "../model/graph.js";
import { segmentsOf } from "../model/ids.js";
import { compareText } from "../model/paths.js";
import type { BlastResult, SymbolHit } from "../model/results.js";
import { isTestPath } from "../model/roles.js";
import type { Plane, StoredFile, StoredSymbol } from "../store/plane.js";
import { plural } from "../text/lines.js";
import { exactNameTerm, termsOfWord } from "../text/terms.js";
import { describeDependents, lineReader, type WalkOptions, walkDependents } from "./dependents.js";
import { lookUpSymbols } from "./lookup.js";
import { analysisNotes } from "./outline.js";
import { moduleHit, symbolHit } from "./stubs.js";
import { adviceOnMiss, findTargets } from "./targets.js";
import { subjectsOf, touchedBy, usersOfApiPage } from "./touched.js";

const MAX_CANDIDATES = 20;
const MAX_UNRESOLVED_SITES = 5;
const MAX_NAMED_FILES = 3;

/** What depends on one symbol, or on anything in one file. A name is never answered for a near match. */
export async function blastRadius(
  plane: Plane,
  written: string,
  options: WalkOptions,
  limit: number,
  notesFolder: string,
): Promise<BlastResult> {
  const targets = (await findTargets(plane, written, { withoutFolders: true })).filter(
    (target) => target.kind !== "folder",
  );
  const [target] = targets;
  if (!target) return notFound(plane, written);
  if (targets.length > 1) {
    const hits = targets.map((each) => (each.kind === "file" ? moduleHit(each.file) : symbolHit(each.symbol)));
    return without(
      "ambiguous",
      hits.slice(0, MAX_CANDIDATES),
      `"${written}" could be ${hits.length} symbols. Ask again with one of their ids.`,
    );
  }
  if (target.kind === "file") return fileBlast(plane, target.file, options, limit, notesFolder);

  const { symbol } = target;
  // A type is changed through its members, when `contains` is asked for.
  const inside = options.relations.includes("contains") ? await plane.symbolsIn([symbol.path]) : [];
  const roots = [
    symbol,
    ...inside.filter(
      (other) => other.startLine >= symbol.startLine && other.endLine <= symbol.endLine && other.depth > symbol.depth,
    ),
  ];
  const subjects = subjectsOf(roots);
  const walked = await walkDependents(plane, [...subjects.keys()], options);
  const dependents = await describeDependents(plane, walked, limit);
  const touched = await touchedBy(plane, subjects, walked.reached, options, notesFolder);
  const unresolved = await unresolvedCallsOf(plane, symbol, options.includeTests);
  const notes = [
    ...dependents.notes,
    ...(walked.reached.length === 0 ? unwalkedCalls(options) : []),
    ...(await unwalkedUses(plane, symbol, options)),
    ...(await blindSpots(plane, symbol)),
  ];
  return { status: "found", root: symbolHit(symbol), candidates: [], ...dependents, ...touched, unresolved, notes };
}

async function fileBlast(
  plane: Plane,
  file: StoredFile,
  options: WalkOptions,
  limit: number,
  notesFolder: string,
): Promise<BlastResult> {
  if (file.category === "module" && !file.analysed) return without("not-analysed", [], ...analysisNotes(file));
  // A change to a schema reaches the operations that use it, and through them their handlers.
  const users = file.api && (await usersOfApiPage(plane, file));
  const pages = users?.pages ?? [file, ...(file.isSpec ? await plane.apiPages(file.path) : [])];
  const subjects = subjectsOf([...(users ? [file] : pages), ...(await plane.symbolsIn([file.path]))]);
  const roots = [...subjects.keys(), ...pages.map((page) => page.handle)];
  const relations = [...options.relations, "references", ...(file.analysed ? [] : ["handles"])];
  const walked = await walkDependents(plane, roots, { ...options, relations });
  const dependents = await describeDependents(plane, walked, limit, pages);
  const touched = await touchedBy(plane, subjects, file.analysed ? walked.reached : [], options, notesFolder);
  return {
    ...without("found", []),
    root: moduleHit(file),
    ...dependents,
    ...touched,
    ...(users && { endpoints: users.endpoints }),
    notes: [...dependents.notes, ...(file.category === "module" ? analysisNotes(file) : [])],
  };
}

function without(status: BlastResult["status"], candidates: SymbolHit[], ...notes: string[]): BlastResult {
  const unresolved = { count: 0, sites: [] };
  return {
    status,
    root: null,
    candidates,
    impacted: [],
    total: 0,
    files: [],
    test_files: [],
    truncated: false,
    unresolved,
    notes,
    docs: [],
    endpoints: [],
    page_notes: [],
  };
}

async function notFound(plane: Plane, written: string): Promise<BlastResult> {
  // The last part of a path is its suffix, which is nobody's name.
  if (/^file:|^[^#]*\/[^#]*$/.test(written))
    return without("not-found", [], `No symbol or file is named "${written}". ${await adviceOnMiss(plane, written)}`);
  const name = segmentsOf(written.replace(/^sym:/, "")).at(-1) ?? written;
  const unparsed = (await plane.filesWithTerms([exactNameTerm(name)], "unanalysed")).filter((file) => !file.analysed);
  if (unparsed.length > 0) {
    return without(
      "not-analysed",
      [],
      `"${name}" seems to be defined in a file without symbols, so its callers are unknown.`,
      ...unparsed.slice(0, MAX_NAMED_FILES).flatMap(analysisNotes),
    );
  }
  const { hits } = await lookUpSymbols(plane, name, {}, 5);
  return without("not-found", hits, `No symbol is named "${written}".${hits.length > 0 ? " These come closest." : ""}`);
}

async function unresolvedCallsOf(
  plane: Plane,
  symbol: StoredSymbol,
  includeTests: boolean,
): Promise<BlastResult["unresolved"]> {
  const files = (symbol.local ? [] : await plane.unresolvedCalls(symbol.name))
    .filter(({ language }) => isSameFamily(language, symbol.language))
    .map((file) => ({ ...file, isTest: isTestPath(file.path) }))
    .filter(({ isTest }) => includeTests || !isTest)
    .sort((a, b) => Number(a.isTest) - Number(b.isTest) || compareText(a.path, b.path));
  const shown = files.slice(0, MAX_UNRESOLVED_SITES);
  const quote = await lineReader(
    plane,
    shown.map((file) => file.path),
  );
  return {
    count: files.reduce((total, file) => total + file.lines.length, 0),
    sites: shown.map(({ path, lines }) => quote(path, lines[0] ?? 1)),
  };
}

function unwalkedCalls({ relations }: WalkOptions): string[] {
  const left = CALL_RELATIONS.filter((rel) => !relations.includes(rel));
  return left.length > 0 ? [`These relations were not followed: ${left.join(", ")}.`] : [];
}

async function unwalkedUses(plane: Plane, symbol: StoredSymbol, { relations }: WalkOptions): Promise<string[]> {
  const uses = relations.includes("uses") ? [] : await plane.links([symbol.handle], "in", ["uses"]);
  return uses.length > 0
    ? [
        `It is also used, without being called, in ${plural(uses.length, "place")}: add the relation "uses" to follow those.`,
      ]
    : [];
}

/** Source files that hold the name, but whose references are not all known. */
async function blindSpots(plane: Plane, symbol: StoredSymbol): Promise<string[]> {
  const mentioning = symbol.local ? [] : await plane.filesWithTerms(termsOfWord(symbol.name).slice(-1), "unanalysed");
  const files = mentioning.filter((file) => !file.problem || isSameFamily(file.language, symbol.language));
  const listed = files
    .slice(0, MAX_NAMED_FILES)
    .map((file) => file.path)
    .join(", ");
  const more = files.length > MAX_NAMED_FILES ? ", …" : "";
  return files.length > 0
    ? [`The name also occurs in ${plural(files.length, "source file")} not or only partly analysed: ${listed}${more}`]
    : [];
}
