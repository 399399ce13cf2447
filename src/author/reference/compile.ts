// `compile <source>`: specs and Markdown into reference pages, with no model.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { readMarkdown } from "../../extract/markdown/index.js";
import { isSpec, mayBeSpec } from "../../extract/openapi/detect.js";
import { readSpec } from "../../extract/openapi/read-spec.js";
import { cached } from "../../model/collections.js";
import { WikiplaneError } from "../../model/errors.js";
import type { CompileResult } from "../../model/notes.js";
import { stemOf } from "../../model/paths.js";
import { removeProjectFile } from "../../project/files.js";
import { wikiFolders } from "../../project/wiki-folders.js";
import { checkIsOurs, inTurn } from "../own-files.js";
import type { Project } from "../review/kind.js";
import { listQueue } from "../review/queue.js";
import { markdownDrafts } from "./markdown-pages.js";
import { assignIds, type SourcedDraft } from "./page-ids.js";
import { Shelf } from "./shelf.js";
import { isMarkdown, Source } from "./source-files.js";
import { specDrafts } from "./spec-pages.js";
import { humanPartOf, shelve } from "./write-page.js";

const EDITED = "it was edited by hand, and its source has changed; --force rewrites it";

interface Reading {
  label: string;
  drafts: SourcedDraft[];
  warnings: string[];
  /** Whether a page that it does not give is really gone from it. */
  isWhole: boolean;
}

export async function compileSource(
  project: Project,
  written: string,
  options: { prune?: boolean; force?: boolean },
): Promise<CompileResult> {
  const { root, config } = project;
  const source = new Source(project, written);
  const shelf = new Shelf(root, wikiFolders(root, config).reference);
  checkIsOurs(root, shelf.folder, config);
  const readings = source.files().flatMap((file) => readSourceFile(source, file, shelf.folder) ?? []);
  const drafts = readings.flatMap((reading) => reading.drafts);
  const warnings = readings.flatMap((reading) => reading.warnings);
  if (drafts.length === 0 && !source.isFolder && !readings[0]?.isWhole) {
    throw new WikiplaneError(
      "bad-source",
      warnings.join("\n") || `${source.label} is neither an OpenAPI document nor Markdown.`,
      "Nothing was compiled.",
    );
  }
  if (drafts.length === 0) warnings.push(`${source.label} holds no operation, schema or Markdown text.`);

  return inTurn(root, () => {
    const files = readings.filter((reading) => reading.drafts.length > 0).map(({ label }) => label);
    const result: CompileResult = {
      folder: shelf.folder,
      files,
      created: [],
      updated: [],
      unchanged: [],
      removed: [],
      stale: [],
      kept: [],
      warnings,
    };
    const existing = new Map(
      shelf.all((message) => warnings.push(message)).map((shelved) => [shelved.page.id, shelved]),
    );
    const gone = new Map<string, boolean>();
    const isGone = (label: string): boolean => cached(gone, label, () => !existsSync(resolve(root, label)));
    const pages = [...existing.values()].map(({ page }) => page);
    for (const draft of assignIds(drafts, pages, shelf.fileNames().map(stemOf), isGone)) {
      const outcome = shelve(shelf, draft, existing.get(draft.id), options.force ?? false);
      if (outcome === "kept") result.kept.push({ id: draft.id, reason: EDITED });
      else result[outcome].push(draft.id);
      existing.delete(draft.id);
    }

    const isWhole = new Map(readings.map((reading) => [reading.label, reading.isWhole]));
    const awaited = new Set(listQueue(project).flatMap((item) => (item.status === "pending" ? item.target : [])));
    for (const [id, shelved] of existing) {
      const from = shelved.page.source;
      if (from === undefined || !shelved.page.digests || !source.holds(from)) continue;
      if (!isWhole.has(from) && !isGone(from)) continue;
      const doubt = isWhole.get(from) === false ? "the source has faults that may hide it" : undefined;
      const reason =
        doubt ?? humanPartOf(shelved) ?? (awaited.has(id) ? "a proposal for it waits for review" : undefined);
      if (reason) result.kept.push({ id, reason: `it is no longer compiled, but ${reason}` });
      else if (options.prune) {
        removeProjectFile(root, shelved.path);
        result.removed.push(id);
      } else result.stale.push(id);
    }
    return result;
  });
}

/** Undefined for a file that is neither Markdown nor a spec. */
function readSourceFile(source: Source, file: string, folder: string): Reading | undefined {
  const label = source.labelOf(file);
  if (!isMarkdown(file) && !mayBeSpec(file)) return undefined;
  const content = source.read(file);
  const { text } = content;
  if (text === undefined)
    return { label, drafts: [], warnings: [`${label} is skipped: ${content.reason}.`], isWhole: false };
  if (isMarkdown(file)) {
    const document = readMarkdown(file, text);
    const { problem } = document.frontMatter;
    const warnings = problem ? [`${label}:${problem.line}: broken front matter: ${problem.message}.`] : [];
    return {
      label,
      drafts: markdownDrafts(document, text, label, source.isInProject, folder),
      warnings,
      isWhole: true,
    };
  }
  // A file that was asked for by name is tried even without a version key.
  const isDeclared = isSpec(file, text);
  if (source.isFolder && !isDeclared) return undefined;
  const spec = readSpec(file, text, (other) => source.read(other).text);
  if (!isDeclared && spec.pages.length + spec.problems.length === 0) return undefined;
  return {
    label,
    drafts: specDrafts(spec, label, source.isInProject && isDeclared),
    warnings: spec.problems.map((problem) => `${source.labelOf(problem.file)}:${problem.line}: ${problem.cause}.`),
    isWhole: spec.problems.length === 0,
  };
}
