// A namespace that is another server. Its pages are fetched whole, and then read as any plane's are.
import { fileTypeOf } from "../../extract/file-types.js";
import { readTexts } from "../../indexer/text-index.js";
import { WikiplaneError } from "../../model/errors.js";
import { fileId } from "../../model/ids.js";
import { nameOfDocument } from "../../model/page-names.js";
import type { Neighbour } from "../../model/results.js";
import { connectSource } from "../../remote/connect.js";
import { asRemoteError } from "../../remote/remote-error.js";
import type { SourceClient, SourcePage } from "../../remote/source.js";
import { isRecord } from "../../text/json.js";
import type { Origin, Reader } from "../reader.js";
import { byNameWaitMs } from "./selection.js";
import { fixedReader, type Need, type Source } from "./source.js";

const HITS = 8;
const MAX_NEIGHBOURS = 120;
/** A line range or a section, after a page's path. */
const PART = /(?:(?::L?|#L)\d+(?:-L?\d+)?|(?<=\.md)#.*)$/s;

type Fetched = Pick<SourcePage, "path" | "title" | "text" | "reply">;

export function remoteSource(host: Reader, url: string, variable: string | undefined): Source {
  const connect = (): SourceClient => {
    const token = variable && process.env[variable];
    if (variable && !token)
      throw new WikiplaneError("bad-config", `${variable} is not set.`, "Set it to the server's token.");
    return connectSource({ url, timeoutMs: byNameWaitMs(host.config()), ...(token && { token }) });
  };
  const asking = <Value>(ask: (client: SourceClient) => Promise<Value>): Promise<Value> =>
    ask(connect()).catch((error: unknown) => {
      if (asRemoteError(error).fault !== "unauthorized") throw error;
      if (variable)
        throw new WikiplaneError(
          "bad-config",
          `The server refuses the token in ${variable}.`,
          "Set it to the server's token.",
        );
      const hint = "Put it in an environment variable, and add the namespace anew with --credentials-env <variable>.";
      throw new WikiplaneError("bad-config", "The server asks for a token.", hint);
    });
  return {
    readerFor(need) {
      if (need.kind === "symbols") return undefined;
      let pages: Fetched[] = [];
      const reader = fixedReader(host, async (read) => {
        pages = await asking((client) => pagesFor(client, need));
        return readTexts(new Map(pages.map((page) => [page.path, textOf(page)])), read);
      });
      return { ...reader, originOf: (path) => originOf(pages.find((page) => page.path === path)) };
    },
    neighbours: (id) => asking((client) => neighboursOf(client, id)),
    async stats() {
      const pages = (await asking((client) => client.bundle())).projection?.approvedPageCount;
      return pages === undefined ? {} : { pages, sources: pages };
    },
    close: async () => {},
  };
}

async function pagesFor(client: SourceClient, need: Exclude<Need, { kind: "symbols" }>): Promise<Fetched[]> {
  if (need.kind === "page") {
    const page = await pageAt(client, need.id);
    return page ? [page] : [];
  }
  const request = { query: need.question, limit: HITS, ...(need.isLiteral && { mode: "literal" as const }) };
  const hits = need.isLiteral ? await client.search(request) : (await client.context(request)).evidence;
  const pages = hits.slice(0, HITS).map(async ({ pageId, path, title, snippet }): Promise<Fetched> => {
    // A server that only answers questions still gives a snippet.
    const page = await client.read(pageId).catch(() => undefined);
    // The hits of one API spec share its path, and their pages do not.
    return { ...(page ?? { title, text: snippet }), path: page?.path || path || `${pageId}.md` };
  });
  return Promise.all(pages);
}

/** A server that stands before a database tells it. */
function originOf(page: Fetched | undefined): Origin | undefined {
  const { plane, commit } = page?.reply ?? {};
  return typeof plane === "string" && typeof commit === "string" ? { plane, commit } : undefined;
}

/** A server gives the front matter apart, though it may be all that a note holds, and its only title. */
function textOf({ path, title, text, reply }: Fetched): string {
  if (fileTypeOf(path).language !== "markdown") return text;
  const isTitleKnown = text.includes(title) || title === nameOfDocument(path).replaceAll("-", " ");
  const fields = { ...(!isTitleKnown && { title }), ...(isRecord(reply?.frontmatter) && reply.frontmatter) };
  const written = (key: string): string => (/^[A-Za-z][\w-]*$/.test(key) ? key : JSON.stringify(key));
  const lines = Object.entries(fields).map(([key, value]) => `${written(key)}: ${JSON.stringify(value)}\n`);
  return lines.length > 0 ? `---\n${lines.join("")}---\n${text}` : text;
}

function pageAt(client: SourceClient, id: string): Promise<SourcePage | undefined> {
  if (/^(?:sym|dir|tag):/.test(id))
    throw new WikiplaneError("not-found", "A server gives files, not symbols, folders or tags.", "Give a file's path.");
  return client.read(id.replace(/^(?:file|api):/, "").replace(PART, ""));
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
