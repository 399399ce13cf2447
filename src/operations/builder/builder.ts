// A server's first build runs in a process of its own, because malloc never gives back all that a build's threads took.
import type { ChildProcess } from "node:child_process";
import type { Refresh, RefreshEvents } from "../../indexer/refresher.js";
import { BUILDER_SCRIPT } from "../../project/assets.js";
import { attempt } from "../../project/attempt.js";
import type { Plane } from "../../store/plane.js";
import type { Question, Report } from "./messages.js";

type Listeners = Partial<Pick<RefreshEvents, "onProgress" | "onNotice">>;

export class Builder {
  /** Undefined if the build failed. The server's own refresh then meets the same fault, and tells it. */
  readonly done: Promise<Refresh | undefined>;
  private readonly child: ChildProcess | undefined;
  private readonly asked = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  private lastId = 0;

  constructor(root: string, cache: "project" | "user", listeners: Listeners = {}) {
    const { spawn } = process.getBuiltinModule("node:child_process");
    const child = attempt(() =>
      spawn(process.execPath, [BUILDER_SCRIPT, root, cache], {
        stdio: ["ignore", "ignore", "ignore", "ipc"],
        serialization: "advanced",
        windowsHide: true,
      }),
    );
    this.child = child;
    this.done = new Promise((resolve) => {
      const end = (refresh?: Refresh): void => {
        for (const id of this.asked.keys()) this.settle({ kind: "no-answer", id });
        resolve(refresh);
      };
      if (!child) return end();
      child.on("error", () => end()).on("close", () => end());
      child.on("message", (report: Report) => {
        if (report.kind === "progress") listeners.onProgress?.(report.progress);
        else if (report.kind === "notice") listeners.onNotice?.(report.message);
        // The index is closed by now, and a process this large takes a while to exit.
        else if (report.kind === "built") end(report.refresh);
        else this.settle(report);
      });
    });
  }

  /** What the build has yet to do. */
  missing(): Promise<string | undefined> {
    return this.ask<string | undefined>({ about: "missing" }).catch(() => undefined);
  }

  /** What the build has read so far. Its calls fail once that has ended. */
  async plane(): Promise<Plane | undefined> {
    if (!(await this.ask<boolean>({ about: "opening" }))) return undefined;
    // With a `then`, it would be taken for a promise.
    const get = (_: Plane, method: keyof Plane | "then"): unknown =>
      method === "then" ? undefined : (...args: unknown[]) => this.ask({ about: "plane", method, args });
    return new Proxy({} as Plane, { get });
  }

  stop(): void {
    this.child?.kill();
  }

  private ask<Value>(question: Question): Promise<Value> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.asked.set(id, { resolve: (value) => resolve(value as Value), reject });
      const refuse = (): void => this.settle({ kind: "no-answer", id });
      if (this.child?.connected) this.child.send({ ...question, id }, (error) => error && refuse());
      else refuse();
    });
  }

  private settle(report: Extract<Report, { id: number }>): void {
    const waiting = this.asked.get(report.id);
    this.asked.delete(report.id);
    if (report.kind === "answer") waiting?.resolve(report.value);
    else waiting?.reject(new Error("the build has ended"));
  }
}
