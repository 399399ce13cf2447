import { fileTypeOf } from "../extract/file-types.js";
import type { Job } from "../indexer/jobs.js";
import { selectFiles } from "../indexer/select.js";
import { distinct } from "../model/collections.js";
import type { CodeSymbol } from "../model/graph.js";
import { nodeId } from "../model/ids.js";
import { compareText } from "../model/paths.js";
import type { ChangedSymbol, ImpactResult } from "../model/results.js";
import { changedFiles, type FileChange, readBlobs, type Version } from "../project/git-changes.js";
import { notesFolder } from "../project/wiki-folders.js";
import { describeDependents, type Reached, walkDependents } from "../retrieve/dependents.js";
import { analysisNotes } from "../retrieve/outline.js";
import { usesOfRemoved } from "../retrieve/removed-in-code.js";
import { namingsOfRemoved } from "../retrieve/removed-in-docs.js";
import { diffSymbols, type FileVersion, type SymbolChange } from "../retrieve/symbol-diff.js";
import { subjectsOf, touchedBy } from "../retrieve/touched.js";
import { unpack, unpackSymbols } from "../store/packed.js";
import { plural } from "../text/lines.js";
import { someText } from "./input.js";
import type { ReadContext } from "./reader.js";
import { ALL_USES, checkWalk, type WalkInput } from "./symbols.js";
import type { Workspace } from "./workspace.js";

const MAX_NOTES = 5;

export interface ImpactInput extends WalkInput {
  /** A commit or range as `git diff` takes it. By default, the working tree against HEAD. */
  range?: string;
  staged?: boolean;
}

/** From a diff to the symbols that it changes, what depends on those now, and the tests to run. */
export async function impact(workspace: Workspace, input: ImpactInput = {}): Promise<ImpactResult> {
  const range = input.range === undefined ? undefined : someText("range", input.range);
  const { options, limit } = checkWalk(input, [...ALL_USES, "references"], 3);
  const fileChanges = await changedFiles(workspace.root, range, input.staged ?? false);
  return workspace.read(async (context) => {
    const { plane } = context;
    const paths = distinct(
      fileChanges.flatMap(({ before, after }) => [before?.path ?? [], after?.path ?? []].flat()),
    ).sort(compareText);
    const { changes, changedAtTopLevel } = diffSymbols(await readVersions(workspace, context, fileChanges));
    const files = await plane.files(paths);
    const present = new Map((await plane.symbolsIn(paths)).map((symbol) => [nodeId(symbol), symbol]));

    const orphans: Reached[] = [];
    for (const { before } of changes) {
      if (before && !present.has(nodeId(before)))
        orphans.push(...(await usesOfRemoved(plane, before, fileTypeOf(before.path).language)));
    }
    // Imports and top-level code bear on the whole file, and so on all that import it.
    const wholly = files.filter((file) => changedAtTopLevel.includes(file.path) || !file.analysed);
    const changedNodes = changes.flatMap(({ after }) => (after && present.get(nodeId(after))) ?? []);
    const walked = await walkDependents(
      plane,
      [...changedNodes, ...wholly].map((node) => node.handle),
      options,
      orphans,
    );
    const dependents = await describeDependents(plane, walked, limit, wholly);
    const gonePaths = paths.filter((path) => !files.some((file) => file.path === path));
    const gone = await namingsOfRemoved(plane, changes, gonePaths);
    // What links to a compiled page is the wiki's index, its log and other pages, and none needs checking.
    const isCompiledPage = (path: string): boolean =>
      ["code", "concepts"].some((directory) => path.startsWith(`${context.config.wikiDir}/${directory}/`));
    const subjects = subjectsOf([...changedNodes, ...wholly.filter((file) => !isCompiledPage(file.path))]);
    const touched = await touchedBy(plane, subjects, walked.reached, options, notesFolder(context.config), gone);

    const hasCodePages = (await plane.filesUnder(`${context.config.wikiDir}/code`)).length > 0;
    const stalePages = hasCodePages ? (await import("./wiki/stale-pages.js")).pagesStaleBy(workspace, paths) : [];

    const changedTests = [
      ...files.filter((file) => file.role === "test" && file.category === "module"),
      ...changes.flatMap(({ after }) => (after?.test ? after : [])),
    ];
    const gaps = [
      ...files.filter((file) => file.category === "module").flatMap(analysisNotes),
      ...files
        .filter((file) => file.isSpec)
        .map(({ path }) => `The operations of ${path} are not compared: ask for the blast radius of each changed one.`),
    ];
    return {
      compared: input.staged
        ? `staged changes against ${range ?? "HEAD"}`
        : range?.includes("..")
          ? range
          : `the working tree against ${range ?? "HEAD"}`,
      changed_files: paths,
      changed: changes.map(toChangedSymbol),
      ...dependents,
      ...touched,
      ...(stalePages.length > 0 && { stale_pages: stalePages }),
      test_files: distinct([
        ...dependents.test_files,
        ...(options.includeTests ? changedTests.map((node) => node.path) : []),
      ]).sort(compareText),
      notes: [
        ...dependents.notes,
        ...gaps.slice(0, MAX_NOTES),
        ...(gaps.length > MAX_NOTES ? [`The same holds for ${plural(gaps.length - MAX_NOTES, "more file")}.`] : []),
      ],
    };
  });
}

/** Both sides of each changed source file: from the index where that is the disk's, else extracted from git's blob. */
async function readVersions(
  workspace: Workspace,
  { plane, config }: ReadContext,
  changes: FileChange[],
): Promise<Parameters<typeof diffSymbols>[0]> {
  const versions = changes.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const wanted = new Set(
    selectFiles(
      versions.map((version) => version.path),
      config,
    ).files.filter((path) => fileTypeOf(path).category === "module"),
  );
  const sources = versions.filter((version) => wanted.has(version.path));
  const read = new Map<Version, FileVersion>();

  const onDisk = sources.filter((version) => version.blob === undefined);
  const texts = await plane.texts(onDisk.map((version) => version.path));
  for (const version of onDisk) {
    const text = texts.get(version.path);
    if (text !== undefined)
      read.set(version, { path: version.path, text, symbols: await plane.symbolsIn([version.path]) });
  }

  const blobs = await readBlobs(
    workspace.root,
    sources.flatMap((version) => version.blob ?? []),
    config.maxFileKb * 1024,
  );
  const jobs = sources.flatMap((version): (Job & { version: Version })[] => {
    const bytes = blobs.get(version.blob ?? "");
    return bytes
      ? [{ path: version.path, size: bytes.length, modifiedMs: 0, bytes: new Uint8Array(bytes), version }]
      : [];
  });
  await (await workspace.refresher.workers()).run(workspace.root, config, jobs, ({ version, path }, outcome) => {
    if (outcome.kind === "extracted")
      read.set(version, { path, text: unpack(outcome.file.text), symbols: unpackSymbols(path, outcome.symbols) });
  });
  return changes.map(({ before, after }) => ({ before: before && read.get(before), after: after && read.get(after) }));
}

function toChangedSymbol({ change, before, after }: SymbolChange): ChangedSymbol {
  const symbol = (after ?? before) as CodeSymbol;
  const previous = change === "renamed" && before ? { previous_id: nodeId(before) } : {};
  return {
    symbol_id: nodeId(symbol),
    rel_path: symbol.path,
    qualname: symbol.qualname,
    kind: symbol.kind,
    change,
    ...previous,
  };
}
