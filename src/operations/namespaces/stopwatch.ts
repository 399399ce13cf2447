/** Adds up the time for which something is awaited. Waits that overlap count once. */
export class Stopwatch {
  private stoppedAtMs = 0;
  private since = 0;
  private waits = 0;

  get elapsedMs(): number {
    return this.stoppedAtMs + (this.waits > 0 ? performance.now() - this.since : 0);
  }

  async time<Value>(wait: () => Promise<Value>): Promise<Value> {
    if (this.waits++ === 0) this.since = performance.now();
    try {
      return await wait();
    } finally {
      if (--this.waits === 0) this.stoppedAtMs += performance.now() - this.since;
    }
  }
}
