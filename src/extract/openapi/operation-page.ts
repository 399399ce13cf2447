import { isRecord, stringsOf } from "../../text/json.js";
import { plural } from "../../text/lines.js";
import { listOf, recordOf } from "../../text/loose.js";
import { constraintsOf, described, fieldList, fieldNames } from "./field-list.js";
import { type References, referenceOf } from "./references.js";
import type { SchemaShapes } from "./schema-shapes.js";
import type { Node } from "./spec.js";
import { code, entriesOf, paragraphsOf, proseOf, section, someOf, textOf } from "./values.js";

const MAX_ROWS = 80;
const MAX_MEDIA_TYPES = 12;
const REQUEST_ROOM = 3500;
const RESPONSE_ROOM = 1800;

export interface SpecReader {
  root: Node;
  references: References;
  shapes: SchemaShapes;
}

export interface Operation {
  /** `GET /pets/{id}` */
  endpoint: string;
  isWebhook: boolean;
  node: Node;
  /** The path item's and its own, resolved. */
  parameters: Node[];
}

/** The parameters in force: an operation's own replace those of its path with the same name and place. */
export function parametersOf(references: References, item: Node, operation: Node): Node[] {
  const all: Node[] = [...listOf(item.parameters), ...listOf(operation.parameters)].flatMap((one) =>
    [references.resolve(one)].filter(isRecord),
  );
  return [...new Map(all.map((one) => [referenceOf(one) ?? `${textOf(one.in)} ${textOf(one.name)}`, one])).values()];
}

export function operationMarkdown(reader: SpecReader, { endpoint, isWebhook, node, parameters }: Operation): string {
  const id = textOf(node.operationId);
  const tags = stringsOf(node.tags).slice(0, 20).map(code);
  const plain = parameters.filter((parameter) => parameter.in !== "body");
  return [
    ...section(isWebhook ? "Webhook" : "Endpoint", [
      `${code(endpoint)}${id && `, operation ${code(id)}`}${tags.length > 0 ? `, tagged ${tags.join(", ")}` : ""}`,
    ]),
    ...(node.deprecated === true ? ["**Deprecated.**"] : []),
    ...paragraphsOf(node.description),
    ...section(
      "Parameters",
      rows(plain, "parameter", (parameter) => [parameterRow(reader, parameter)]),
    ),
    ...section("Request body", requestBody(reader, node, parameters)),
    ...section("Responses", responses(reader, node)),
    ...section(
      "Callbacks",
      rows(entriesOf(node.callbacks), "callback", (entry) => callbackRow(reader, entry)),
    ),
    ...section("Security", security(reader, node)),
  ].join("\n\n");
}

function rows<Item>(items: Item[], noun: string, linesOf: (item: Item) => string[]): string[] {
  const more = items.length > MAX_ROWS ? [`- ${plural(items.length - MAX_ROWS, `more ${noun}`)}`] : [];
  return [...items.slice(0, MAX_ROWS).flatMap(linesOf), ...more];
}

function parameterRow({ shapes }: SpecReader, parameter: Node): string {
  if (referenceOf(parameter) !== undefined) return `- ${shapes.typeOf(parameter)}`;
  // Swagger 2 writes the type on the parameter itself.
  const schema = recordOf(parameter.schema ?? recordOf(entriesOf(parameter.content)[0]?.[1]).schema ?? parameter);
  const facts = [
    textOf(parameter.in, 20),
    shapes.typeOf(schema) + fieldNames(shapes.contentOf(schema).shape),
    parameter.required === true || parameter.in === "path" ? "required" : "",
    ...constraintsOf({ ...schema, deprecated: parameter.deprecated }),
  ];
  const description = proseOf(parameter.description ?? schema.description, 200);
  return `- ${code(textOf(parameter.name))} (${facts.filter(Boolean).join(", ")})${description && `: ${description}`}`;
}

function requestBody(reader: SpecReader, operation: Node, parameters: Node[]): string[] {
  const body = reader.references.resolve(operation.requestBody) ?? parameters.find((one) => one.in === "body");
  const consumes = stringsOf(operation.consumes ?? reader.root.consumes);
  if (!body) {
    const isForm = parameters.some((one) => one.in === "formData");
    return isForm && consumes.length > 0
      ? [`The form parameters, as ${someOf(consumes.map(code), MAX_MEDIA_TYPES)}.`]
      : [];
  }
  if (referenceOf(body) !== undefined) return [reader.shapes.typeOf(body)];
  return [
    `${body.required === true ? "Required" : "Optional"}${described(body.description, 200) || "."}`,
    ...content(reader, body, consumes, REQUEST_ROOM, ""),
  ];
}

