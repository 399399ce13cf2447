// Asks many at once, so that no slow or broken one keeps the others from answering.

export type Answer<Item, Value> =
  | { item: Item; isAnswered: true; value: Value; elapsedMs: number }
  | { item: Item; isAnswered: false; error: unknown; elapsedMs: number };

interface FanOutOptions<Item> {
  /** How long each may take, from its own start. */
  waitMs(item: Item): number;
  /** By default all at once. */
  concurrency?: number;
  signal?: AbortSignal;
}

/** The answers come in the order of the items. It never fails; `ask`'s signal fires when its time is up. */
export async function fanOut<Item, Value>(
  items: Item[],
  ask: (item: Item, signal: AbortSignal) => Promise<Value>,
  { waitMs, concurrency = items.length, signal }: FanOutOptions<Item>,
): Promise<Answer<Item, Value>[]> {
  const answers: Answer<Item, Value>[] = [];
  const waiting = items.entries();
  const work = async (): Promise<void> => {
    for (const [index, item] of waiting) {
      const started = performance.now();
      const elapsed = (): number => Math.round(performance.now() - started);
      answers[index] = await inTime(waitMs(item), (own) =>
        ask(item, signal ? AbortSignal.any([signal, own]) : own),
      ).then(
        (value) => ({ item, isAnswered: true, value, elapsedMs: elapsed() }),
        (error: unknown) => ({ item, isAnswered: false, error, elapsedMs: elapsed() }),
      );
    }
  };
  await Promise.all(Array.from({ length: Math.min(concurrency, items.length) }, work));
  return answers;
}

/** Gives up on `task` when the time is up, whether or not it heeds its signal. */
export async function inTime<Value>(waitMs: number, task: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    if (!Number.isFinite(waitMs)) return;
    timer = setTimeout(() => {
      const error = new DOMException("It gave no answer in time.", "TimeoutError");
      reject(error);
      controller.abort(error);
    }, waitMs);
  });
  try {
    return await Promise.race([late, task(controller.signal)]);
  } finally {
    clearTimeout(timer);
  }
}

export function isLate(error: unknown): boolean {
  return error instanceof DOMException && error.name === "TimeoutError";
}
