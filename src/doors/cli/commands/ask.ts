import type { Answer } from "../../../model/answer.js";
import { ask } from "../../../operations/wiki/ask.js";
import { type Command, JSON_FLAG } from "../command.js";
import { MODEL_FLAGS } from "./model-flags.js";
import { withWorkspace } from "./with-workspace.js";

export const askCommand: Command = {
  arguments: "<question...>",
  about:
    "Have a model answer a question from the wiki's pages and the project's files, with citations. With no evidence, it is not called.",
  flags: {
    save: { help: "Keep the answer as a page of the wiki" },
    review: { help: "With --save: stage the page for review instead" },
    lang: { value: "name", help: "The answer's language; by default the question's" },
    ...MODEL_FLAGS,
    debug: { help: "Show what the model was given" },
    ...JSON_FLAG,
  },
  examples: [
    'ask "how are sessions signed?"',
    'ask "what limits the output?" --save',
    'ask "why?" --provider ollama --model llama3.1',
  ],
  async run(args, options, output) {
    let isLineOpen = false;
    const onText = (piece: string): void => {
      output.piece(piece);
      isLineOpen = !piece.endsWith("\n");
    };
    const result = await withWorkspace(options, ask, {
      question: args.subject,
      save: args.has("save"),
      review: args.has("review"),
      debug: args.has("debug"),
      lang: args.text("lang"),
      provider: args.text("provider"),
      model: args.text("model"),
      onText: args.has("json") ? undefined : onText,
    }).finally(() => isLineOpen && output.piece("\n"));
    const { publicationRefusal: refusal } = result;
    if (!args.has("json")) for (const notice of noticesOf(result)) output.notice(`wikiplane: ${notice}`);
    return {
      text: args.present(result, renderRest),
      hasFailed: refusal !== undefined && refusal.code !== "profile-disabled",
    };
  },
};

function noticesOf({ warnings = [], answerCitations, publicationRefusal: refusal }: Answer): string[] {
  const broken = answerCitations.citations.filter(({ status }) => status === "broken").map(({ target }) => target);
  return [
    ...warnings.map(({ code, message }) => `${code}: ${message}`),
    ...(refusal ? [`Not saved (${refusal.code}): ${refusal.message}`] : []),
    ...(!refusal && broken.length > 0 ? [`The answer links pages that do not exist: ${broken.join(", ")}.`] : []),
  ];
}

/** What follows the answer, which has been printed as it came. */
function renderRest({ answer, reasoning, refs, passages, saved, candidateId, debug }: Answer): string {
  if (answer === "") return `${reasoning} \`wikiplane ingest\` adds sources.`;
  const read = [
    ...refs.map(({ pageId }) => pageId),
    ...passages.map(({ path, start, end }) => `${path}:${start}-${end}`),
  ];
  return [
    `\nRead: ${read.join(", ")}`,
    ...(debug?.chunks ?? []).map(({ pageId, score, text }) => `\n--- ${pageId} (score=${score})\n${text}`),
    ...(saved ? [`Saved as queries/${saved}.`] : []),
    ...(candidateId ? [`It waits for review: wikiplane review show ${candidateId}`] : []),
  ].join("\n");
}
