// A namespace that is another server. Its pages are fetched whole, and then read as any plane's are.
import { readTexts } from "../../indexer/text-index.js";
import { WikiplaneError } from "../../model/errors.js";
import { fileId } from "../../model/ids.js";
import type { Neighbour } from "../../model/results.js";
import { connectSource } from "../../remote/connect.js";
import type { SourceClient, SourcePage } from "../../remote/source.js";
import type { Reader } from "../reader.js";
import { fixedReader, type Need, type Source } from "./source.js";

const HITS = 8;
const MAX_NEIGHBOURS = 120;
/** A line range or a section, after a page's path. */
const PART = /(?:(?::L?|#L)\d+(?:-L?\d+)?|(?<=\.md)#.*)$/s;

export function remoteSource(host: Reader, url: string, variable: string | undefined): Source {
  const client = (): SourceClient => {
    const token = variable && process.env[variable];
    if (variable && !token)
      throw new WikiplaneError("bad-config", `${variable} is not set.`, "Set it to the server's token.");
    return connectSource({ url, ...(token && { token }) });
  };
  return {
    readerFor: (need) =>
      need.kind === "symbols"
        ? undefined
        : fixedReader(host, async (read) => readTexts(await textsFor(client(), need), read)),
    neighbours: (id) => neighboursOf(client(), id),
    async stats() {
      const pages = (await client().bundle()).projection?.approvedPageCount;
      return pages === undefined ? {} : { pages, sources: pages };
    },
    close: async () => {},
  };
}

async function textsFor(client: SourceClient, need: Exclude<Need, { kind: "symbols" }>): Promise<Map<string, string>> {
  if (need.kind === "page") {
    const page = await pageAt(client, need.id);
    return new Map(page ? [[page.path, textOf(page)]] : []);
  }
  const request = { query: need.question, limit: HITS, ...(need.isLiteral && { mode: "literal" as const }) };
  const hits = need.isLiteral ? await client.search(request) : (await client.context(request)).evidence;
  const pages = hits.slice(0, HITS).map(async ({ pageId, path, title, snippet }): Promise<[string, string]> => {
    // A server that only answers questions still gives a snippet.
    const page = await client.read(pageId).catch(() => undefined);
    return [path || `${pageId}.md`, textOf(page ?? { title, text: snippet })];
  });
  return new Map(await Promise.all(pages));
}

/** A server leaves out front matter, and with it the title of a page that has no heading. */
function textOf({ title, text }: Pick<SourcePage, "title" | "text">): string {
  return text.includes(title) || !title ? text : `${text}\n\n${title}\n`;
}

function pageAt(client: SourceClient, id: string): Promise<SourcePage | undefined> {
  return client.read(id.replace(/^file:/, "").replace(PART, ""));
}

async function neighboursOf(client: SourceClient, id: string): Promise<Neighbour[]> {
  const page = await pageAt(client, id);
  if (!page) throw new WikiplaneError("not-found", `There is no page "${id}".`, "Search for it with a query.");
  const { seeds, nodes, edges } = await client.neighbourhood({ seeds: [page.id], depth: 1, limit: MAX_NEIGHBOURS });
  const pages = new Map(nodes.filter((node) => node.id.startsWith("page:")).map((node) => [node.id, node]));
  return edges.flatMap(({ source, target, relation }): Neighbour[] => {
    const direction = seeds.includes(source) ? "out" : seeds.includes(target) ? "in" : undefined;
    const far = pages.get(direction === "out" ? target : source);
    if (!direction || !far) return [];
    return [
      {
        concept_id: fileId(far.path),
        rel: relation === "links_to" ? "references" : relation,
        provenance: "extracted",
        title: far.label,
        category: "document",
        summary: "",
        token_count: 0,
        direction,
        line: null,
      },
    ];
  });
}
