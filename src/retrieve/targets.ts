// Works out which page an id, a path or a name means.
import { distinct } from "../model/collections.js";
import { WikiplaneError } from "../model/errors.js";
import { fileId, folderId, nodeId, pageIdOf, segmentsOf } from "../model/ids.js";
import { joinPath, nameOf } from "../model/paths.js";
import type { Plane, StoredFile, StoredSymbol } from "../store/plane.js";
import { pagesCalled, sectionCalled } from "./document-targets.js";
import { findByName } from "./symbol-names.js";

const MAX_LISTED = 10;
/** The readings to try for each prefix of an id. */
const READINGS: Record<string, string[]> = {
  file: ["file", "section", "tail"],
  dir: ["dir"],
  sym: ["sym", "name"],
  api: ["file", "page"],
  "": ["file", "dir", "sym", "name", "tail", "page", "section"],
};

export interface LineRange {
  first: number;
  last: number;
}

export type Target =
  | { kind: "file"; file: StoredFile; range?: LineRange; anchor?: string }
  | { kind: "folder"; path: string; files: StoredFile[] }
  | { kind: "symbol"; symbol: StoredSymbol };

/** Everything that the text could mean, at the most exact reading that gives anything. */
export async function findTargets(plane: Plane, written: string, { withoutFolders = false } = {}): Promise<Target[]> {
  const [, kind, rest = ""] = /^(?:(file|dir|sym|api):)?(.*)$/s.exec(written.trim()) ?? [];
  const readings: Record<string, () => Promise<Target[]>> = {
    file: () => filesAt(plane, rest, false),
    dir: async () => (withoutFolders ? [] : folderAt(plane, rest)),
    sym: () => symbolsAt(plane, rest),
    name: () => symbolsCalled(plane, rest),
    page: async () => (await pagesMeantBy(plane, rest)).map((file) => ({ kind: "file", file })),
    section: () => sectionsAt(plane, rest),
    tail: () => filesAt(plane, rest, true),
  };
  for (const reading of READINGS[kind ?? ""] ?? []) {
    const targets = (await readings[reading]?.()) ?? [];
    if (targets.length > 0) return targets;
  }
  return [];
}

/** The one page meant, or an error that says what else it could be. */
export async function requireTarget(plane: Plane, written: string): Promise<Target> {
  const targets = await findTargets(plane, written);
  if (targets[0] && targets.length === 1) return targets[0];
  if (targets.length > 1) {
    const ids = targets.map(targetId);
    const more = ids.length > MAX_LISTED ? `\n  and ${ids.length - MAX_LISTED} more` : "";
    throw new WikiplaneError(
      "ambiguous",
      `"${written}" could be ${ids.length} pages.`,
      `Give one of:\n  ${ids.slice(0, MAX_LISTED).join("\n  ")}${more}`,
    );
  }
  throw new WikiplaneError("not-found", `There is no page "${written}".`, await adviceOnMiss(plane, written));
}

export function targetId(target: Target): string {
  if (target.kind === "folder") return folderId(target.path);
  if (target.kind === "symbol") return nodeId(target.symbol);
  return pageIdOf(target.file) + (target.anchor === undefined ? "" : `#${target.anchor}`);
}

