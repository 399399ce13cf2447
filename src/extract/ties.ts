// What ties a file to pages of other kinds. Like the facts of code, it is all that the linker sees of the file.
import type { DeclaredRelation, Link } from "./markdown/document.js";

export interface Ties {
  /** The keys under which other files find this one. */
  offers: string[];
  document?: DocumentTies;
  api?: ApiTies;
}

export interface DocumentTies {
  links: Pick<Link, "kind" | "target" | "label" | "embed" | "line">[];
  relations: DeclaredRelation[];
  mentions: Mention[];
}

/** A code span that may name something in the project. */
export interface Mention {
  /** `name.with.dots` may be a symbol or a file, `a/path` only a file. */
  form: "name" | "path" | "operation";
  text: string;
  /** The markup says that it is code: it has brackets after it, or a role such as `:class:`. */
  isCode?: boolean;
  lines: number[];
}

export interface ApiTies {
  /** Row paths of the schemas that it refers to. */
  uses: string[];
  line: number;
  operation?: { method: string; path: string; basePaths: string[]; operationId: string | undefined };
}
