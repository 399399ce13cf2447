// A bundle's index, log and folder pages. They follow from its documents alone, so a bundle that is imported and
// exported again gets the same ones, and none can name a page that was withheld.
import { addTo, groupBy } from "../../model/collections.js";
import { compareText, folderOf, foldersAbove, joinPath, nameOf } from "../../model/paths.js";
import { firstSentence, oneLine, plural } from "../../text/lines.js";
import { textOf } from "../fields.js";
import { asInline } from "../inert-text.js";
import { linkText } from "../rewrite-links.js";
import { changedAt, type Fields, frontMatterOf, type OkfDocument, PRODUCER, recordIn } from "./document.js";

/** How one file of the bundle addresses another. */
export type Addressing = (from: string, to: string, anchor?: string) => string;

/** The name under which GitHub shows a page below its folder's files. */
export const FOLDER_PAGE = "README.md";
const FOLDER_TYPE = "Folder";
const TITLE = "Knowledge bundle";
/** GitHub does not render a page of many thousand rows. */
const MAX_INDEX_ROWS = 1000;
const PREVIEW_ROWS = 40;
const DESCRIPTION_LENGTH = 160;

/** With `hasFolderPages`, a large bundle's index leaves the listing of its subfolders to those. */
export function renderIndex(documents: OkfDocument[], address: Addressing, hasFolderPages: boolean): string {
  const isShort = hasFolderPages && documents.length > MAX_INDEX_ROWS;
  const folders = folderPagesByPath(documents);
  const listed = documents.filter(({ path, fields }) =>
    isFolderPage(fields) ? isShort && path.split("/").length === 3 : !isShort || path.split("/").length <= 2,
  );
  const groups = groupBy(sorted(listed), ({ path }) => (isShort ? (foldersAbove(path).at(-2) ?? "") : folderOf(path)));
  const sections = [...groups]
    .sort(([a], [b]) => compareText(a, b))
    .map(([folder, rows]) => {
      const page = folders.get(folder);
      const name = linkText(folder === "" ? "Pages" : folder);
      const heading = page ? `[${name}](${address("index.md", page.path)})` : name;
      return `## ${heading}\n\n${rows.map((row) => rowOf("index.md", row, address)).join("\n")}\n`;
    });
  return frontMatterOf({ okf_version: "0.2" }) + [`# ${TITLE}\n`, ...sections].join("\n");
}

/** The day on which each dated page last changed, newest first. */
export function renderLog(documents: OkfDocument[], address: Addressing): string {
  const days = new Map<string, string[]>();
  for (const document of sorted(documents)) {
    const day = /^\d{4}-\d\d-\d\d/.exec(changedAt(document.fields) ?? "")?.[0];
    if (day) addTo(days, day, `* **Updated** [${linkText(titleOf(document))}](${address("log.md", document.path)})`);
  }
  const sections = [...days]
    .sort(([a], [b]) => compareText(b, a))
    .map(([day, rows]) => `## ${day}\n\n${rows.join("\n")}\n`);
  return ["# Log\n", ...sections].join("\n");
}

/** A page for each folder, the root included. */
export function folderPages(documents: OkfDocument[], address: Addressing): OkfDocument[] {
  const below = new Map<string, OkfDocument[]>([["", []]]);
  for (const document of sorted(documents))
    for (const folder of foldersAbove(document.path)) addTo(below, folder, document);
  const subfolders = groupBy([...below.keys()].filter(Boolean).sort(compareText), folderOf);
  const headOf = (folder: string): OkfDocument => {
    const inside = below.get(folder) ?? [];
    const readme = inside.find(({ path }) => path.toLowerCase() === joinPath(folder, "readme_.md").toLowerCase());
    const about = textOf(readme?.fields.description);
    const description = `${plural(inside.length, "page")}${about ? `: ${about}` : "."}`;
    const fields = {
      type: FOLDER_TYPE,
      title: folder ? `${folder}/` : TITLE,
      description,
      generated: { by: PRODUCER },
    };
    return { path: joinPath(folder, FOLDER_PAGE), fields, body: "" };
  };
  const foldersIn = (folder: string): OkfDocument[] => (subfolders.get(folder) ?? []).map(headOf);
  const pagesIn = (folder: string): OkfDocument[] =>
    (below.get(folder) ?? []).filter(({ path }) => folderOf(path) === folder);
  return [...below.keys()].map((folder) => {
    const page = headOf(folder);
    const linkTo = (text: string, to: string): string =>
      `[${linkText(text)}](${address(page.path, joinPath(to, FOLDER_PAGE))})`;
    const section = (title: string, rows: OkfDocument[], rest = ""): string[] =>
      rows.length > 0
        ? [`## ${title}\n\n${rows.map((row) => rowOf(page.path, row, address, true)).join("\n")}\n${rest}`]
        : [];
    // The first page that a visitor sees shows what is in each folder, not only its name.
    const preview = (inner: string): string[] => {
      const rows = [...foldersIn(inner), ...pagesIn(inner)];
      const rest = rows.length > PREVIEW_ROWS ? `\n${linkTo(`${rows.length - PREVIEW_ROWS} more`, inner)}\n` : "";
      return section(linkTo(inner, inner), rows.slice(0, PREVIEW_ROWS), rest);
    };
    const index = `[Index](${address(page.path, "index.md")})`;
    const intro =
      folder === ""
        ? `Written by \`wikiplane export\`: edit the originals, not these pages. ${index}`
        : `${linkTo("Up", folderOf(folder))} · ${index}`;
    const body = [
      `# ${linkText(titleOf(page))}\n\n${intro}\n`,
      ...(folder === "" ? (subfolders.get("") ?? []).flatMap(preview) : section("Folders", foldersIn(folder))),
      ...section("Pages", pagesIn(folder)),
    ];
    return { ...page, body: body.join("\n") };
  });
}

/** One of ours, which says nothing of its own. */
export function isFolderPage(fields: Fields): boolean {
  return fields.type === FOLDER_TYPE && recordIn(fields, "generated").by === PRODUCER;
}

function folderPagesByPath(documents: OkfDocument[]): Map<string, OkfDocument> {
  return new Map(documents.filter(({ fields }) => isFolderPage(fields)).map((page) => [folderOf(page.path), page]));
}

/** Within its folder's page, a title that is a path is cut to its last name. */
function rowOf(from: string, document: OkfDocument, address: Addressing, isBrief = false): string {
  const title = titleOf(document);
  const isPath = isFolderPage(document.fields) || document.fields.id === `file:${title}`;
  const name = isBrief && isPath ? nameOf(title.replace(/\/$/, "")) + (title.endsWith("/") ? "/" : "") : title;
  const description = oneLine(firstSentence(textOf(document.fields.description) ?? ""), DESCRIPTION_LENGTH);
  return `* [${linkText(name)}](${address(from, document.path)})${description && ` - ${asInline(description)}`}`;
}

function titleOf({ path, fields }: OkfDocument): string {
  return textOf(fields.title) ?? nameOf(path);
}

function sorted(documents: OkfDocument[]): OkfDocument[] {
  return documents.toSorted((a, b) => compareText(a.path, b.path));
}