export async function adviceOnMiss(plane: Plane, written: string): Promise<string> {
  const bare = written.replace(/^(?:file|dir|sym|api):/, "");
  const [file] = (await plane.files(cutsOf(bare).map((cut) => cleanPath(bare.slice(0, cut))))).slice(-1);
  if (file?.isSpec) return `The page of ${file.path} lists its operations and schemas.`;
  const path = file?.path ?? cleanPath(bare.replace(/#[A-Z]+ .*|[:#][^/]*$/, ""));
  if (path.startsWith("..") || /^(?:\w+:)?\//.test(written))
    return "Paths count from the project's root and stay inside it.";
  const skipped = (await plane.skipped()).find((each) => each.path === path);
  if (skipped) return `That file is not indexed (${skipped.reason}).`;
  const anchors = ((await plane.sections([path])).get(path) ?? []).map(({ anchor }) => `#${anchor}`);
  if (anchors.length > 0)
    return `Its sections are ${anchors.slice(0, MAX_LISTED).join(", ")}${anchors.length > MAX_LISTED ? ", …" : "."}`;
  const similar = (await plane.filesEndingWith(nameOf(path))).slice(0, 3).map((each) => fileId(each.path));
  return similar.length > 0 ? `Did you mean ${similar.join(" or ")}?` : "Search for it with a query.";
}

function cleanPath(path: string): string {
  return joinPath(path.replaceAll("\\", "/"));
}

async function filesAt(plane: Plane, written: string, byTail: boolean): Promise<Target[]> {
  const find = (path: string): Promise<StoredFile[]> =>
    byTail ? plane.filesEndingWith(cleanPath(path)) : plane.files([path, cleanPath(path)]);
  const whole = await find(written);
  const [, path, first, last] = /^(.+?)(?::L?|#L)(\d+)(?:-L?(\d+)|:\d+)?$/s.exec(written) ?? [];
  if (whole.length > 0 || path === undefined) return whole.map((file) => ({ kind: "file", file }));
  return (await find(path)).map((file) => ({
    kind: "file",
    file,
    range: { first: Number(first), last: Number(last ?? first) },
  }));
}

/** A compiled page often has the name of its source, and a name then means the page. */
async function pagesMeantBy(plane: Plane, name: string): Promise<StoredFile[]> {
  const pages = await pagesCalled(plane, name);
  if (pages.length < 2) return pages;
  const citations = await plane.links(
    pages.map(({ handle }) => handle),
    "out",
    ["cites"],
  );
  const citing = pages.filter(({ path }) => !citations.some(({ farPath }) => farPath === path));
  return citing.length > 0 ? citing : pages;
}

async function folderAt(plane: Plane, written: string): Promise<Target[]> {
  for (const path of distinct([cleanPath(written), cleanPath(written.replace(/^dir\//, ""))])) {
    const files = await plane.filesUnder(path);
    if (files.length > 0 || path === "") return [{ kind: "folder", path, files }];
  }
  return [];
}

/** The longest path comes first, since both a path and a name may hold a "#". */
export function cutsOf(written: string): number[] {
  return [...written.matchAll(/#/g)]
    .map((match) => match.index)
    .slice(0, 8)
    .reverse();
}

async function sectionsAt(plane: Plane, written: string): Promise<Target[]> {
  for (const cut of cutsOf(written)) {
    const name = written.slice(0, cut);
    const exact = await plane.files([name, cleanPath(name)]);
    const files = exact.length > 0 ? exact : await pagesMeantBy(plane, name);
    const sections = await plane.sections(files.map((file) => file.path));
    const targets = files.flatMap((file): Target[] => {
      const section = sectionCalled(sections.get(file.path) ?? [], written.slice(cut + 1));
      return section
        ? [{ kind: "file", file, range: { first: section.startLine, last: section.endLine }, anchor: section.anchor }]
        : [];
    });
    if (targets.length > 0) return targets;
  }
  return [];
}

async function symbolsAt(plane: Plane, written: string): Promise<Target[]> {
  for (const cut of cutsOf(written)) {
    const symbols = await plane.symbolsIn([written.slice(0, cut), cleanPath(written.slice(0, cut))]);
    const key = written.slice(cut + 1);
    const exact = symbols.filter((symbol) => symbol.key === key);
    const ending = `.${segmentsOf(key).join(".")}`;
    const found =
      exact.length > 0
        ? exact
        : symbols.filter((symbol) => `.${segmentsOf(symbol.qualname).join(".")}`.endsWith(ending));
    if (found.length > 0) return found.map((symbol) => ({ kind: "symbol", symbol }));
  }
  return [];
}

/** A full qualname wins over the same word as the end of others. Another letter case is never taken for a match. */
async function symbolsCalled(plane: Plane, name: string): Promise<Target[]> {
  const found = (await findByName(plane, name)).filter(
    ({ fit, symbol }) => fit !== "other-case" && symbol.kind !== "impl",
  );
  return found.filter(({ fit }) => fit === found[0]?.fit).map(({ symbol }) => ({ kind: "symbol", symbol }));
}
