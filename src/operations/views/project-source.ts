import { isListing } from "../../retrieve/context/wiki.js";
import { Lines } from "../../text/lines.js";
import { projectOf } from "../authoring.js";
import type { AnswerSource } from "../bridge/question.js";
import { acrossAll } from "../federated.js";
import { homesOf } from "../homes.js";
import { questionText } from "../input.js";
import { query } from "../query.js";
import { compiledWiki } from "../wiki/status.js";
import type { Workspace } from "../workspace.js";

/** A passage may be one line, which says little by itself. */
const MIN_LINES = 16;

/** The project and its namespaces as one more source of evidence for a question. */
export function projectSource(workspace: Workspace, id: string): AnswerSource {
  const { name } = workspace.config();
  const context: AnswerSource["client"]["context"] = async ({ query: question, limit: topK }) => {
    const limitations: string[] = [];
    const wiki = await compiledWiki(projectOf(workspace));
    const { result: rows } = await acrossAll(
      workspace,
      { onSkipped: (skipped) => limitations.push(`${skipped.name} was left out: ${skipped.detail}`) },
      { kind: "search", question: questionText(question, workspace.config()), isJoined: true },
      async (reader) => {
        const found = await query(reader, { question, topK, onWarning: ({ message }) => limitations.push(message) });
        const paths = found.map(({ path }) => path);
        const homeOf = await reader.read(async (read) => homesOf(reader, read, wiki, paths), { mayBeEarly: true });
        return found.filter(({ path }) => !isListing(homeOf(path), path));
      },
    );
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
