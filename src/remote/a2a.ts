import { stringsOf } from "../text/json.js";
import { recordOf } from "../text/loose.js";
import { A2aAgent } from "./a2a-agent.js";
import type { Connection } from "./connection.js";
import { firstText } from "./fields.js";
import { packOf } from "./payloads.js";
import { RemoteError } from "./remote-error.js";
import type { SearchRequest, SourceClient, SourcePack } from "./source.js";

/** An agent only answers questions: it has no pages or graph to read. */
export function a2aSource(connection: Connection): Omit<SourceClient, "readiness"> {
  const agent = new A2aAgent(connection);
  async function context(request: SearchRequest): Promise<SourcePack> {
    const { query, signal, mode, limit, snippetChars, fields, excludePageIds = [], queryVariants } = request;
    const search = { limit, snippetChars, fields, excludePageIds: request.excludePageIds, queryVariants };
    const retrieval = mode && { schemaVersion: "llmwiki.retrieval.v1", searchMode: mode, search };
    const pack = packOf((await agent.send({ query, limit, retrieval }, "llmwiki_context", signal)).artifact);
    const wanted = pack.evidence.filter(
      ({ pageId, path }) => !excludePageIds.some((id) => id === pageId || id === path),
    );
    return { ...pack, evidence: wanted.slice(0, limit) };
  }
  const lacks = (what: string) => (): Promise<never> =>
    Promise.reject(new RemoteError("unsupported", `An A2A source cannot ${what}.`));
  return {
    context,
    search: async (request) => (await context(request)).evidence,
    read: lacks("give a whole page"),
    graph: lacks("give its graph"),
    neighbourhood: lacks("walk its graph"),
    async bundle(options) {
      const card = await agent.card(options?.signal);
      const flags = Object.entries(recordOf(card.capabilities)).flatMap(([name, value]) =>
        value === true ? name : [],
      );
      return {
        title: firstText(card.name) ?? "",
        description: firstText(card.description) ?? "",
        capabilities: [...flags, ...stringsOf(card.capabilities), ...stringsOf(recordOf(card.metadata).capabilities)],
        sourceRefs: [],
      };
    },
  };
}
