// Adds, removes and inspects pieces, and tells what came of each.
import { relative, resolve, sep } from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { messageOf, systemCodeOf, WikiplaneError } from "../../model/errors.js";
import { isInside } from "../../project/files.js";
import { redactSecrets } from "../../text/secrets.js";
import type { Edit, PieceState } from "../results.js";
import { Draft, type DraftFile } from "./draft.js";
import type { Piece } from "./piece.js";
import { Receipts } from "./receipts.js";
import { Refusal } from "./refusal.js";

const SECRET_SETTING = /((?:key|token|secret|password|authorization)\w{0,80}"?\s*[:=]\s*")[^"]+/gi;

export class Editor {
  readonly draft: Draft;
  private readonly receipts: Receipts;
  private readonly steps: { edit: Edit; file: DraftFile | undefined; isUnparsable: boolean }[] = [];

  constructor(root: string) {
    this.draft = new Draft(root);
    this.receipts = new Receipts(root);
  }

  add(given: Piece): void {
    const piece = this.placed(given);
    this.step(piece, (file) => {
      const before = file.text;
      const after = piece.add(before);
      if (after === before) return "unchanged";
      if (!holds(piece, before)) this.receipts.record(file.path, before, piece.remove(after));
      file.text = after;
      return before === undefined ? "created" : "updated";
    });
  }

  /** Removes a piece from every file that may hold it, except where it is also one of `kept`. */
  remove(given: Piece, kept: Piece[]): void {
    const keptFiles = kept.filter(({ kind }) => kind === given.kind).map((other) => this.fileOf(this.placed(other)));
    for (const path of given.candidates ?? [given.path]) {
      const piece = { ...given, path };
      // A file that does not name us is none of our business, even if it is broken.
      if (!this.fileOf(piece)?.text?.includes("wikiplane")) continue;
      this.step(piece, (file) => {
        const bare = piece.remove(file.text ?? "");
        if (bare === file.text) return undefined;
        if (keptFiles.includes(file)) throw new Refusal("skipped", "Another connected client still uses it.");
        file.text = this.receipts.redeem(file.path, bare);
        return file.text === undefined ? "deleted" : "updated";
      });
    }
  }

  inspect(given: Piece): PieceState {
    const piece = this.placed(given);
    const place = { kind: piece.kind, path: this.shown(piece.path) };
    try {
      const { text } = this.draft.file(piece).open();
      return { ...place, state: piece.add(text) === text ? "installed" : holds(piece, text) ? "outdated" : "missing" };
    } catch (error) {
      const { outcome, message } = refusalOf(error);
      return { ...place, state: outcome === "skipped" ? "custom" : "broken", detail: message };
    }
  }

  /** Writes the changed files, and a backup of each that could not be parsed. */
  async save(): Promise<void> {
    await this.receipts.save();
    const unsaved = new Set(this.draft.changed());
    for (const { edit, file, isUnparsable } of this.steps) {
      try {
        if (file && isUnparsable) edit.detail += ` A copy is in ${file.backUp()}.`;
        else if (file && unsaved.delete(file)) file.save();
      } catch (error) {
        Object.assign(edit, { action: "failed", detail: refusalOf(error).message });
      }
    }
  }

  edits(): Edit[] {
    return this.steps.map(({ edit }) => edit);
  }

  /** Without context, because the neighbouring lines of a client's config often hold keys. */
  diff(): string {
    const patches = this.draft.changed().map(({ path, original, text }) => {
      const name = (side: string | undefined): string => (side === undefined ? "/dev/null" : this.shown(path));
      const options = { context: 0, headerOptions: FILE_HEADERS_ONLY };
      return createTwoFilesPatch(name(original), name(text), original ?? "", text ?? "", undefined, undefined, options);
    });
    return redactSecrets(patches.join("")).replace(SECRET_SETTING, "$1[redacted]");
  }

  private step(piece: Piece, change: (file: DraftFile) => Edit["action"] | undefined): void {
    const place = { kind: piece.kind, path: this.shown(piece.path) };
    if (this.steps.some(({ edit }) => edit.kind === place.kind && edit.path === place.path)) return;
    let file: DraftFile | undefined;
    try {
      file = this.draft.file(piece);
      const action = change(file.open());
      if (action) this.steps.push({ edit: { ...place, action }, file, isUnparsable: false });
    } catch (error) {
      const { outcome, message } = refusalOf(error);
      const isUnparsable = outcome === "unparsable";
      const detail = isUnparsable ? `${message} It is left as it is: mend it and run this again.` : message;
      this.steps.push({ edit: { ...place, action: isUnparsable ? "failed" : outcome, detail }, file, isUnparsable });
    }
  }

  /** Making a second rule file can switch off the first, so the one that exists is edited. */
  private placed(piece: Piece): Piece {
    const existing = piece.candidates?.find((path) => this.draft.textOf(path) !== undefined);
    return { ...piece, path: existing ?? piece.path };
  }

  private fileOf(piece: Piece): DraftFile | undefined {
    try {
      return this.draft.file(piece).open();
    } catch {
      return undefined;
    }
  }

  private shown(path: string): string {
    const { root } = this.draft;
    const absolute = resolve(root, path);
    return isInside(root, absolute) ? relative(root, absolute).replaceAll(sep, "/") : absolute;
  }
}

function holds(piece: Piece, text: string | undefined): boolean {
  return text !== undefined && piece.remove(text) !== text;
}

function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof WikiplaneError) return new Refusal("failed", error.message);
  if (systemCodeOf(error)) return new Refusal("failed", `${messageOf(error)}. Check the path and its permissions.`);
  throw error;
}
