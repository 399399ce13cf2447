// An OpenAPI file as rows of the index: one for the file, and one for each operation, webhook and schema.
import { distinct } from "../model/collections.js";
import { apiPath } from "../model/ids.js";
import { pageKey } from "../model/page-names.js";
import { type FileRole, roleOfPath } from "../model/roles.js";
import { Lines, oneLine } from "../text/lines.js";
import { sampleTokens } from "../text/token-sample.js";
import type { ExtractedFile } from "./file.js";
import { fileTypeOf } from "./file-types.js";
import { readSpec } from "./openapi/read-spec.js";
import type { ReadFile, Spec, SpecPage } from "./openapi/spec.js";
import type { TermReader } from "./search-terms.js";

const MAX_WARNINGS = 100;
const MAX_SUMMARY_LENGTH = 240;

/** The spec's own row comes first. */
export function* extractSpec(
  terms: TermReader,
  path: string,
  text: string,
  readFile: ReadFile,
): Iterable<ExtractedFile> {
  const spec = readSpec(path, text, readFile);
  // For a spec, `spec/` is no folder of tests.
  const role = roleOfPath(path.replace(/(?<=^|\/)spec\//gi, ""));
  // Its pages hold all that it says, so the file is found by its title alone.
  const search = terms.read(path, spec.pages.length > 0 ? `${spec.summary} OpenAPI spec` : text, [], role);
  const warnings = spec.problems.map(({ file, line, cause }) => ({ path: file, line, message: cause }));
  const rest = warnings.splice(MAX_WARNINGS).length;
  if (rest > 0) warnings.push({ path, line: 1, message: `${rest} more problems are not listed` });
  const operations = spec.pages.flatMap(({ kind, key, method = "", path: route = "", operationId }) =>
    kind === "operation"
      ? { page: apiPath(path, key), specPath: path, method, route, operationId, basePaths: spec.basePaths }
      : [],
  );
  yield {
    record: {
      path,
      ...fileTypeOf(path),
      role,
      summary: spec.summary,
      lineCount: new Lines(text).count,
      tokenCount: sampleTokens(text),
      termCount: search.termCount,
      analysed: false,
      problem: undefined,
      title: spec.title,
      isSpec: true,
      warnings: warnings.length > 0 ? warnings : undefined,
    },
    text,
    search,
    ties: { offers: distinct(spec.otherFiles).map(pageKey.reader), operations },
  };
  for (const page of spec.pages) yield extractPage(terms, path, role, spec, page);
}

function extractPage(terms: TermReader, specPath: string, role: FileRole, spec: Spec, page: SpecPage): ExtractedFile {
  const { key, kind, title, method, operationId, startLine, endLine, deprecated } = page;
  const path = apiPath(specPath, key);
  const text = `# ${title === key ? key : `${key}: ${title}`}\n\n${page.markdown}`;
  const names = distinct([key, title, operationId ?? key]).map((name) => ({ name, line: 1 }));
  const search = terms.read(path, text, names, role);
  const isOperation = kind === "operation";
  const fullKeys = isOperation ? spec.basePaths.map((base) => `${method} ${base}${page.path}`) : [];
  const summary = title === key || page.summary.startsWith(title) ? page.summary : `${title}. ${page.summary}`;
  return {
    record: {
      path,
      category: kind === "schema" ? "schema" : "api",
      language: "openapi",
      role,
      summary: oneLine(`${deprecated ? "Deprecated. " : ""}${summary}`, MAX_SUMMARY_LENGTH),
      lineCount: new Lines(text).count,
      tokenCount: sampleTokens(text),
      termCount: search.termCount,
      analysed: false,
      problem: undefined,
      api: { spec: specPath, key, kind, startLine, endLine, deprecated },
    },
    text,
    search,
    ties: {
      offers: distinct([pageKey.apiPage(path), ...[key, operationId ?? key, ...fullKeys].map(pageKey.apiName)]),
      api: {
        uses: page.uses.map((schema) => apiPath(specPath, schema)),
        line: startLine,
        operation: isOperation ? { spec: specPath, id: operationId } : undefined,
      },
    },
  };
}
