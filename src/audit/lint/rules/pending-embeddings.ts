import { plural } from "../../../text/lines.js";
import { ofFile, type Rule } from "../rule.js";

export const pendingEmbeddings: Rule = {
  name: "pending-embeddings",
  severity: "warning",
  check({ layout, pendingEmbeddings: queue = [] }) {
    if (Array.isArray(queue) && queue.length === 0) return [];
    const cause = Array.isArray(queue)
      ? `llmwiki has yet to embed ${plural(queue.length, "page")}`
      : "llmwiki's queue of pages to embed cannot be read";
    return [ofFile(layout.pendingEmbeddings, `${cause}. Delete the file if you use \`wikiplane embed\` in its place.`)];
  },
};
