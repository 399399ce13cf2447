// Has the model write whole pages, and the paragraphs that revisions need.
import { estimateTokens } from "../../text/tokens.js";
import { allOf, type Checked, withinWindow } from "./asker.js";
import { splitIntoParts, tokensOf } from "./parts.js";
import { pageQuestion, type RevisionTask, revisionQuestion, revisionShape } from "./prompts.js";
import { checkReply } from "./reply.js";
import type { Run, Topic } from "./run.js";

/** The answers to one request must fit in one reply. */
const MAX_TASKS = 16;
const MAX_OLD_TOKENS = 2000;

/** Lines that one request cannot hold give further sections. */
export async function writePage({ asker, style, partTokens }: Run, topic: Topic): Promise<string[]> {
  const sections = splitIntoParts(topic.spans, partTokens).map((part, at) =>
    withinWindow(part, (spans, isFirst) =>
      asker.text(pageQuestion(topic, spans, at > 0 || !isFirst, style), (reply) => checkReply(reply, spans)),
    ),
  );
  return (await allOf(sections)).flat(2);
}

/** The blocks for each task. Tasks of different pages share requests, so an edit costs the same however many cite it. */
export function revise(run: Run, tasks: RevisionTask[]): Map<RevisionTask, () => Promise<string[]>> {
  const answers = new Map<RevisionTask, () => Promise<string[]>>();
  for (const batch of batchesOf(tasks, run.partTokens)) {
    let asked: Promise<string[][][]> | undefined;
    for (const [at, task] of batch.entries()) {
      answers.set(task, async () => {
        asked ??= withinWindow(batch, (some) => askBatch(run, some));
        return (await asked).flat()[at] ?? [];
      });
    }
  }
  return answers;
}

function batchesOf(tasks: RevisionTask[], partTokens: number): RevisionTask[][] {
  const batches: { tasks: RevisionTask[]; all: number; old: number }[] = [];
  for (const task of tasks) {
    const old = estimateTokens(task.paragraph ?? "");
    const all = old + tokensOf(task.spans);
    const last = batches.at(-1);
    if (last && last.tasks.length < MAX_TASKS && last.all + all <= partTokens && last.old + old <= MAX_OLD_TOKENS) {
      last.tasks.push(task);
      last.all += all;
      last.old += old;
    } else batches.push({ tasks: [task], all, old });
  }
  return batches.map((batch) => batch.tasks);
}

function askBatch({ asker, style }: Run, tasks: RevisionTask[]): Promise<string[][]> {
  return asker.object(
    revisionQuestion(tasks, style),
    revisionShape(tasks.length),
    ({ paragraphs }): Checked<string[][]> => {
      const checked = tasks.map(({ spans }, at): Checked<string[]> => {
        const texts = paragraphs.filter(({ task }) => task === at + 1).map(({ text }) => text);
        if (texts.length === 0) return { problems: ["It has no answer."] };
        return texts.join("").trim() === "" ? { value: [] } : checkReply(texts.join("\n\n"), spans);
      });
      const problems = checked.flatMap((one, at) =>
        "problems" in one ? one.problems.map((problem) => `Task ${at + 1}: ${problem}`) : [],
      );
      return problems.length > 0 ? { problems } : { value: checked.map((one) => ("value" in one ? one.value : [])) };
    },
  );
}
