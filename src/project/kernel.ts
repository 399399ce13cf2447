// Runs one of the loops over bytes that the build compiles from `kernels/` to WebAssembly.
import { readFileSync } from "node:fs";
import { kernelFile } from "./assets.js";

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

const MAX_BYTES_PER_UNIT = 3;
/** Up to here, a loop copies a text faster than a call into Node does. */
const SHORT_TEXT = 40;

const modules = new Map<KernelName, object>();
let isWebAssemblyRefused = false;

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
    const isShort = text.length <= SHORT_TEXT;
    const start = this.roomFor(isShort ? text.length * MAX_BYTES_PER_UNIT : Buffer.byteLength(text));
    const { memory } = this;
    let at = 0;
    for (; isShort && at < text.length && text.charCodeAt(at) < 128; at++) memory[start + at] = text.charCodeAt(at);
    return at === text.length ? at : memory.write(text, start);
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

/** WebAssembly reserves gigabytes of addresses, which `ulimit -v` may refuse. The same code then runs as JavaScript. */
function instantiate(name: KernelName, imports: Imports): unknown {
  if (!isWebAssemblyRefused) {
    const bytes = modules.has(name) ? undefined : readFileSync(kernelFile(`${name}.wasm`));
    try {
      if (bytes) modules.set(name, new WebAssembly.Module(bytes));
      return new WebAssembly.Instance(modules.get(name) as object, imports).exports;
    } catch {
      isWebAssemblyRefused = true;
    }
  }
  return (require(kernelFile(`${name}.cjs`)) as (imports: Imports) => unknown)(imports);
}
