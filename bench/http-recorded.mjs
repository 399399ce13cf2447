// Replays requests that were recorded against llmwiki-serve, and compares status, shape, ids and visibility.
//   node bench/http-recorded.mjs <wiki folder> <folder of replies, with _requests.json>
// Scores, order, snippets, digests and prose may differ, and we may add keys.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ask, startWikiplane, usage, verdict } from "./support/http.mjs";
import { copyOf } from "./support/measure.mjs";

const [wiki, replies] = process.argv.slice(2);
if (!replies) usage("bench/http-recorded.mjs <wiki folder> <folder of replies>");

/** Keys whose values need only be of the same type. The graph's counts are of what is served, without the drafts. */
const FREE =
  /^(?:version|score|snippet|signature|bundle_id|graph_(?:node|edge)_count|limitations|excerpt|terms|suggested_terms)$/;
const RANKED = ["results", "evidence"];
const read = (name) => JSON.parse(readFileSync(join(replies, name), "utf8"));
const typeOf = (value) => (Array.isArray(value) ? "array" : value === null ? "null" : typeof value);
const keyOf = (item) =>
  item?.page_id ?? item?.id ?? item?.name ?? (item?.relation && `${item.source} ${item.relation} ${item.target}`);

function differences(theirs, ours, at, key = "") {
  if (typeOf(theirs) !== typeOf(ours)) return [`${at}: ${typeOf(ours)} in place of ${typeOf(theirs)}`];
  if (FREE.test(key) || theirs === "<description>") return [];
  if (key === "inputSchema")
    return Object.keys(theirs.properties)
      .filter((name) => !ours.properties[name])
      .map((name) => `${at}: no ${name}`);
  if (key === "outputSchema") return differences(theirs.type, ours.type, at);
  if (key === "content") return differences(JSON.parse(theirs[0].text), JSON.parse(ours[0].text), at);
  if (typeOf(theirs) === "object")
    return Object.keys(theirs).flatMap((name) => differences(theirs[name], ours[name], `${at}.${name}`, name));
  if (typeOf(theirs) !== "array")
    return theirs === ours ? [] : [`${at}: ${JSON.stringify(ours)} in place of ${JSON.stringify(theirs)}`];
  if (theirs.length !== ours.length) return [`${at}: ${ours.length} items in place of ${theirs.length}`];
  return theirs.flatMap((item, index) => {
    const twin = keyOf(item) ? ours.find((each) => keyOf(each) === keyOf(item)) : ours[index];
    return !twin && RANKED.includes(key) ? [] : differences(item, twin, `${at}[${keyOf(item) ?? index}]`);
  });
}

/** A page that another ranking puts past the limit must still be found, as it was recorded. */
async function rankedLower(url, { body }, theirs, ours) {
  const key = RANKED.find((name) => theirs[name]);
  const missing = (theirs[key] ?? []).filter((item) => !ours[key].some((each) => each.page_id === item.page_id));
  if (missing.length === 0) return [];
  const { results } = (await ask(`${url}/search`, { ...body, limit: 30 })).json();
  return missing.flatMap((item) => {
    const rank = results.findIndex(({ page_id }) => page_id === item.page_id);
    console.log(`         note: ${item.page_id} is ranked ${rank + 1} here, past the limit of ${body.limit}`);
    return differences(item, results[rank], `${key}[${item.page_id}]`);
  });
}

/** A pack's graph is about its evidence, so it must hold those pages, and nothing that the recorded whole graph lacks. */
function graphFaults({ evidence, graph }, whole) {
  const part = (name) =>
    graph[name].flatMap((item) =>
      differences(whole[name].find((each) => keyOf(each) === keyOf(item))?.metadata, item.metadata, keyOf(item)),
    );
  const absent = evidence.filter(({ page_id }) => !graph.nodes.some(({ id }) => id === `page:${page_id}`));
  return [...part("nodes"), ...part("edges"), ...absent.map(({ page_id }) => `the graph lacks ${page_id}`)];
}

const folder = copyOf(wiki, "wikiplane");
const [plain, withA2a] = [await startWikiplane(folder), await startWikiplane(folder, "--enable-a2a-compat")];
for (const recorded of read("_requests.json").filter(({ server }) => server.startsWith("llmwiki-serve"))) {
  const { url } = recorded.note?.includes("--enable-a2a-compat") ? withA2a : plain;
  const reply = await ask(url + recorded.path, recorded.body, recorded.headers);
  const [{ graph, ...theirs }, ours] = [read(recorded.file), reply.json()];
  verdict(`${recorded.method} ${recorded.path} (${recorded.file})`, [
    ...differences(recorded.status, reply.status, "status"),
    ...differences(theirs, ours, "body"),
    ...(await rankedLower(url, recorded, theirs, ours)),
    ...(graph ? graphFaults(ours, graph) : []),
  ]);
}
await Promise.all([plain.stop(), withA2a.stop()]);