function responses(reader: SpecReader, operation: Node): string[] {
  const produces = stringsOf(operation.produces ?? reader.root.produces);
  const all = entriesOf(operation.responses);
  const bodyOf = (value: unknown): Node => reader.references.resolve(value) ?? {};
  const main = all.find(
    ([status, value]) => /^2|^default/.test(status) && (bodyOf(value).content ?? bodyOf(value).schema),
  );
  return rows(all, "response", (entry) => {
    const response = bodyOf(entry[1]);
    const status = code(entry[0]);
    if (referenceOf(response) !== undefined) return [`- ${status}: ${reader.shapes.typeOf(response)}`];
    const headers = Object.keys(recordOf(response.headers)).map(code);
    return [
      `- ${status}${described(recordOf(entry[1]).description ?? response.description, 200)}`,
      ...(headers.length > 0 ? [`  - headers ${someOf(headers, 12)}`] : []),
      ...content(reader, response, produces, entry === main ? RESPONSE_ROOM : 0, "  "),
    ];
  });
}

/** A row for each distinct schema of a body, with its media types. The first lists its fields if there is `room`. */
function content({ shapes }: SpecReader, body: Node, swaggerTypes: string[], room: number, indent: string): string[] {
  const media: [string, unknown][] = isRecord(body.schema)
    ? (swaggerTypes.length > 0 ? swaggerTypes : ["*/*"]).map((type) => [type, body])
    : Object.entries(recordOf(body.content));
  const groups = new Map<string, { types: string[]; schema: Node }>();
  for (const [type, holder] of media.slice(0, MAX_MEDIA_TYPES)) {
    const schema = recordOf(recordOf(holder).schema);
    const label = recordOf(holder).schema ? `: ${shapes.typeOf(schema)}` : "";
    const key = `${label}\0${fieldNames(shapes.contentOf(schema).shape)}`;
    groups.set(key, {
      types: [...(groups.get(key)?.types ?? []), code(type)],
      schema: groups.get(key)?.schema ?? schema,
    });
  }
  const lines = [...groups].flatMap(([key, { types, schema }], at) => {
    const [label, names] = key.split("\0");
    const fields = at === 0 && room > 0 ? fieldList(shapes, shapes.contentOf(schema).shape, room, `${indent}  `) : [];
    return [`${indent}- ${types.join(", ")}${label}${fields.length > 0 ? "" : names}`, ...fields];
  });
  const more = media.length - MAX_MEDIA_TYPES;
  return more > 0 ? [...lines, `${indent}- ${plural(more, "more media type")}`] : lines;
}

function callbackRow({ references }: SpecReader, [name, callback]: [string, unknown]): string[] {
  const calls = entriesOf(references.resolve(callback)).flatMap(([address, item]) =>
    entriesOf(references.resolve(item))
      .filter(([, operation]) => isRecord(operation))
      .map(([method]) => code(`${method.toUpperCase()} ${address}`)),
  );
  return [`- ${code(name)}: ${someOf(calls, 4)}`];
}

/** A row for each way to be let in. */
function security({ root, references }: SpecReader, operation: Node): string[] {
  const ways = operation.security ?? root.security;
  if (!Array.isArray(ways)) return [];
  if (ways.length === 0) return ["None needed."];
  const schemes = recordOf(recordOf(root.components).securitySchemes ?? root.securityDefinitions);
  return rows(ways, "way", (way) => {
    const needs = Object.entries(recordOf(way)).map(([name, scopes]) => {
      const scheme = references.resolve(schemes[name]) ?? {};
      const kind = [scheme.type, scheme.scheme, scheme.in, scheme.name].map((part) => textOf(part, 60)).filter(Boolean);
      const wanted = someOf(stringsOf(scopes).map(code), 12);
      return `${code(name)}${kind.length > 0 ? ` (${kind.join(" ")})` : ""}${wanted && ` with scopes ${wanted}`}`;
    });
    return [`- ${someOf(needs, 6, " and ") || "none"}`];
  });
}
