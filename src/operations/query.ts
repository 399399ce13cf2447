import { knownLanguages } from "../extract/file-types.js";
import { WikiplaneError } from "../model/errors.js";
import { CATEGORIES } from "../model/pages.js";
import type { QueryRow } from "../model/results.js";
import { parseQuestion } from "../retrieve/ranking/question.js";
import { search } from "../retrieve/search/files.js";
import type { FileFilter } from "../store/plane.js";
import { oneOf, pathPrefix, questionText, wholeNumber } from "./input.js";
import type { Reader } from "./reader.js";
import { meaningOf } from "./vectors/meaning.js";
import { withFreshness } from "./wiki/freshness.js";

export interface QueryInput {
  question: string;
  /** How many rows at most: 12 by default, and all of them with `literal`. */
  topK?: number;
  /** `module`, `document`, `config`, `api` or `schema` for such pages only; `symbol` or `overview` for rows of symbols or folders. */
  category?: string;
  language?: string;
  pathPrefix?: string;
  /** Finds the text letter for letter, and lists every line that holds it. */
  literal?: boolean;
  /** Adds each signal's share of the score to each row. */
  explain?: boolean;
  /** Leaves out the rows that score less than half of the best, as a text answer does. */
  dropWeak?: boolean;
  /** Told when the project's vectors are missing, stale or unreachable. By default that is a notice. */
  onWarning?(warning: { code: string; message: string }): void;
}

/** The files that best answer a question, each with its best lines. */
export async function query(reader: Reader, input: QueryInput): Promise<QueryRow[]> {
  const text = questionText(input.question, reader.config());
  const count = wholeNumber("top-k", input.topK ?? 12, 1, 1000);
  const filter = {
    category: oneOf("category", input.category, CATEGORIES),
    language: oneOf("language", input.language, [...knownLanguages(), "openapi"]),
    pathPrefix: pathPrefix(reader.root, input.pathPrefix),
  };
  if (input.explain && (input.literal || !isOfFiles(filter))) {
    const hint = "Leave out explain, or else literal and the categories symbol and overview.";
    throw new WikiplaneError("usage", "Only a ranking of files can be explained.", hint);
  }
  if (input.literal) return (await literalRows(reader, text, filter)).slice(0, input.topK);
  const question = parseQuestion(text);
  const { explain, dropWeak, onWarning = ({ code, message }): void => reader.notify(`${code}: ${message}`) } = input;
  return reader.read(
    async (context) => {
      const { plane } = context;
      const meaning = isOfFiles(filter) ? await meaningOf(reader, plane, question) : undefined;
      for (const warning of meaning?.warnings ?? []) onWarning(warning);
      return withFreshness(
        reader,
        context,
        await search(plane, question, filter, count, { explain, dropWeak, meaning }),
      );
    },
    { mayBeEarly: true },
  );
}

async function literalRows(reader: Reader, text: string, filter: FileFilter): Promise<QueryRow[]> {
  if (!isOfFiles(filter)) {
    const cause = `A literal search lists lines of files, not rows of the category ${filter.category}.`;
    throw new WikiplaneError("usage", cause, "Choose module, document or config.");
  }
  const { searchLiteral } = await import("../retrieve/search/literal.js");
  return reader.read(({ plane }) => searchLiteral(plane, text, filter), { mayBeEarly: true });
}

function isOfFiles({ category }: FileFilter): boolean {
  return category !== "symbol" && category !== "overview";
}
