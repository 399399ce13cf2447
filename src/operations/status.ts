import { groupBy } from "../model/collections.js";
import type { Warning } from "../model/pages.js";
import { compareText, folderOf, foldersAbove } from "../model/paths.js";
import type { Stats, Status } from "../model/results.js";
import { hasCompiledWiki } from "../project/wiki-folders.js";
import type { Plane, StoredFile } from "../store/plane.js";
import type { ReadContext, Reader } from "./reader.js";
import { embeddingCount } from "./vectors/meaning.js";
import type { Workspace } from "./workspace.js";

/** What the index holds, and what it had to leave out. */
export function status(workspace: Workspace): Promise<Status> {
  return workspace.read(async (context) => ({
    ...(await describe(workspace, context)),
    backend: workspace.isInMemory ? "memory" : "sqlite",
    ...(await (await import("./review.js")).reviewCounts(workspace, context.plane)),
    ...(hasCompiledWiki(workspace.root, context.config) && {
      wiki: await (await import("./wiki/status.js")).wikiStatus(workspace),
    }),
  }));
}

/** The same for a plane that has no files on this machine, and so nothing to review. */
export function planeStatus(reader: Reader): Promise<Status> {
  return reader.read((context) => describe(reader, context));
}

async function describe(reader: Reader, { plane, config, refresh }: ReadContext): Promise<Status> {
  const files = await plane.filesUnder("");
  const byLanguage = groupBy(
    files.filter((file) => file.category === "module"),
    (file) => file.language ?? "",
  );
  const modes = [...byLanguage]
    .map(([language, group]) => [language, group.some((file) => file.analysed) ? "tree-sitter" : "text"] as const)
    .sort((a, b) => compareText(a[0], b[0]));
  return {
    root: reader.root,
    wiki_name: config.name,
    backend: "sqlite",
    storage_dir: reader.cacheFolder ?? null,
    env: "local",
    overlay: null,
    reachable: true,
    stats: { ...(await statsOf(plane, files)), embeddings: await embeddingCount(reader, plane) },
    sources: files.length,
    stale_sources: refresh.staleCount,
    languages: Object.fromEntries(modes),
    structural: Object.fromEntries(modes.filter(([, mode]) => mode !== "text")),
    skipped_files: await plane.skipped(),
    partial_files: files.flatMap(({ path, problem }) => (problem ? [{ path, reason: problem }] : [])),
    warnings: await warningsOf(plane, files),
    pending_reviews: 0,
    reference_pages: {},
  };
}

async function warningsOf(plane: Plane, files: StoredFile[]): Promise<Warning[]> {
  const ambiguous = (await plane.ambiguousLinks()).map(({ path, target, lines }) => ({
    path,
    line: lines[0] ?? 1,
    message: `"${target}" could be several pages; give more of its path`,
  }));
  return [...files.flatMap((file) => file.warnings ?? []), ...ambiguous].sort(
    (a, b) => compareText(a.path, b.path) || a.line - b.line || compareText(a.message, b.message),
  );
}

export async function statsOf(plane: Plane, files: StoredFile[]): Promise<Stats> {
  const totals = await plane.totals();
  const parents = [...new Set(files.map((file) => folderOf(file.path)))];
  const folders = new Set(["", ...parents, ...parents.flatMap(foldersAbove)]).size;
  const counts = [...groupBy(files, (file) => file.category)].map(
    ([category, group]) => [category, group.length] as const,
  );
  const apiPages = Object.values(totals.apiPages).reduce((sum, count) => sum + count, 0);
  const taggings = files.flatMap((file) => file.tags ?? []).map(([name]) => name);
  const tags = new Set(taggings).size;
  return {
    pages: files.length + folders + totals.symbols + apiPages + tags,
    // Every file and folder but the root is contained in a folder.
    edges: totals.edges + files.length + folders - 1 + apiPages + taggings.length,
    sources: files.length,
    embeddings: 0,
    symbols: totals.symbols,
    total_tokens: files.reduce((sum, file) => sum + file.tokenCount, 0),
    categories: {
      ...Object.fromEntries(counts.sort((a, b) => compareText(a[0], b[0]))),
      ...totals.apiPages,
      ...(tags > 0 && { tag: tags }),
      overview: folders,
      symbol: totals.symbols,
    },
  };
}
