// Compiles pages about the project's own files. Their baselines are all the state that they need.
import { readOrigin } from "../../formats/page-origin.js";
import { CitedFiles } from "../wiki/cited-files.js";
import { baselineOf, readPages } from "../wiki/wiki.js";
import { type CodeFile, codeTopics, isUnder } from "./code-topics.js";
import type { Compilation } from "./commit.js";
import { draftPages } from "./draft.js";
import { recordedHistory } from "./history.js";
import type { Run } from "./run.js";
import { settle } from "./settle.js";

const directory = "code";

/** Only pages about what lies under `paths` are touched. */
export async function compileCode(run: Run, files: CodeFile[], paths: string[]): Promise<Compilation> {
  const { wiki } = run;
  const pages = readPages(wiki, [directory]);
  // A person may retitle a page, so its subject is the title that the compile gave it.
  const subjects = pages.map((page) => {
    const title = readOrigin(baselineOf(wiki, page)?.origin)?.fields.title;
    return { page, subject: typeof title === "string" ? title : undefined };
  });
  const slugs = new Map(subjects.map(({ page, subject }) => [subject ?? page.title ?? page.id, page.slug]));
  const topics = codeTopics(files, paths, slugs, run.partTokens);
  const materials = new Map(files.map(({ material }) => [material.id, material]));
  const cited = new CitedFiles(
    wiki,
    files.map(({ material }) => [material.path, material.text] as const),
  );
  const shelf = { directory, materials, cited };
  const outcomes = settle(run, shelf, await draftPages(run, shelf, topics, recordedHistory), pages);

  const yielded = new Set(topics.map(({ title }) => title));
  // A test that was once named on its own is still there, though its folder does not give it.
  const isGone = (subject: string | undefined): boolean =>
    subject !== undefined &&
    !yielded.has(subject) &&
    paths.some((path) => isUnder(subject, path)) &&
    (subject.endsWith("/") || !cited.textOf(directory, subject));
  const orphans = subjects.filter(({ page, subject }) => isGone(subject) && !page.isOrphaned).map(({ page }) => page);
  const filesThat = (kinds: string[]): string[] =>
    outcomes.flatMap(({ kind, topic }) => (kinds.includes(kind) && materials.has(topic.title) ? topic.title : []));
  const [compiled, pending] = [filesThat(["written", "held"]), filesThat(["failed"])];
  const deleted = subjects.flatMap(({ page, subject = "" }) =>
    orphans.includes(page) && !subject.endsWith("/") ? subject : [],
  );
  return {
    shelf,
    outcomes,
    orphans,
    isDropped: ({ title }) => isGone(title),
    sources: { compiled, pending, deleted, skipped: files.length - compiled.length - pending.length },
    failures: new Map(),
  };
}
