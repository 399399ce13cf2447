// The server's description of itself, for programs and for people.
import { A2A_ROUTES } from "./discovery.js";
import type { Operation } from "./operations.js";
import { objectSchema } from "./parameters.js";
import { REPLY_SCHEMAS, SCHEMAS } from "./reply-schemas.js";
import type { ContextSettings } from "./settings.js";

type Route = Pick<Operation, "method" | "path" | "description" | "parameters">;

const TITLE = "wikiplane context server";
const REFUSALS = {
  400: "The request is valid but cannot be honoured",
  401: "The bearer token is missing or wrong",
  403: "The Origin is not allowed",
  404: "There is no such page, or the wiki's folder is gone",
  413: "The body is too large",
  421: "The Host is not allowed",
  422: "A value is of the wrong type or out of range, or the wiki has no pages",
  503: "The index or the database cannot be read just now",
};

export function openApiDocument(operations: Operation[], settings: ContextSettings): object {
  const paths = routesOf(operations, settings).map((route) => [route.path, { [route.method]: describe(route) }]);
  const hasToken = settings.access.token !== undefined;
  return {
    openapi: "3.1.0",
    info: { title: TITLE, version: WIKIPLANE_VERSION },
    paths: Object.fromEntries(paths),
    ...(hasToken && { security: [{ bearer: [] }] }),
    components: {
      schemas: SCHEMAS,
      responses: Object.fromEntries(Object.entries(REFUSALS).map(([status, description]) => [status, { description }])),
      ...(hasToken && { securitySchemes: { bearer: { type: "http", scheme: "bearer" } } }),
    },
  };
}

export function plainManual(operations: Operation[], settings: ContextSettings): string {
  const entries = routesOf(operations, settings).map(({ method, path, description, parameters }) => {
    const rows = Object.entries(parameters).map(([name, { schema }]) => `    ${name.padEnd(18)}${schema.description}`);
    return [`${method.toUpperCase()} ${path}`, `  ${description}`, ...rows].join("\n");
  });
  return `${[`${TITLE} ${WIKIPLANE_VERSION}. Schemas are at /openapi.json.`, ...entries].join("\n\n")}\n`;
}

function routesOf(operations: Operation[], { hasA2a }: ContextSettings): Route[] {
  const other = (method: Route["method"], path: string, description: string): Route => ({
    method,
    path,
    description,
    parameters: {},
  });
  const a2a = [
    other("get", A2A_ROUTES.card, "The A2A agent card."),
    other("post", A2A_ROUTES.send, "Ask by A2A, and get a context pack."),
  ];
  return [
    ...operations,
    other("post", "/mcp", "MCP over Streamable HTTP; the handshake is optional."),
    other("post", "/mcp/stream", "The same as /mcp."),
    ...(hasA2a ? a2a : []),
  ];
}

function describe({ method, path, description, parameters }: Route): object {
  const json = (schema: object): object => ({ content: { "application/json": { schema } } });
  const schema = objectSchema(parameters);
  const inUrl = Object.entries(schema.properties).map(([name, own]) =>
    path.includes(`{${name}}`) ? { name, in: "path", required: true, schema: own } : { name, in: "query", schema: own },
  );
  return {
    operationId: `${method}${path.replace(/\{.*/, "").replace(/\W+/g, "_")}`.replace(/_$/, ""),
    summary: description,
    ...(method === "post" ? { requestBody: { required: true, ...json(schema) } } : { parameters: inUrl }),
    responses: {
      200: { description: "The answer", ...json(REPLY_SCHEMAS[path] ?? { type: "object" }) },
      ...Object.fromEntries(
        Object.keys(REFUSALS).map((status) => [status, { $ref: `#/components/responses/${status}` }]),
      ),
    },
  };
}
