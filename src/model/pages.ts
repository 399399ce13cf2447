import type { FileRole } from "./roles.js";

export const CATEGORIES = ["module", "document", "config", "api", "schema", "overview", "symbol"] as const;
/** Tags are pages too, but are not searched. */
export type Category = (typeof CATEGORIES)[number] | "tag";

/** What the index knows of a file, apart from its text. An operation or schema of a spec has such a record too. */
export interface FileRecord extends PageDetails {
  path: string;
  category: Category;
  language: string | undefined;
  role: FileRole;
  summary: string;
  /** SHA-1 of the file's bytes. */
  contentHash: string;
  modifiedMs: number;
  lineCount: number;
  tokenCount: number;
  /** How many search terms its text holds. */
  termCount: number;
  /** Whether its symbols and references were extracted. */
  analysed: boolean;
  /** Why some or all of its symbols are missing. */
  problem: string | undefined;
  /** Its namespace's weight, where several are read as one. It is never stored. */
  weight?: number;
}

/** What only documents, specs and their pages have. */
export interface PageDetails {
  title?: string;
  draft?: boolean;
  /** Lower-cased, each with its first line. */
  tags?: [string, number][];
  /** For a compiled page, the path of the file or API page that it was made from. */
  twin?: string;
  hasApprovedNotes?: boolean;
  warnings?: Warning[];
  isSpec?: boolean;
  api?: ApiPlace;
}

/** Where an API page comes from. Its record's path is `<spec>#<key>`, and its text is the rendered page. */
export interface ApiPlace {
  spec: string;
  key: string;
  kind: "operation" | "webhook" | "schema";
  /** Lines of the spec. */
  startLine: number;
  endLine: number;
  deprecated: boolean;
}

export interface Warning {
  path: string;
  line: number;
  message: string;
}

export interface Section {
  title: string;
  /** As GitHub makes it, with `-1`, `-2` on repeats, unless the heading names its own. */
  anchor: string;
  level: number;
  startLine: number;
  /** The last line before the next heading of the same or a higher level. */
  endLine: number;
}

export type SkipReason =
  "binary" | "too-large" | "unreadable" | "secret" | "symlink" | "lockfile" | "minified" | "nested-repository";

export interface SkippedFile {
  path: string;
  reason: SkipReason;
}
