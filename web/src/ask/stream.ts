import type { Answer, AskEvent, AskInput } from "../../../src/doors/ui/ask.js";
import { send } from "../api.js";

export const NO_ANSWER: Answer = {
  answer: "",
  citations: [],
  steps: [],
  limitations: [],
  diagnostics: [],
  isEvidenceOnly: false,
};
const CUT = "The connection broke before the answer was whole. Check that the server is running, and ask again.";

/** `onProgress` is given the answer as far as it has come. */
export async function ask(
  input: AskInput,
  onProgress?: (answer: Answer) => void,
  signal?: AbortSignal,
): Promise<Answer> {
  const response = await send("POST", "/api/ask", input, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let answer = NO_ANSWER;
  for (let rest = ""; ; ) {
    const chunk = await reader?.read().catch(() => undefined);
    if (chunk?.value === undefined) throw new Error(CUT);
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const event of lines.map((line): AskEvent => JSON.parse(line))) {
      if (event.type === "done") return event.answer;
      if (event.type === "failed") throw new Error(event.message);
      if (event.type === "step") answer = { ...answer, steps: [...answer.steps, event.step] };
      else if (event.type === "citations") answer = { ...answer, citations: event.citations };
      else answer = { ...answer, answer: answer.answer + event.text };
    }
    onProgress?.(answer);
  }
}
