// Edits gather here before any is written, so that a dry run and a real one are the same run.
import { accessSync, constants, lstatSync, readFileSync, readlinkSync, realpathSync, rmdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { cached } from "../../model/collections.js";
import { WikiplaneError } from "../../model/errors.js";
import { attempt } from "../../project/attempt.js";
import { isInside, removeProjectFile, writeProjectFile } from "../../project/files.js";
import { foldersUp } from "../../project/root.js";
import type { Piece } from "./piece.js";
import { Refusal } from "./refusal.js";
import { openText } from "./text-file.js";

const MAX_FILE_MB = 16;
const MAX_LINKS = 40;
const IN_GIT_FOLDER = /[\\/]\.git(?:[\\/]|$)/i;

/** A real file, however many links lead to it. */
export class DraftFile {
  readonly path: string;
  /** What the edits so far have made of it. Undefined if it should not exist. */
  text: string | undefined;
  private readonly bytes: Buffer | undefined;
  private readonly folder: string;
  private readonly mode: number | undefined;
  private isOpen = false;
  original: string | undefined;

  constructor(path: string, folder: string, isProgram: boolean) {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats && !(stats.isFile() && stats.size <= MAX_FILE_MB << 20))
      throw new Refusal("failed", `It is not a plain file of at most ${MAX_FILE_MB} MiB.`);
    this.path = path;
    this.folder = folder;
    this.bytes = stats && readFileSync(path);
    this.mode = stats ? stats.mode & 0o777 : isProgram ? 0o755 : undefined;
  }

  /** Decodes the file. That may fail, and its bytes can still be backed up. */
  open(): this {
    if (!this.isOpen) this.text = this.original = this.bytes && openText(this.bytes).text;
    this.isOpen = true;
    return this;
  }

  /** Seconds may have passed since it was read, in which a person or another process may have saved it. */
  save(): void {
    const { text, bytes } = this;
    const wanted = text === undefined ? undefined : bytes ? openText(bytes).encode(text) : Buffer.from(text);
    const current = attempt(() => readFileSync(this.path));
    const holds = (other: Buffer | undefined): boolean =>
      current && other ? current.equals(other) : current === other;
    if (holds(wanted)) return;
    if (!holds(bytes)) throw new Refusal("failed", "Another program has just changed it. Run this again.");
    if (bytes) accessSync(this.path, constants.W_OK);
    try {
      if (wanted === undefined) this.delete();
      else writeProjectFile(this.folder, this.path, wanted, this.mode);
    } catch (error) {
      // The report names the file already.
      throw error instanceof WikiplaneError ? new Refusal("failed", error.message.replace(this.path, "It")) : error;
    }
  }

  /** Copies the file beside itself, never over another backup, and returns the copy's name. */
  backUp(): string {
    const bytes = this.bytes ?? Buffer.alloc(0);
    for (let count = 0; ; count++) {
      const copy = `${this.path}.bak${count === 0 ? "" : `.${count}`}`;
      const stats = lstatSync(copy, { throwIfNoEntry: false });
      if (!stats) writeProjectFile(this.folder, copy, bytes, this.mode);
      if (!stats || (stats.isFile() && readFileSync(copy).equals(bytes))) return basename(copy);
    }
  }

  private delete(): void {
    removeProjectFile(this.folder, this.path);
    for (const folder of foldersUp(dirname(this.path))) {
      if (folder === this.folder) return;
      try {
        rmdirSync(folder);
      } catch {
        return;
      }
    }
  }
}

export class Draft {
  readonly root: string;
  private readonly files = new Map<string, DraftFile>();

  constructor(root: string) {
    this.root = root;
  }

  file({ path, within = [this.root], isProgram = false }: Pick<Piece, "path" | "within" | "isProgram">): DraftFile {
    const real = followLinks(resolve(this.root, path));
    const folder = within.find((candidate) => isInside(candidate, real));
    if (folder === undefined) throw new Refusal("failed", "It is a link that leads out of the project.");
    if (IN_GIT_FOLDER.test(real) && !IN_GIT_FOLDER.test(resolve(this.root, path)))
      throw new Refusal("failed", "It is a link into git's own folder.");
    return cached(this.files, real, () => new DraftFile(real, folder, isProgram));
  }

  /** Undefined if the file is missing or cannot be read; editing it would then say why. */
  textOf(path: string): string | undefined {
    try {
      return this.file({ path }).open().text;
    } catch {
      return undefined;
    }
  }

  changed(): DraftFile[] {
    return [...this.files.values()].filter((file) => file.text !== file.original);
  }
}

/** Where a path really leads, even through a link whose target does not exist yet. */
export function followLinks(path: string, depth = 0): string {
  if (depth > MAX_LINKS) throw new Refusal("failed", "It is a link that leads in a circle.");
  if (path === dirname(path)) return path;
  const here = join(followLinks(dirname(path), depth), basename(path));
  const stats = lstatSync(here, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) return followLinks(resolve(dirname(here), readlinkSync(here)), depth + 1);
  return stats ? realpathSync.native(here) : here;
}
