// The folder of compiled and hand-written reference pages.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { parseReferencePage, type ReferencePage } from "../../formats/reference-page.js";
import { WikiplaneError } from "../../model/errors.js";
import { stemOf, suffixOf } from "../../model/paths.js";
import { listProjectFolder } from "../../project/files.js";
import { readOwnFile } from "../own-files.js";

/** A file saved twice within its file system's clock tick would look unchanged. */
const SETTLED_MS = 2500;

export interface ShelvedPage {
  path: string;
  text: string;
  page: ReferencePage;
  problem: string | undefined;
}

export class Shelf {
  readonly root: string;
  readonly folder: string;
  private known = new Map<string, { stamp: string; shelved: ShelvedPage }>();

  constructor(root: string, folder: string) {
    this.root = root;
    this.folder = folder;
  }

  pathOf(id: string): string {
    return `${this.folder}/${id}.md`;
  }

  fileNames(): string[] {
    return listProjectFolder(this.root, this.folder).filter((name) => suffixOf(name) === ".md");
  }

  /** By the file's stem, in any letter case. Only listed names are opened, so an id is never taken for a path. */
  find(id: string): ShelvedPage | undefined {
    const names = this.fileNames().filter((name) => stemOf(name).toLowerCase() === id.toLowerCase());
    const name = names.find((candidate) => stemOf(candidate) === id) ?? names[0];
    return name === undefined ? undefined : this.read(name);
  }

  /** By file name. Only files that have changed since the last call are parsed again. */
  all(onProblem: (message: string) => void): ShelvedPage[] {
    const before = this.known;
    this.known = new Map();
    return this.fileNames().flatMap((name) => {
      const stats = lstatSync(join(this.root, this.folder, name), { throwIfNoEntry: false });
      const stamp = `${stats?.ino} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
      const old = before.get(name);
      const shelved = old?.stamp === stamp ? old.shelved : this.readOrReport(name, onProblem);
      if (shelved && stats && Date.now() - stats.ctimeMs > SETTLED_MS) this.known.set(name, { stamp, shelved });
      return shelved ?? [];
    });
  }

  private readOrReport(name: string, onProblem: (message: string) => void): ShelvedPage | undefined {
    try {
      const shelved = this.read(name);
      if (shelved?.problem) onProblem(`${shelved.path} has broken front matter (${shelved.problem}).`);
      return shelved;
    } catch (error) {
      if (!(error instanceof WikiplaneError)) throw error;
      onProblem(error.message);
      return undefined;
    }
  }

  private read(name: string): ShelvedPage | undefined {
    const path = `${this.folder}/${name}`;
    const text = readOwnFile(this.root, path);
    return text === undefined ? undefined : { path, text, ...parseReferencePage(stemOf(name), text) };
  }
}
