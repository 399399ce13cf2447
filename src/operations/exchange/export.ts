import { lstatSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { buildBundle } from "../../author/exchange/build-bundle.js";
import { readContents } from "../../author/exchange/contents.js";
import { jsonExportOf, renderLlmsFullText, renderLlmsText } from "../../author/exchange/single-files.js";
import { writeExport } from "../../author/exchange/write-export.js";
import { inTurn } from "../../author/own-files.js";
import { openWiki, type Wiki } from "../../author/wiki/wiki.js";
import { WikiplaneError } from "../../model/errors.js";
import type { ExportInput, ExportResult, JsonExport } from "../../model/exchange.js";
import { joinPath } from "../../model/paths.js";
import { BUNDLE_MARK, DEFAULT_BUNDLE_FOLDER, EXPORTS_FOLDER, markOfFile } from "../../project/export-marks.js";
import { isInside, realPathOf } from "../../project/files.js";
import { git, workTreeOf } from "../../project/git.js";
import { STATE_FOLDERS } from "../../project/layout.js";
import { projectOf } from "../authoring.js";
import { oneOf, someText } from "../input.js";
import type { Workspace } from "../workspace.js";

const FILE_NAMES = { "llms-txt": "llms.txt", "llms-full-txt": "llms-full.txt", json: "wiki.json" };
const TARGETS = ["graph", "okf", "llms-txt", "llms-full-txt", "json"] as const;
const PROJECT_ID = /^[A-Za-z0-9][\w.-]{0,127}$/;

interface Rendered {
  files: Map<string, string>;
  pageCount: number;
  warnings: string[];
}

export async function exportPages(workspace: Workspace, input: ExportInput = {}): Promise<ExportResult> {
  const target = oneOf("target", input.target, TARGETS) ?? "graph";
  const wiki = openWiki(projectOf(workspace));
  const isBundle = target === "graph" || target === "okf";
  const usual = target === "graph" ? DEFAULT_BUNDLE_FOLDER : isBundle ? `${EXPORTS_FOLDER}/okf` : EXPORTS_FOLDER;
  const out = resolve(wiki.root, input.out === undefined ? usual : someText("folder", input.out).replaceAll("\\", "/"));
  const namesFile = !isBundle && /\.(?:txt|json)$/i.test(out);
  const outDir = realPathOf(namesFile ? dirname(out) : out);
  // The default is the project's choice too, if it has made a link of it.
  const folder = checkedFolder(wiki, outDir, isBundle, input.isConfined || input.out === undefined);
  const name = isBundle ? undefined : namesFile ? basename(out) : FILE_NAMES[target];

  const { files, pageCount, warnings } = await workspace.read(async ({ plane }): Promise<Rendered> => {
    if (isBundle) return buildBundle(wiki, plane, { scope: target === "graph" ? "whole" : "wiki", folder });
    const contents = await readContents(wiki, plane, target === "json" ? "wiki" : "whole");
    const pages = contents.pages.filter(({ path }) => !path.startsWith(`${wiki.layout.sources}/`));
    const text =
      target === "json"
        ? `${JSON.stringify(jsonExportOf(contents, checkedProjectId(input.projectId)), null, 2)}\n`
        : (target === "llms-txt" ? renderLlmsText : renderLlmsFullText)(wiki.config.name, pages);
    return { files: new Map([[name ?? "", text]]), pageCount: pages.length, warnings: contents.warnings };
  });
  const mark = name === undefined ? BUNDLE_MARK : markOfFile(name);
  const changes = await inTurn(wiki.root, () => writeExport(outDir, folder ?? outDir, mark, files));
  if (pageCount === 0 && (target === "okf" || target === "json"))
    warnings.push(
      `There are no pages in ${wiki.layout.wiki}/. \`wikiplane export\` with no target writes the whole graph.`,
    );
  if (folder !== undefined)
    warnings.push(...(await ignoredMarkWarning(wiki, joinPath(folder, mark), joinPath(folder, name ?? "index.md"))));
  const writtenPaths = [...files.keys()].map((path) => join(outDir, path));
  return { outDir, writtenPaths, pageCount, ...changes, warnings: [...warnings, ...changes.warnings] };
}

/** The wiki's pages and their sources as a bundle. */
export async function exportOkf(
  workspace: Workspace,
  input: Pick<ExportInput, "out" | "isConfined"> = {},
): Promise<Pick<ExportResult, "outDir" | "writtenPaths" | "warnings">> {
  const { outDir, writtenPaths, warnings } = await exportPages(workspace, { ...input, target: "okf" });
  return { outDir, writtenPaths, warnings };
}

/** The wiki's pages as data. It writes nothing. */
export async function exportJson(
  workspace: Workspace,
  input: Pick<ExportInput, "projectId"> = {},
): Promise<JsonExport> {
  const projectId = checkedProjectId(input.projectId);
  const wiki = openWiki(projectOf(workspace));
  const contents = await workspace.read(({ plane }) => readContents(wiki, plane, "wiki"));
  for (const warning of contents.warnings) workspace.notify(warning);
  return jsonExportOf(contents, projectId);
}

function checkedProjectId(id: string | undefined): string | undefined {
  if (id === undefined || PROJECT_ID.test(id)) return id;
  throw new WikiplaneError("usage", "The project id must be letters, digits, dots, hyphens and underscores.");
}

/** The folder from the root, or undefined if it is outside the project. */
function checkedFolder(
  { root, layout }: Wiki,
  outDir: string,
  isBundle: boolean,
  isConfined: boolean,
): string | undefined {
  const refuse = (fault: string, code: "conflict" | "outside-root" = "conflict"): never => {
    throw new WikiplaneError(code, `Nothing can be exported to ${outDir}: ${fault}.`, "Choose another folder.");
  };
  const folder = isInside(root, outDir) ? relative(root, outDir).replaceAll(sep, "/") : undefined;
  if (folder === undefined && isConfined) refuse("it is outside the project", "outside-root");
  if (isBundle && isInside(outDir, root)) refuse("a bundle needs a folder of its own");
  if (/(?:^|[\\/])\.git(?:[\\/]|$)/i.test(folder ?? outDir)) refuse("it belongs to git");
  if (lstatSync(outDir, { throwIfNoEntry: false })?.isDirectory() === false) refuse("it is not a folder");
  const ours = [layout.wiki, layout.sources, ...STATE_FOLDERS].find((own) => {
    const [one, other] = [`${folder}/`.toLowerCase(), `${own}/`.toLowerCase()];
    return folder !== undefined && (one.startsWith(other) || (isBundle && other.startsWith(one)));
  });
  return ours === undefined ? folder : refuse(`${ours}/ holds the wiki's own files`);
}

/** The index knows an export by its mark, which it cannot see if git ignores only that. */
async function ignoredMarkWarning({ root }: Wiki, mark: string, file: string): Promise<string[]> {
  if (workTreeOf(root) === undefined) return [];
  const ignored = (await git(root, ["check-ignore", "--", mark, file])).output.toString().trim().split("\n");
  return ignored.length === 1 && ignored[0]?.includes(BUNDLE_MARK)
    ? [`git ignores ${mark}, so the export will be indexed as content. Add "!*${BUNDLE_MARK}" to .gitignore.`]
    : [];
}
