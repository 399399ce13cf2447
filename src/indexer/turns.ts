/** Runs tasks one after another, while the caller goes on with other things. */
export class Turns {
  /** Settles, without failing, when no task is left. Undefined while there is none. */
  underWay: Promise<void> | undefined;
  private tasks: (() => Promise<void>)[] = [];
  private failure: { error: unknown } | undefined;

  add(task: () => Promise<void>): void {
    if (this.failure) return;
    this.tasks.push(task);
    this.underWay ??= this.runAll();
  }

  /** Drops the tasks that have not begun, waits for the one that has, and throws what any has thrown. */
  async end(): Promise<void> {
    this.tasks = [];
    await this.underWay;
    if (this.failure) throw this.failure.error;
  }

  private async runAll(): Promise<void> {
    // The caller finishes what it is doing first.
    await undefined;
    try {
      for (let task = this.tasks.shift(); task; task = this.tasks.shift()) await task();
    } catch (error) {
      this.failure = { error };
    }
    this.underWay = undefined;
  }
}
