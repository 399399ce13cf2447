import { distinct } from "../../model/collections.js";
import { isRecord, stringsOf } from "../../text/json.js";
import { oneLine, plural } from "../../text/lines.js";
import { listOf, recordOf } from "../../text/loose.js";
import { readDocument, type SpecDocument } from "./document.js";
import { constraintsOf, fieldList } from "./field-list.js";
import { operationMarkdown, parametersOf, type SpecReader } from "./operation-page.js";
import { References } from "./references.js";
import { type DeclaredSchema, type NamedSchema, SchemaNames } from "./schema-names.js";
import { SchemaShapes } from "./schema-shapes.js";
import type { Node, ReadFile, Spec, SpecPage, SpecProblem } from "./spec.js";
import { code, entriesOf, paragraphsOf, section, sentenceOf, textOf } from "./values.js";

const METHODS = new Set(["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"]);
const SCHEMA_ROOM = 7000;
const MAX_SUMMARY_LENGTH = 240;
const MAX_MISSHAPEN = 100;

interface Reader extends SpecReader {
  document: SpecDocument;
  names: SchemaNames;
  misshapen: SpecProblem[];
}

/** The pages of an OpenAPI 3 or Swagger 2 document. What is broken becomes a problem, and the rest is kept. */
export function readSpec(path: string, text: string, readFile: ReadFile): Spec {
  const document = readDocument(path, text);
  const root = recordOf(document.value);
  const references = new References(document, readFile);
  const names = new SchemaNames(references, path, declaredSchemas(document, references));
  const reader: Reader = {
    root,
    references,
    names,
    document,
    shapes: new SchemaShapes(references, names),
    misshapen: [],
  };
  const operations = operationPages(reader, "paths");
  const webhooks = [...operationPages(reader, "webhooks"), ...operationPages(reader, "x-webhooks")];
  const schemas: SpecPage[] = [];
  // The list grows while it is read, as schemas lead to others in further files.
  for (const schema of names.all) schemas.push(schemaPage(reader, schema));
  const info = references.resolve(root.info) ?? {};
  const title = textOf(info.title) || "API";
  const version = textOf(info.version, 60);
  const counts = [
    plural(operations.length, "operation"),
    ...(webhooks.length > 0 ? [plural(webhooks.length, "webhook")] : []),
    plural(schemas.length, "schema"),
  ];
  return {
    title,
    version,
    summary: oneLine(
      `${`${title} ${version}`.trim()}: ${counts.join(", ")}. ${sentenceOf(info.description)}`,
      MAX_SUMMARY_LENGTH,
    ),
    basePaths: basePathsOf(root),
    pages: [...operations, ...webhooks, ...schemas],
    problems: [...references.problems, ...reader.misshapen],
    otherFiles: references.otherFiles,
    remoteReferences: [...references.remote],
  };
}

function declaredSchemas(document: SpecDocument, references: References): DeclaredSchema[] {
  return [["components", "schemas"], ["definitions"]].flatMap((keys) => {
    const schemas = keys.reduce((node: Node, key) => references.resolve(node[key]) ?? {}, recordOf(document.value));
    return Object.entries(schemas)
      .filter(([name]) => name !== "$ref")
      .map(([name, node]) => ({ name, node, lines: document.linesOf([...keys, name]) }));
  });
}

function operationPages(reader: Reader, group: string): SpecPage[] {
  const { root, references } = reader;
  const isMap = (value: unknown, keys: string[]): value is Node => {
    if (value !== undefined && value !== null && !isRecord(value) && reader.misshapen.length < MAX_MISSHAPEN) {
      const cause = `"${oneLine(keys.join(" "), 200)}" is skipped because it is not a map`;
      reader.misshapen.push({ file: reader.document.path, line: reader.document.linesOf(keys).startLine, cause });
    }
    return isRecord(value);
  };
  if (!isMap(root[group], [group])) return [];
  return entriesOf(references.resolve(root[group])).flatMap(([name, entry]) => {
    if (name === "$ref" || !isMap(entry, [group, name])) return [];
    const item = { ...references.resolve(entry), ...entry };
    const methods = Object.keys(item).filter((key) => METHODS.has(key.toLowerCase()));
    return methods.flatMap((method) => {
      const operation = item[method] ?? {};
      return isMap(operation, [group, name, method])
        ? [operationPage(reader, [group, name, method], item, references.resolve(operation) ?? operation)]
        : [];
    });
  });
}

