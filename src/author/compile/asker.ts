// Puts a compile's questions to the model: a few at a time, and none whose answer is already saved.
import type * as z from "zod/mini";
import { type Chat, type ChatRequest, isSetupFault, isTooLong, wholeText } from "../../llm/chat.js";
import { jsonSchemaOf, parseReply } from "../../llm/structured.js";
import { cached } from "../../model/collections.js";
import { WikiplaneError } from "../../model/errors.js";
import { estimateTokens } from "../../text/tokens.js";
import type { Answers } from "./answers.js";
import { type Question, repairQuestion } from "./prompts.js";

const MAX_ATTEMPTS = 3;
/** After this many failed requests in a row, the server is taken to be down. */
const MAX_FAULTS_IN_A_ROW = 8;

/** What code makes of a reply: its value, or what the model should mend. */
export type Checked<Value> = { value: Value } | { problems: string[] };

/** Ends the work on one source or page in a dry run, where its answer would be needed. */
export class NotAsked extends Error {}

export interface AskerOptions {
  answers: Answers;
  /** Called at the first question that has no saved answer. Without it this is a dry run. */
  connect: (() => Chat) | undefined;
  concurrency: number;
  signal: AbortSignal | undefined;
  onProgress(done: number, total: number): void;
}

export class Asker {
  /** Calls that a dry run would make. */
  readonly planned = { calls: 0, inputTokens: 0 };
  reused = 0;
  /** Why no further call is made. */
  stoppedBy: unknown;
  private readonly options: AskerOptions;
  private readonly asked = new Map<string, Promise<string>>();
  private readonly waiting: (() => void)[] = [];
  private readonly calls = { queued: 0, running: 0, done: 0 };
  private faultsInARow = 0;
  private chat: Chat | undefined;

  constructor(options: AskerOptions) {
    this.options = options;
  }

  get usage(): Chat["usage"] {
    return this.chat?.usage ?? { calls: 0, inputTokens: 0, outputTokens: 0 };
  }

  text<Value>(question: Question, check: (text: string) => Checked<Value>): Promise<Value> {
    return this.untilSound(question, undefined, check);
  }

  object<Shape, Value>(
    question: Question,
    schema: z.ZodMiniType<Shape>,
    check: (reply: Shape) => Checked<Value>,
  ): Promise<Value> {
    return this.untilSound(question, schema, (text) => {
      const reply = parseReply(text, schema);
      return "value" in reply ? check(reply.value) : { problems: [reply.problem] };
    });
  }

  /** A reply that needs repair stays saved, so that a resumed run goes straight on to the repair. */
  private async untilSound<Value>(
    first: Question,
    schema: z.ZodMiniType | undefined,
    check: (text: string) => Checked<Value>,
  ): Promise<Value> {
    const { answers } = this.options;
    const keys: string[] = [];
    for (let attempt = 1, question = first; ; attempt++) {
      const key = answers.keyOf(question);
      keys.push(key);
      const checked = check(await cached(this.asked, key, () => this.answer(key, question, schema)));
      if ("value" in checked) return checked.value;
      if (attempt === MAX_ATTEMPTS) {
        if (this.options.connect) for (const refused of keys) answers.refuse(refused);
        const cause = `The model's reply was refused ${attempt} times: ${checked.problems[0]}`;
        throw new WikiplaneError("provider", cause, "Try again, or choose another with LLMWIKI_MODEL.");
      }
      question = repairQuestion(first, checked.problems, attempt);
    }
  }

  private async answer(key: string, question: Question, schema: z.ZodMiniType | undefined): Promise<string> {
    const { answers, connect, signal } = this.options;
    const saved = answers.find(key);
    if (saved !== undefined) {
      this.reused++;
      return saved;
    }
    const { system, hint } = question;
    const prompt = (): string => `${hint?.() ?? ""}${question.prompt}`;
    if (!connect) {
      this.planned.calls++;
      this.planned.inputTokens += estimateTokens(
        system + prompt() + (schema ? JSON.stringify(jsonSchemaOf(schema)) : ""),
      );
      throw new NotAsked();
    }
    return this.inTurn(async () => {
      const chat = this.connected(connect);
      const request: ChatRequest = {
        system,
        prompt: prompt(),
        signal,
        onReply: ({ text }, isUsable) => answers.save(key, text, isUsable),
      };
      return schema ? (await chat.object(request, schema)).reply.text : wholeText(await chat.text(request));
    });
  }

  private connected(connect: () => Chat): Chat {
    if (this.chat) return this.chat;
    const chat = connect();
    this.options.answers.prepare();
    this.chat = chat;
    return chat;
  }

  private async inTurn(call: () => Promise<string>): Promise<string> {
    const { calls, options } = this;
    calls.queued++;
    if (calls.running < options.concurrency) calls.running++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      if (options.signal?.aborted) this.stoppedBy ??= options.signal.reason;
      if (this.stoppedBy !== undefined) throw this.stoppedBy;
      const text = await call();
      this.faultsInARow = 0;
      return text;
    } catch (error) {
      if (this.endsTheRun(error)) this.stoppedBy ??= error;
      throw error;
    } finally {
      if (this.stoppedBy === undefined) options.onProgress(++calls.done, calls.queued);
      const next = this.waiting.shift();
      if (next) next();
      else calls.running--;
    }
  }

  private endsTheRun(error: unknown): boolean {
    if (!(error instanceof WikiplaneError) || error.code !== "provider" || isSetupFault(error)) return true;
    return "status" in error && !isTooLong(error) && ++this.faultsInARow >= MAX_FAULTS_IN_A_ROW;
  }
}

/** Like `Promise.all`, but waits for every one, so that no call is left running and each reply is saved. */
export async function allOf<Value>(promises: Promise<Value>[]): Promise<Value[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

/** Asks about the items together, or in halves if they are more than the model's window holds. */
export async function withinWindow<Item, Value>(
  items: Item[],
  ask: (some: Item[], isFirst: boolean) => Promise<Value>,
  isFirst = true,
): Promise<Value[]> {
  try {
    return [await ask(items, isFirst)];
  } catch (error) {
    if (!isTooLong(error) || items.length < 2) throw error;
    const middle = Math.ceil(items.length / 2);
    // One after the other: if nothing fits, that shows after a few requests.
    const first = await withinWindow(items.slice(0, middle), ask, isFirst);
    return [...first, ...(await withinWindow(items.slice(middle), ask, false))];
  }
}
