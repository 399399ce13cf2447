/** The text of a file of the project, or undefined if there is none or it may not be read. */
export type ReadFile = (projectPath: string) => string | undefined;

export interface Spec {
  /** `info.title`, or "API". */
  title: string;
  /** `info.version`, or "". */
  version: string;
  /** One line on the whole file. */
  summary: string;
  /** What its servers put before every path, such as `/v2`. */
  basePaths: string[];
  /** Operations, webhooks, then schemas, each in the order of the file. */
  pages: SpecPage[];
  problems: SpecProblem[];
  /** Every other file that was asked for, found or not: the pages change when one of them does. */
  otherFiles: string[];
  /** The addresses of the references that were named and not fetched. */
  remoteReferences: string[];
}

export interface SpecPage {
  kind: "operation" | "webhook" | "schema";
  /** Unique in its spec: `GET /pets/{id}`, `WEBHOOK newPet` or `Pet`. */
  key: string;
  /** The operation's own `summary`, or else the key. */
  title: string;
  /** One line, which may be empty. */
  summary: string;
  /** The page, without a title. Its sections start with `## `. */
  markdown: string;
  /** Lines of the spec itself. What another file defines has those of the place that refers to it. */
  startLine: number;
  endLine: number;
  /** In upper case. */
  method?: string;
  /** An operation's path as the spec writes it. */
  path?: string;
  operationId?: string;
  tags: string[];
  pathParameters: string[];
  deprecated: boolean;
  /** Keys of the schemas that it refers to directly. */
  uses: string[];
}

export interface SpecProblem {
  file: string;
  line: number;
  cause: string;
}

export type Node = Record<string, unknown>;

export interface LineRange {
  startLine: number;
  endLine: number;
}