function operationPage(reader: Reader, keys: [string, string, string], item: Node, node: Node): SpecPage {
  const isWebhook = keys[0] !== "paths";
  const name = textOf(keys[1], 1000);
  const method = keys[2].toUpperCase();
  const endpoint = `${method} ${name}`;
  const key = reader.names.unique(isWebhook ? `WEBHOOK ${name}` : endpoint);
  const lines = reader.document.linesOf(keys);
  const parameters = parametersOf(reader.references, item, node);
  // Before the text, which calls the schemas of other files by the names that this gives them.
  const uses = reader.names.usedBy([item.parameters, node], false, lines);
  const operationId = textOf(node.operationId);
  return {
    kind: isWebhook ? "webhook" : "operation",
    key,
    title: textOf(node.summary ?? item.summary) || key,
    summary:
      textOf(node.summary, MAX_SUMMARY_LENGTH) ||
      sentenceOf(node.description ?? item.summary ?? item.description, MAX_SUMMARY_LENGTH),
    markdown: operationMarkdown(reader, { endpoint, isWebhook, node, parameters }),
    ...lines,
    method,
    ...(isWebhook ? {} : { path: name }),
    ...(operationId ? { operationId } : {}),
    tags: stringsOf(node.tags)
      .slice(0, 20)
      .map((tag) => textOf(tag)),
    pathParameters: isWebhook ? [] : (name.match(/(?<=\{)[^{}]+(?=\})/g) ?? []),
    deprecated: node.deprecated === true,
    uses,
  };
}

function schemaPage({ names, shapes }: Reader, schema: NamedSchema): SpecPage {
  const { key, node, file, startLine, endLine } = schema;
  const uses = names.usedBy(node, true, schema);
  const shape = shapes.shapeOf(node);
  const discriminator = textOf(recordOf(node.discriminator).propertyName ?? node.discriminator);
  const facts = [
    shapes.definitionOf(node),
    ...constraintsOf(node),
    ...(discriminator ? [`told apart by ${code(discriminator)}`] : []),
    ...(file === undefined ? [] : [`defined in ${code(file)}`]),
  ];
  const listed = shape.fields.size > 0 || shape.variants.length > 0 ? shape : shapes.contentOf(node).shape;
  return {
    kind: "schema",
    key,
    title: key,
    summary: sentenceOf(shape.description ?? node.title, MAX_SUMMARY_LENGTH),
    markdown: [
      ...section("Schema", [`${code(key)}: ${facts.join(", ")}`]),
      ...paragraphsOf(shape.description),
      ...section("Fields", fieldList(shapes, listed, SCHEMA_ROOM)),
    ].join("\n\n"),
    startLine,
    endLine,
    tags: [],
    pathParameters: [],
    deprecated: node.deprecated === true,
    uses,
  };
}

function basePathsOf(root: Node): string[] {
  const addresses = listOf(root.servers).map((server) =>
    textOf(recordOf(server).url, 1000).replace(/\{([^{}]*)\}/g, (whole, name: string) => {
      return textOf(recordOf(recordOf(recordOf(server).variables)[name]).default) || whole;
    }),
  );
  const paths = [textOf(root.basePath), ...addresses].map((address) =>
    address.replace(/^(?:[^/]*\/\/)?[^/]*/, "").replace(/(?<!\/)\/+$/, ""),
  );
  return distinct(paths.filter(Boolean));
}
