import { giveMemoryBack, holdYoungHeap } from "../indexer/v8-tuning.js";

const PAUSE_MS = 2000;
const GROWTH_WORTH_COLLECTING = 20 << 20;

/** Collects the garbage of a run of calls in the pause after it. V8 would wait for up to a minute. */
export class IdleCollector {
  private timer: NodeJS.Timeout | undefined;
  private restingSize: number | undefined;

  callBegins(): void {
    this.restingSize ??= heapSize();
    clearTimeout(this.timer);
  }

  callEnds(): void {
    // Until a young heap is collected, malloc must hold every buffer that its objects had.
    holdYoungHeap();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (heapSize() - (this.restingSize ?? 0) < GROWTH_WORTH_COLLECTING) return;
      giveMemoryBack(() => {
        this.restingSize = heapSize();
      });
    }, PAUSE_MS).unref();
  }
}

/** Not from `process.memoryUsage`, which opens a file, and so can throw. */
function heapSize(): number {
  const heap = process.getBuiltinModule("node:v8").getHeapStatistics();
  return heap.total_heap_size + heap.external_memory;
}
