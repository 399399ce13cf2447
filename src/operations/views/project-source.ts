import { isListing } from "../../retrieve/context/wiki.js";
import { Lines } from "../../text/lines.js";
import { projectOf } from "../authoring.js";
import type { AnswerSource } from "../bridge/question.js";
import { query } from "../federated.js";
import { compiledWiki } from "../wiki/status.js";
import type { Workspace } from "../workspace.js";

/** A passage may be one line, which says little by itself. */
const MIN_LINES = 16;

/** The project and its namespaces as one more source of evidence for a question. */
export function projectSource(workspace: Workspace, id: string): AnswerSource {
  const { name } = workspace.config();
  const context: AnswerSource["client"]["context"] = async ({ query: question, limit: topK }) => {
    const limitations: string[] = [];
    const found = await query(workspace, {
      question,
      topK,
      onWarning: ({ message }) => limitations.push(message),
      onSkipped: (skipped) => limitations.push(`${skipped.name} was left out: ${skipped.detail}`),
    });
    const wiki = await compiledWiki(projectOf(workspace));
    const rows = found.filter(({ namespace, path }) => namespace || !isListing(wiki, path));
    if (rows[0]?.guess) limitations.push("Nothing matches the question well; this is only the nearest.");
    // A row's snippet is a few lines, and an answer needs the whole passage.
    const own = rows.filter(({ namespace }) => !namespace).map(({ node_id }) => node_id);
    const texts = await workspace.read(({ plane }) => plane.texts(own));
    const evidence = rows.map((row) => {
      const { concept_id: pageId, title, path, score, start_line: startLine } = row;
      const hit = { pageId, title, path, score, sourceRefs: [] };
      if (row.draft) limitations.push(`${title} is a draft.`);
      if (row.freshness === "stale" || row.freshness === "orphaned") limitations.push(`${title} is ${row.freshness}.`);
      const text = row.namespace ? undefined : texts.get(row.node_id);
      if (text === undefined || pageId.startsWith("api:")) return { ...hit, snippet: text ?? row.snippet };
      const lines = new Lines(text);
      const endLine = Math.min(lines.count, Math.max(row.end_line, startLine + MIN_LINES - 1));
      return { ...hit, snippet: lines.slice(startLine, endLine), startLine, endLine };
    });
    return { title: name, description: "", orientation: [], limitations, graph: { nodes: [], edges: [] }, evidence };
  };
  return { id, name, client: { context } };
}
