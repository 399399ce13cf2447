// The conversation lives outside the view, so an answer goes on arriving while a cited page is read.
import type { Answer, AskInput } from "../../../src/doors/ui/ask.js";
import { cached } from "../../../src/model/collections.js";
import { KeptStore, Store } from "../store.js";
import { ask, NO_ANSWER } from "./stream.js";

export interface Turn {
  id: string;
  question: string;
  answer: Answer;
  /** The other bridge that was asked. */
  bridgeId?: string;
  isWhole: boolean;
  problem?: string;
}

const KEPT_TURNS = 50;
const HISTORY_TURNS = 6;
const conversations = new Map<string, Conversation>();

/** Several projects take turns on one port, and so share the browser's storage. */
export function conversationOf(projectKey: string): Conversation {
  return cached(conversations, projectKey, () => new Conversation(projectKey));
}

export class Conversation {
  readonly turns: KeptStore<Turn[]>;
  /** The next question, as far as it is typed. */
  readonly draft = new Store("");
  readonly running = new Store<{ id: string; stop(): void } | undefined>(undefined);

  constructor(projectKey: string) {
    this.turns = new KeptStore<Turn[]>(`conversation.${projectKey}`, []);
    addEventListener("pagehide", () => this.running.get() && this.turns.set(this.turns.get()));
  }

  async ask(input: Omit<AskInput, "history">, bridgeId: string | undefined): Promise<void> {
    const earlier = this.turns.get();
    const history = earlier
      .filter(({ isWhole, answer }) => isWhole && !answer.isEvidenceOnly)
      .slice(-HISTORY_TURNS)
      .flatMap(({ question, answer }) => [
        { role: "user" as const, content: question },
        { role: "assistant" as const, content: answer.answer },
      ]);
    const id = crypto.randomUUID();
    const changed = (change: Partial<Turn>): Turn[] =>
      this.turns.get().map((turn) => (turn.id === id ? { ...turn, ...change } : turn));
    const stopper = new AbortController();
    this.running.set({ id, stop: () => stopper.abort() });
    this.turns.set([
      ...earlier.slice(1 - KEPT_TURNS),
      { id, question: input.question, answer: NO_ANSWER, bridgeId, isWhole: false },
    ]);
    try {
      const show = (answer: Answer): void => this.turns.show(changed({ answer }));
      const answer = await ask({ ...input, history }, show, stopper.signal);
      this.turns.set(changed({ answer, isWhole: true }));
    } catch (error) {
      this.turns.set(changed(stopper.signal.aborted ? {} : { problem: (error as Error).message }));
    } finally {
      this.running.set(undefined);
    }
  }

  clear(): void {
    this.running.get()?.stop();
    this.turns.set([]);
  }
}
