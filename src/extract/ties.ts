// What ties a file to pages of other kinds. Like the facts of code, it is all that the linker sees of the file.
import type { Chain } from "./code/facts.js";
import type { Body, DeclaredRelation, Link } from "./markdown/document.js";
import type { Matchable } from "./routes/operation-matcher.js";
import type { Route } from "./routes/route.js";

/** Offered by every source file that declares routes. */
export const ROUTES_KEY = "routes";

export interface Ties {
  /** The keys under which other files find this one. */
  offers: string[];
  document?: DocumentTies;
  api?: ApiTies;
  /** Of a spec. */
  operations?: TiedOperation[];
  routes?: TiedRoute[];
}

export interface DocumentTies {
  links: Pick<Link, "kind" | "target" | "label" | "embed" | "line">[];
  tags: [name: string, line: number][];
  relations: DeclaredRelation[];
  mentions: Mention[];
  cited?: Body["cited"];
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
  /** Undefined unless it is an operation. */
  operation?: { spec: string; id: string | undefined };
}

export interface TiedOperation extends Matchable {
  /** The path of its row. */
  page: string;
}

export interface TiedRoute extends Route {
  /** The expression that names a handler of another file. */
  handler: Chain | undefined;
}
