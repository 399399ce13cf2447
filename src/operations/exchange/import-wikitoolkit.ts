import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileNameOf } from "../../author/notes/save-note.js";
import { checkIsOurs, inTurn, readOwnFile, writeOwnFile } from "../../author/own-files.js";
import { plainText } from "../../formats/inert-text.js";
import { renderNote, subjectsOf } from "../../formats/note.js";
import { type BroughtNote, notesOf, rowsOfPageFiles, type WikiToolkitRows } from "../../formats/wikitoolkit.js";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import { listProjectFolder, realPathOf } from "../../project/files.js";
import { notesFolder } from "../../project/wiki-folders.js";
import { DATABASE_FILE, PAGES_FOLDER, wikiToolkitStore } from "../../project/wikitoolkit-files.js";
import { Anchors, pathsIn } from "../../retrieve/notes/anchors.js";
import { findTargets } from "../../retrieve/targets.js";
import type { Plane } from "../../store/plane.js";
import { readWikiToolkitRows } from "../../store/sqlite/wikitoolkit-rows.js";
import { oneLine } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import type { Workspace } from "../workspace.js";

export interface WikiToolkitImportInput {
  /** The folder that holds `wiki.db`. By default, where `.parrot/wiki.json` says. */
  store?: string;
  dryRun?: boolean;
}

export interface WikiToolkitImportResult {
  mode: "written" | "dry-run";
  notes: { id: string; kind: BroughtNote["kind"]; title: string; path: string }[];
  /** The ids of those that the project has already. */
  skipped: string[];
  warnings: string[];
}

/** Each memory, note and link becomes a note's file. No file is replaced, and the store is only read. */
export async function importWikiToolkit(
  workspace: Workspace,
  { store, dryRun }: WikiToolkitImportInput = {},
): Promise<WikiToolkitImportResult> {
  const { root } = workspace;
  const config = workspace.config();
  const folder = notesFolder(config);
  checkIsOurs(root, folder, config);
  const found = notesOf(
    await readStore(store === undefined ? wikiToolkitStore(root) : realPathOf(resolve(root, store))),
  );
  const { notes, missing } = await workspace.read(({ plane }) => tiedToProject(plane, found));
  return inTurn(root, () => {
    const hexOf = (name: string): string => name.replace(/\.md$/, "").slice(-12);
    const present = new Set(listProjectFolder(root, folder).map(hexOf));
    const added = notes
      .filter(({ id }) => !present.has(hexOf(id)))
      .map((note) => {
        const title = oneLine(redactSecrets(note.title), 200);
        const path = `${folder}/${fileNameOf(title, hexOf(note.id))}`;
        if (!dryRun)
          writeOwnFile(root, path, redactSecrets(renderNote({ ...note, title, text: plainText(note.text) })));
        return { id: note.id, kind: note.kind, title, path };
      });
    return {
      mode: dryRun ? "dry-run" : "written",
      notes: added,
      skipped: notes.map(({ id }) => id).filter((id) => present.has(hexOf(id))),
      warnings: [...missing].map(
        (id) => `There is no page ${oneLine(id, 200)} here. What is about it is kept, and listed as outdated.`,
      ),
    };
  });
}

async function readStore(folder: string): Promise<WikiToolkitRows> {
  const [database, pages] = [join(folder, DATABASE_FILE), join(folder, PAGES_FOLDER)];
  if (!existsSync(database) && !existsSync(pages)) {
    const hint = "Run it in a project that WikiToolkit has built, or name the folder that holds its wiki.db.";
    throw new WikiplaneError("not-found", `There is no WikiToolkit store in ${folder}.`, hint);
  }
  try {
    if (existsSync(database)) {
      if (!lstatSync(database).isFile()) throw new SyntaxError(`${DATABASE_FILE} is not a plain file`);
      return await readWikiToolkitRows(database);
    }
    const names = readdirSync(pages, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".md"));
    return rowsOfPageFiles(names.sort().flatMap((name) => readOwnFile(folder, join(PAGES_FOLDER, name)) ?? []));
  } catch (error) {
    if (error instanceof WikiplaneError) throw error;
    throw new WikiplaneError(
      "bad-source",
      `The store in ${folder} cannot be read: ${messageOf(error)}.`,
      "Nothing was imported.",
    );
  }
}

/** Anchors each note to the symbols that it names, so that it follows them from now on. */
async function tiedToProject(
  plane: Plane,
  found: BroughtNote[],
): Promise<{ notes: BroughtNote[]; missing: Set<string> }> {
  const anchors = new Anchors(plane);
  const own = new Set(found.map(({ id }) => id));
  const tied = { notes: [] as BroughtNote[], missing: new Set<string>() };
  for (const note of found) {
    if (await isPartOfItsFile(plane, note)) continue;
    for (const id of subjectsOf(note).filter((subject) => !own.has(subject))) {
      const [target] = await findTargets(plane, id);
      if (!target) tied.missing.add(id);
      else if (target.kind === "symbol") note.anchors.push({ ...(await anchors.take(target.symbol)), of: id });
    }
    tied.notes.push(note);
  }
  return tied;
}

/** A page's body starts with its file's text, which may itself hold a line that looks like a note. */
async function isPartOfItsFile(plane: Plane, { opening, about: [subject = ""] }: BroughtNote): Promise<boolean> {
  if (opening === undefined) return false;
  const texts = await plane.texts([subject.replace(/^file:/, ""), ...pathsIn(subject)]);
  return [...texts.values()].some((text) => text.includes(opening));
}
