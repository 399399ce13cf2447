import { basename, resolve } from "node:path";
import { type ImportPlan, type PlannedPage, planImport } from "../../author/exchange/plan-import.js";
import { MAX_BUNDLE_BYTES, readBundle, refusal } from "../../author/exchange/read-bundle.js";
import { checkSourcesAreOurs } from "../../author/own-files.js";
import { readCandidates, stageCandidates } from "../../author/wiki/candidates.js";
import { appendLog } from "../../author/wiki/listings.js";
import { type LockedWiki, withWikiLock } from "../../author/wiki/lock.js";
import { publish } from "../../author/wiki/publish.js";
import { withUpkeep } from "../../author/wiki/upkeep.js";
import { openWiki, type Wiki } from "../../author/wiki/wiki.js";
import { parseWikiPage } from "../../formats/wiki-page.js";
import { distinct } from "../../model/collections.js";
import { WikiplaneError } from "../../model/errors.js";
import type { ImportResult } from "../../model/exchange.js";
import { realPathInside, toProjectPath } from "../../project/files.js";
import { projectOf } from "../authoring.js";
import { someText } from "../input.js";
import type { Workspace } from "../workspace.js";

/** An agent may not bury the reviewer. */
const MAX_QUEUE_FOR_AGENTS = 200;

export interface ImportInput {
  /** The bundle's folder, from the root. */
  dir: string;
  dryRun?: boolean;
  /** Writes the pages live, without review. */
  trusted?: boolean;
  /** The folder must be inside the project, and the pages are only ever staged. */
  fromAgent?: boolean;
}

const NEXT_ACTIONS: Record<ImportResult["mode"], string> = {
  staged: "A person reviews them with `wikiplane review`; `wikiplane review --approve-all` takes all that waits.",
  written: "The pages are live. `wikiplane lint` checks them.",
  "dry-run": "Nothing was written. Run it again without the dry run to import them.",
};

/** Reads version 0.1 or 0.2. It never replaces a page, a candidate or a source. */
export async function importOkf(
  workspace: Workspace,
  { dir, dryRun, trusted, fromAgent }: ImportInput,
): Promise<ImportResult> {
  const project = projectOf(workspace);
  const { root } = project;
  const given = someText("folder", dir);
  const folder = fromAgent ? realPathInside(root, toProjectPath(root, given)) : resolve(root, given);
  const bundle = readBundle(folder);
  const mode = dryRun ? "dry-run" : trusted && !fromAgent ? "written" : "staged";
  const planned = (wiki: Wiki): ImportPlan => {
    const plan = planImport(wiki, bundle, basename(folder));
    if (plan.pages.length + plan.skipped.length === 0) {
      const hint = plan.warnings[0] ?? 'A concept is a Markdown file with a "type" in its front matter.';
      throw new WikiplaneError("bad-source", `${given} holds no concepts of the Open Knowledge Format.`, hint);
    }
    if (plan.pages.some(({ newSources }) => Object.keys(newSources).length > 0)) checkSourcesAreOurs(root, wiki.config);
    return plan;
  };
  const { pages, skipped, warnings } = dryRun
    ? planned(openWiki(project))
    : await withWikiLock(project, (wiki) => {
        const plan = planned(wiki);
        if (plan.pages.length === 0) return plan;
        if (mode === "written") writeLive(wiki, plan.pages);
        else stage(wiki, plan.pages, fromAgent === true);
        appendLog(wiki, "import", basename(folder), { [mode === "written" ? "Written" : "Staged"]: plan.pages.length });
        return plan;
      });
  return {
    mode,
    pages: pages.map(({ slug, okfPath, directory }) => ({ slug, okfPath, targetDirectory: directory })),
    skipped,
    sources: distinct(pages.flatMap(({ newSources }) => Object.keys(newSources))).sort(),
    warnings,
    nextAction: pages.length === 0 ? "There is nothing new to import." : NEXT_ACTIONS[mode],
  };
}

function writeLive(wiki: LockedWiki, pages: PlannedPage[]): void {
  const sources = pages.flatMap(({ newSources }) => Object.entries(newSources));
  const files = new Map(sources.map(([id, text]) => [`${wiki.layout.sources}/${id}`, text]));
  withUpkeep(wiki, () => publish(wiki, { pages, files }));
}

function stage(wiki: LockedWiki, pages: PlannedPage[], isFromAgent: boolean): void {
  if (isFromAgent && readCandidates(wiki).length + pages.length > MAX_QUEUE_FOR_AGENTS) {
    const fault = `its ${pages.length} pages would take the review queue past ${MAX_QUEUE_FOR_AGENTS}`;
    throw refusal("limit", fault, "A person can import it with `wikiplane import --okf`.");
  }
  // Each page carries its own sources, so that it can be approved without the others.
  const carried = pages
    .flatMap(({ newSources }) => Object.values(newSources))
    .reduce((sum, text) => sum + text.length, 0);
  if (carried > 2 * MAX_BUNDLE_BYTES)
    throw refusal(
      "limit",
      "too many of its pages cite large sources for each to wait with its own copy",
      "Import it with --trusted.",
    );
  const drafts = pages.map(({ title, slug, directory, entityType, okfPath, text, newSources, cautions }) => {
    const { summary, sources } = parseWikiPage({ directory, slug }, "", text);
    return {
      ...{ title, slug, summary, sources, body: text, okfPath },
      reviewMode: "imported",
      heldReasons: [{ code: "imported-okf", ...(cautions.length > 0 && { detail: cautions.join(" ") }) }],
      targetDirectory: directory === entityType ? undefined : directory,
      targetEntityType: entityType,
      restoredSources: Object.keys(newSources).length > 0 ? newSources : undefined,
    };
  });
  stageCandidates(wiki, drafts);
}
