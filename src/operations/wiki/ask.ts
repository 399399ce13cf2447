import { answerFrom, debugOf, groundsOf, refTo } from "../../author/ask/answer.js";
import { linksOf, ShownLines } from "../../author/ask/citations.js";
import { type Evidence, type EvidenceRequest, gatherEvidence } from "../../author/ask/evidence.js";
import { answerPlace, saveAnswer } from "../../author/ask/save.js";
import { withFollowedCitations } from "../../author/wiki/cited-files.js";
import { openWiki, orWarn, type Wiki } from "../../author/wiki/wiki.js";
import { Chat } from "../../llm/chat.js";
import { type ChatChoice, chatSettings } from "../../llm/chat-settings.js";
import { readVariables } from "../../llm/variables.js";
import type { Answer, FoundPages } from "../../model/answer.js";
import { WikiplaneError } from "../../model/errors.js";
import { parseQuestion } from "../../retrieve/ranking/question.js";
import { oneLine } from "../../text/lines.js";
import { redactSecrets } from "../../text/secrets.js";
import { projectOf } from "../authoring.js";
import { questionText } from "../input.js";
import { meaningOf } from "../vectors/meaning.js";
import type { Workspace } from "../workspace.js";

const EVIDENCE_TOKENS = 6000;
const CHARACTERS_PER_TOKEN = 4;
const FOR_ANSWER = { mostPages: 5, mostFiles: 5 };
const FOR_SEARCH = { mostPages: 10, mostFiles: 0 };

export interface AskInput extends ChatChoice {
  question: string;
  /** Keep the answer as a page of the wiki. */
  save?: boolean;
  /** With `save`: stage it for review instead. */
  review?: boolean;
  /** Add what the model was shown. */
  debug?: boolean;
  /** The answer's language; by default the question's. */
  lang?: string;
  /** Gets the answer piece by piece, as the model writes it. */
  onText?(piece: string): void;
  signal?: AbortSignal;
}

/** A model's answer from the wiki's pages and the project's files, with citations. */
export async function ask(workspace: Workspace, input: AskInput): Promise<Answer> {
  const question = redactSecrets(questionText(input.question, workspace.config()));
  const { save = false, review = false, onText, signal } = input;
  if (review && !save) throw new WikiplaneError("usage", "Only an answer that is saved can be reviewed.", "Add save.");
  const chat = new Chat(chatSettings(workspace.root, input), { onNotice: (message) => workspace.notify(message) });
  const variables = readVariables(workspace.root);
  const language = oneLine(input.lang ?? variables.text("OUTPUT_LANG") ?? "", 60) || undefined;
  const budgetTokens = Math.min(
    EVIDENCE_TOKENS,
    (variables.number("PROMPT_BUDGET_CHARS") ?? Number.POSITIVE_INFINITY) / CHARACTERS_PER_TOKEN,
  );

  const wiki = openWiki(projectOf(workspace));
  const place = save ? answerPlace(wiki, question) : undefined;
  const evidence = await evidenceFor(workspace, wiki, question, {
    ...FOR_ANSWER,
    without: place && `${place.directory}/${place.slug}`,
  });
  const { text, shown } = await answerFrom(wiki, chat, evidence, { question, language, budgetTokens, onText, signal });
  const lines = new ShownLines(wiki, shown);
  const unsupported = lines.unsupported(text);
  const message = `The answer cites lines that the model was not shown: ${oneLine(unsupported.join(", "), 300)}`;
  const warnings = [
    ...evidence.warnings,
    ...(unsupported.length > 0 ? [{ code: "unsupported-citation", message }] : []),
  ];
  const citations = orWarn(wiki, () => linksOf(wiki, text)) ?? [];
  return {
    answer: text,
    ...(save && text !== "" && (await saveAnswer(wiki, { question, body: lines.forSaving(text), review }))),
    ...groundsOf(shown),
    answerCitations: { version: 1, citations },
    usage: chat.usage,
    ...(warnings.length > 0 && { warnings }),
    ...(input.debug && { debug: debugOf(shown) }),
  };
}

/** The wiki's pages that bear on a question, whole. It needs no model. */
export async function searchPages(workspace: Workspace, input: { question: string }): Promise<FoundPages> {
  const question = questionText(input.question, workspace.config());
  const { pages, warnings } = await evidenceFor(workspace, openWiki(projectOf(workspace)), question, FOR_SEARCH);
  return {
    pages: pages.map(({ page: { slug, title = slug, summary, body }, citations }) => ({
      slug,
      title,
      summary,
      body: withFollowedCitations(body, citations),
    })),
    refs: pages.map((page) => refTo(page, true)),
    warnings,
  };
}

function evidenceFor(
  workspace: Workspace,
  wiki: Wiki,
  text: string,
  request: Omit<EvidenceRequest, "question" | "meaning">,
): Promise<Evidence> {
  const question = parseQuestion(text);
  return workspace.read(async ({ plane }) =>
    gatherEvidence(wiki, plane, { ...request, question, meaning: await meaningOf(workspace, plane, question) }),
  );
}
