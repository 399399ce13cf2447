// The served pages as MCP resources, which clients let a person attach to a conversation.
import type { ServedWiki } from "../../../operations/server/wiki.js";
import { type Method, RPC, RpcError } from "../mcp-service.js";
import { nameOf, type Scene } from "./discovery.js";
import { withScene } from "./operations.js";
import { decodedId, pageReply } from "./page-reply.js";
import type { ContextSettings } from "./settings.js";

const PAGE_SIZE = 200;
const MARKDOWN = "text/markdown";

export function resourceMethods(wiki: ServedWiki, settings: ContextSettings): Record<string, Method> {
  const method =
    (reply: (scene: Scene, prefix: string, params: Record<string, unknown>) => Promise<object>): Method =>
    (params) =>
      withScene(wiki, settings, false, async (scene) =>
        reply(scene, `llmwiki://${encodeURIComponent((await nameOf(scene)).sourceId)}/pages/`, params),
      );
  return {
    "resources/list": method(async ({ view }, prefix, { cursor }) => {
      // The cursor is the last path given, so a list goes on rightly after pages have come or gone.
      const rest = view.catalogue.pages.filter(({ path }) => view.catalogue.shownPath(path) > String(cursor ?? ""));
      const pages = await view.pages(rest.slice(0, PAGE_SIZE));
      return {
        resources: pages.map(({ id, facts }) => ({
          uri: prefix + encodeURIComponent(id),
          name: id,
          title: facts.title,
          mimeType: MARKDOWN,
        })),
        ...(rest.length > PAGE_SIZE && { nextCursor: pages.at(-1)?.path }),
      };
    }),
    "resources/templates/list": method(async (_, prefix) => ({
      resourceTemplates: [{ uriTemplate: `${prefix}{page_id}`, name: "page", mimeType: MARKDOWN }],
    })),
    "resources/read": method(async (scene, prefix, { uri }) => {
      const isOurs = typeof uri === "string" && uri.startsWith(prefix);
      const page = isOurs ? await pageReply(scene, decodedId(uri.slice(prefix.length)), ["text"]) : {};
      if ("text" in page) return { contents: [{ uri, mimeType: MARKDOWN, text: page.text }] };
      throw new RpcError(RPC.params, "Resource not found", { uri });
    }),
  };
}
