// The context server as an A2A agent that answers any message with a context pack.

import type { Context, Hono } from "hono";
import type { ServedWiki } from "../../../operations/server/wiki.js";
import { recordsOf } from "../../../remote/fields.js";
import { recordOf } from "../../../text/loose.js";
import { a2aError, a2aJson, dialectOf, olderReply, task, taskIdsFor, textOfMessage } from "../a2a.js";
import { A2A_ROUTES, nameOf } from "./discovery.js";
import { type Operation, withScene } from "./operations.js";
import { readObject } from "./read-object.js";
import type { ContextPack, Result } from "./search-reply.js";
import type { ContextSettings } from "./settings.js";

const LISTED_EVIDENCE = 5;

export function mountA2a(app: Hono, wiki: ServedWiki, settings: ContextSettings, query: Operation): void {
  app.get(A2A_ROUTES.card, async (context) => {
    const { title, description } = await withScene(wiki, settings, false, nameOf);
    const hasToken = settings.access.token !== undefined;
    return context.json({
      name: title,
      description,
      url: A2A_ROUTES.send,
      version: WIKIPLANE_VERSION,
      capabilities: { streaming: false, pushNotifications: false },
      supportedInterfaces: [{ url: ownOrigin(context), protocolBinding: "HTTP+JSON", protocolVersion: "1.0" }],
      defaultInputModes: ["text/plain", "application/json"],
      defaultOutputModes: ["text/markdown", "application/json"],
      skills: [
        { id: "llmwiki_context", name: "Context pack", description: query.description, tags: ["wiki", "search"] },
      ],
      ...(hasToken && {
        securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
        securityRequirements: [{ schemes: { bearer: { list: [] } } }],
      }),
    });
  });

  // A bare colon would start a parameter.
  app.post(`/:action{${A2A_ROUTES.send.slice(1)}}`, async (context) => {
    const dialect = dialectOf(context);
    if (!dialect) return a2aError(context, 400, "VERSION_NOT_SUPPORTED", "This agent speaks A2A 1.0 and 0.3.");
    const body = await readObject(context);
    const pack = (await query.run(requestIn(body), "body")) as ContextPack;
    const result = { text: digestOf(pack), name: "llmwiki_context", data: pack };
    if (dialect === "1.0") return a2aJson(context, { task: task(taskIdsFor(body.message), "COMPLETED", result) });
    return context.json({ status: "completed", ...olderReply(result) });
  });
}

function requestIn({ data, text, message }: Record<string, unknown>): { query: unknown; limit: unknown } {
  const inParts = (key: string): unknown =>
    recordsOf(recordOf(message).parts)
      .map((part) => recordOf(part.data)[key])
      .find(Boolean);
  const { query, limit } = recordOf(data);
  return { query: query || text || inParts("query") || textOfMessage(message), limit: limit ?? inParts("limit") };
}

/** The Host has passed the guard. A proxy that adds TLS says so. */
function ownOrigin({ req }: Context): string {
  return `${req.header("x-forwarded-proto") === "https" ? "https" : "http"}://${req.header("host")}`;
}

function digestOf({ wiki_title, orientation, evidence, limitations }: ContextPack): string {
  const section = (heading: string, results: Result[]): string[] =>
    results.length === 0
      ? []
      : [
          heading,
          ...results.map(({ title, page_id, snippet }, at) => `[${at + 1}] ${title} (${page_id}) - ${snippet}`),
        ];
  return [
    `${wiki_title} context:`,
    ...section("Orientation:", orientation),
    ...section("Evidence:", evidence.slice(0, LISTED_EVIDENCE)),
    ...limitations,
  ].join("\n");
}
