// What the hook says. It states facts, because a client may take an order in a tool's result for an attack.
import { compareText } from "../../model/paths.js";
import { parseQuestion } from "../../retrieve/ranking/question.js";
import { search } from "../../retrieve/search/files.js";
import type { Plane } from "../../store/plane.js";
import { oneLine, plural } from "../../text/lines.js";
import { countThatFit, estimateTokens } from "../../text/tokens.js";
import type { Sought } from "./tool-call.js";

const BUDGET_TOKENS = 140;
const MAX_HITS = 3;
const WEAK_SCORE = 0.35;
const REMINDER =
  'This project has a wikiplane index: wiki_query, or `wikiplane query "<question>"`, finds files and lines for fewer tokens than searching and reading.';
const LAG = "(may lag behind recent edits)";

/** A file is named from the project's root. */
export async function reminderFor(plane: Plane, sought: Sought): Promise<string> {
  const { heading, rows } = "file" in sought ? await importers(plane, sought.file) : await hits(plane, sought.words);
  const opening = `${REMINDER}\n${heading} ${LAG}:`;
  const lines = rows.map((row) => `- ${oneLine(row, 300)}`);
  const shown = lines.slice(0, countThatFit(lines, BUDGET_TOKENS - estimateTokens(opening), String));
  return shown.length > 0 ? [opening, ...shown].join("\n") : REMINDER;
}

async function hits(plane: Plane, words: string): Promise<{ heading: string; rows: string[] }> {
  const found = words === "" ? [] : await search(plane, parseQuestion(words), {}, MAX_HITS);
  const rows = found
    .filter(({ score }) => score >= WEAK_SCORE)
    .map(
      ({ path, start_line, end_line, symbol = "" }) =>
        `${path}${start_line > 0 ? `:${start_line}-${end_line}` : ""} ${symbol}`,
    );
  return { heading: "Its best hits for this search", rows };
}

/** The agent is about to see the file itself, so what is news to it is who depends on it. */
async function importers(plane: Plane, path: string): Promise<{ heading: string; rows: string[] }> {
  const handles = (await plane.files([path])).map(({ handle }) => handle);
  const links = (await plane.links(handles, "in", ["references"])).sort(
    (a, b) => Number(a.farIsTest) - Number(b.farIsTest) || compareText(a.farPath, b.farPath),
  );
  const rows = links.slice(0, MAX_HITS).map(({ farPath, lines: [line] }) => (line ? `${farPath}:${line}` : farPath));
  return { heading: `It has ${plural(links.length, "reference")} to this file`, rows };
}
