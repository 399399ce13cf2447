import type { Connection } from "./connection.js";
import { bundleOf, draftsField, graphOf, hitsOf, neighbourhoodOf, packOf, pageOf, searchBody } from "./payloads.js";
import { asRemoteError } from "./remote-error.js";
import type { CallOptions, SearchRequest, SourceClient } from "./source.js";

export function httpSource(connection: Connection): Omit<SourceClient, "readiness"> {
  const get = (route: string, options: CallOptions = {}, parameters = {}): Promise<unknown> =>
    connection.json(connection.at(route, { ...parameters, ...draftsField(options) }), { signal: options.signal });
  const post = (route: string, request: SearchRequest): Promise<unknown> =>
    connection.json(connection.at(route), { body: searchBody(request), signal: request.signal });
  return {
    context: async (request) => packOf(await post("/query", request)),
    search: async (request) => hitsOf(await post("/search", request)),
    async read(pageId, options) {
      // A URL would resolve these into another route.
      if (/^\.{0,2}$/.test(pageId)) return undefined;
      try {
        return pageOf(await get(`/read/${encodeURIComponent(pageId.replace(/\p{Cs}/gu, "\ufffd"))}`, options));
      } catch (error) {
        if (asRemoteError(error).details.status === 404) return undefined;
        throw error;
      }
    },
    graph: async (options) => graphOf(await get("/graph", options, { limit: options?.limit })),
    async neighbourhood(request) {
      const { seeds: seed, depth, direction, relations: relation, limit } = request;
      return neighbourhoodOf(await get("/graph/neighborhood", request, { seed, depth, direction, relation, limit }));
    },
    async bundle(options) {
      try {
        return bundleOf(await get("/source-bundle", options));
      } catch (error) {
        // An older server has only a manifest, but one that is down is not waited for twice.
        if (!["status", "invalid-reply", "too-large"].includes(asRemoteError(error).fault)) throw error;
        return bundleOf(await get("/manifest", options));
      }
    },
  };
}
