export type PieceKind =
  "server" | "http-server" | "task" | "rules" | "skill" | "hook" | "command" | "git-hook" | "gitignore" | "config";

/** One thing that we put in one file. Both edits are pure, and throw a `Refusal` rather than guess. */
export interface Piece {
  kind: PieceKind;
  /** From the project's root, or absolute. */
  path: string;
  /** The files that the client looks for, in its order. `path` is made only if none of them exists. */
  candidates?: string[];
  /** The folders that the file must really lie in, once links are followed. By default, the project. */
  within?: string[];
  /** Git runs the file, so a new one is made executable. */
  isProgram?: boolean;
  /** `text` is undefined if there is no such file. */
  add(text: string | undefined): string;
  /** Returns the same text if the piece is not there, and undefined if the file should go. */
  remove(text: string): string | undefined;
}
