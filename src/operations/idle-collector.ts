import { giveMemoryBack, holdYoungHeap } from "../indexer/v8-tuning.js";

const PAUSE_MS = 2000;
const GROWTH_WORTH_COLLECTING = 20 << 20;

/** Collects the garbage of a run of calls in the pause after it. V8 would wait for up to a minute. */
export class IdleCollector {
  private timer: NodeJS.Timeout | undefined;
  private restingSize = heapSize();

  callBegins(): void {
    clearTimeout(this.timer);
  }

  callEnds(): void {
    // Until a young heap is collected, malloc must hold every buffer that its objects had.
    holdYoungHeap();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (heapSize() - this.restingSize < GROWTH_WORTH_COLLECTING) return;
      giveMemoryBack(() => {
        this.restingSize = heapSize();
      });
    }, PAUSE_MS).unref();
  }
}

function heapSize(): number {
  const { heapTotal, external } = process.memoryUsage();
  return heapTotal + external;
}
