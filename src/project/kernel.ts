// Runs one of the loops over bytes that the build compiles from `kernels/` to WebAssembly, and from that to JavaScript.
import { readFileSync } from "node:fs";
import { cached } from "../model/collections.js";
import { kernelFile } from "./assets.js";
import { attempt } from "./attempt.js";

type KernelName = "terms" | "segment";
type Imports = { host: Record<string, (size: number) => unknown> };

interface Common {
  memory: { buffer: ArrayBuffer };
  exchange(size: number): number;
}

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: Imports) => { exports: unknown };
};

const modules = new Map<KernelName, object>();
let limits: string | undefined;

/** Bytes pass through one place in the kernel's memory, its exchange, and a call says only how many there are. */
export class Kernel<Exports> {
  readonly call: Exports & Common;
  private buffer: ArrayBuffer | undefined;
  private memory = Buffer.alloc(0);

  constructor(name: KernelName, host: Imports["host"]) {
    // A copy, since V8 finds the properties of an ordinary object faster.
    this.call = { ...(instantiate(name, { host }) as Exports & Common) };
  }

  /** Returns the number of bytes. */
  put(bytes: Uint8Array): number {
    const start = this.roomFor(bytes.length);
    this.memory.set(bytes, start);
    return bytes.length;
  }

  /** In UTF-8. Returns the number of bytes. */
  putText(text: string): number {
    const room = Buffer.byteLength(text);
    const start = this.roomFor(room);
    // Without a length, Node 20 writes nothing to a buffer of over 2 GiB.
    return this.memory.write(text, start, room);
  }

  /** A copy. */
  take(size: number): Uint8Array {
    const start = this.roomFor(size);
    return new Uint8Array(this.memory.subarray(start, start + size));
  }

  takeText(size: number): string {
    const start = this.roomFor(size);
    return this.memory.toString(undefined, start, start + size);
  }

  private roomFor(size: number): number {
    const start = this.call.exchange(size) >>> 0;
    // Memory that has grown is a new buffer.
    const { buffer } = this.call.memory;
    if (buffer !== this.buffer) [this.buffer, this.memory] = [buffer, Buffer.from(buffer)];
    return start;
  }
}

function instantiate(name: KernelName, imports: Imports): unknown {
  if (!mayUseWebAssembly()) return (require(kernelFile(`${name}.cjs`)) as (imports: Imports) => unknown)(imports);
  const module = cached(modules, name, () => new WebAssembly.Module(readFileSync(kernelFile(`${name}.wasm`))));
  return new WebAssembly.Instance(module, imports).exports;
}

/** Each instance reserves 10 GB of addresses. Under `ulimit -v` those are left to the grammars, which have no other form. */
function mayUseWebAssembly(): boolean {
  limits ??= attempt(() => readFileSync("/proc/self/limits", "latin1")) ?? "";
  return "WebAssembly" in globalThis && !/^Max address space +\d/m.test(limits);
}
