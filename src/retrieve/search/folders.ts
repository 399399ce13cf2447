import { distinct } from "../../model/collections.js";
import { rounded } from "../../model/numbers.js";
import { folderOf, foldersAbove, nameOf } from "../../model/paths.js";
import type { QueryRow } from "../../model/results.js";
import type { FileFilter, Plane } from "../../store/plane.js";
import { termsOf } from "../../text/terms.js";
import type { Question } from "../ranking/question.js";
import { rank } from "../ranking/rank.js";
import { folderStub } from "../stubs.js";

import { SCORE_DIGITS } from "./place.js";

/** Folders count by their best files, and double if the question names them. */
export async function folderRows(
  plane: Plane,
  asked: Question,
  filter: FileFilter,
  count: number,
): Promise<QueryRow[]> {
  const { ranked: files, question, misspelt } = await rank(plane, asked, filter, count);
  const ranked = files.filter(({ evidence }) => !evidence.file.api);
  const folders = distinct(
    ranked.flatMap(({ evidence }) =>
      foldersAbove(evidence.file.path).filter((folder, depth) => depth === 0 || isNamed(folder, question)),
    ),
  );
  const scored = folders
    .map((folder) => {
      const inside = ranked.filter(
        ({ evidence: { file } }) =>
          folderOf(file.path) === folder || (folder !== "" && file.path.startsWith(`${folder}/`)),
      );
      const score = inside.slice(0, 3).reduce((total, entry, at) => total + entry.score / (at + 1), 0);
      return { folder, score: score * (isNamed(folder, question) ? 2 : 1) };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, count);
  const rows: QueryRow[] = [];
  for (const { folder, score } of scored) {
    const stub = folderStub(folder, await plane.filesUnder(folder));
    rows.push({
      ...stub,
      score: rounded(score / (scored[0]?.score ?? 1), SCORE_DIGITS),
      path: folder || ".",
      start_line: 0,
      end_line: 0,
      snippet: "",
      reason: stub.summary,
      ...(misspelt.length > 0 && { misspelt }),
    });
  }
  return rows;
}

function isNamed(folder: string, question: Question): boolean {
  return termsOf(nameOf(folder)).some((term) => question.terms.has(term));
}
