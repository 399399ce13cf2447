import { CATEGORIES } from "../model/pages.js";
import type { QueryRow } from "../model/results.js";
import { parseQuestion } from "../retrieve/question.js";
import { search } from "../retrieve/search.js";
import { oneOf, questionText, wholeNumber } from "./input.js";
import type { Workspace } from "./workspace.js";

export interface QueryInput {
  question: string;
  /** How many rows at most; 12 by default. */
  topK?: number;
  /** `module`, `document` or `config` for such files only; `symbol` or `overview` for rows of symbols or folders. */
  category?: string;
}

/** The files that best answer a question, each with its best lines. */
export async function query(workspace: Workspace, input: QueryInput): Promise<QueryRow[]> {
  const question = parseQuestion(questionText(input.question, workspace.config()));
  const count = wholeNumber("top-k", input.topK ?? 12, 1, 1000);
  const filter = { category: oneOf("category", input.category, CATEGORIES) };
  return workspace.read(({ plane }) => search(plane, question, filter, count));
}
