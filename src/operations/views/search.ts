import { fileTypeOf } from "../../extract/file-types.js";
import { readFrontMatter } from "../../extract/markdown/front-matter.js";
import { distinct } from "../../model/collections.js";
import type { QueryRow } from "../../model/results.js";
import type { LiveSearch } from "../../model/views.js";
import { parseQuestion } from "../../retrieve/ranking/question.js";
import { symbolHit } from "../../retrieve/stubs.js";
import { completeWord, definitionsStartingWith } from "../../retrieve/views/completion.js";
import type { Plane } from "../../store/plane.js";
import { Lines } from "../../text/lines.js";
import { type InNamespace, query } from "../federated.js";
import { pathPrefix, questionText } from "../input.js";
import type { QueryInput } from "../query.js";
import type { Workspace } from "../workspace.js";

const OPENING_LINES = 7;
const OPENING_LENGTH = 1200;

type LiveSearchInput = Pick<QueryInput, "question" | "topK" | "category" | "language" | "pathPrefix" | "literal"> &
  InNamespace;

/** A query whose last word may be unfinished, unless a space follows it. */
export async function searchAsTyped(workspace: Workspace, input: LiveSearchInput): Promise<LiveSearch> {
  const typed = questionText(input.question, workspace.config());
  // Only the project's own words are at hand to finish it with.
  const isLocal = ["all", "local"].includes(input.namespace ?? "all");
  const word =
    !isLocal || input.literal || /\s$/.test(input.question) ? "" : (/\w+$/.exec(typed.slice(-80))?.[0] ?? "");
  const filter = { language: input.language, pathPrefix: pathPrefix(workspace.root, input.pathPrefix) };
  const wantsDefinitions = word === typed && (input.category ?? "module") === "module";
  const { definitions, completion } = await workspace.read(async ({ plane }) => ({
    definitions: wantsDefinitions ? await definitionsStartingWith(plane, word, filter) : [],
    completion: await completeWord(plane, word),
  }));
  const isName = /[a-z\d][A-Z]|_/.test(word);
  const whole = isName ? (definitions[0]?.name ?? completion) : completion;
  const question = whole === undefined ? typed : typed.slice(0, -word.length) + whole;

  const warnings: string[] = [];
  const rows = await query(workspace, {
    ...input,
    question,
    onWarning: ({ message }) => warnings.push(message),
    onSkipped: ({ name, detail, hint }) => warnings.push(`${name} was left out: ${detail} ${hint}`),
  });
  const { words, terms } = parseQuestion(question);
  return {
    definitions: definitions.map((symbol) => symbolHit(symbol)),
    rows: await workspace.read(({ plane }) => withLineNumbers(plane, rows)),
    marks: input.literal ? [typed] : distinct([...words, ...terms.keys()]).filter((mark) => !/^\w{1,2}$/.test(mark)),
    isLiteral: input.literal ?? false,
    warnings,
  };
}

/** A row gives the lines of its passage, and its snippet starts somewhere within them. */
async function withLineNumbers(plane: Plane, rows: QueryRow[]): Promise<LiveSearch["rows"]> {
  const hasLines = ({ concept_id, matches }: QueryRow): boolean => /^(?:file|sym):/.test(concept_id) && !matches;
  const texts = await plane.texts(rows.filter(hasLines).map(({ path }) => path));
  return rows.map((row) => {
    const isApi = row.category === "api" || row.category === "schema";
    const shown = { ...row, language: isApi ? "markdown" : fileTypeOf(row.path).language };
    if (!hasLines(row)) return shown;
    const lines = new Lines(texts.get(row.path) ?? "");
    const bodyLine = shown.language === "markdown" ? readFrontMatter(lines.text).bodyLine : 1;
    const passage = new Lines(lines.slice(row.start_line, row.end_line));
    const at = passage.text.indexOf(row.snippet);
    const line = row.start_line + passage.lineAt(at) - 1;
    if (line >= bodyLine || bodyLine > lines.count) return at < 0 ? shown : { ...shown, snippet_line: line };
    // What matches a page's title matches its front matter, but a person wants to see how the page begins.
    const opening = lines.slice(bodyLine, bodyLine + OPENING_LINES - 1);
    const blank = /^\n*/.exec(opening)?.[0].length ?? 0;
    return {
      ...shown,
      start_line: 0,
      end_line: 0,
      snippet: opening.slice(blank, OPENING_LENGTH),
      snippet_line: bodyLine + blank,
    };
  });
}
