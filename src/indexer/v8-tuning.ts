// V8's optimiser, left alone, costs a build more than it saves. Its flags hold for the whole process,
// and change only what gets optimised.
import { availableParallelism } from "node:os";

const setFlags = (...flags: string[]): void => {
  for (const flag of flags) process.getBuiltinModule("node:v8").setFlagsFromString(flag);
};

const V8 = Number.parseInt(process.versions.v8, 10);
/** In a shorter run, little that is optimised has the time to pay for it. */
const SHORT_RUN_BYTES = 8 << 20;
const YOUNG_SPACE_BYTES = 30 << 20;
const HEAVY = new Set(["swift", "kotlin", "bash", "csharp"]);
const OPTIMISED = new Set(["c", "ruby", "rust"]);

/**
 * V8's optimiser takes seconds and up to gigabytes on these grammars, and a process cannot exit while it runs.
 * Switching it off holds for the whole process and slows grammars loaded later.
 */
export function isHeavyGrammar(name: string | undefined): boolean {
  return HEAVY.has(name ?? "");
}

/** Families that have no quick parser and gain from the optimiser, and so are read before any heavy grammar. */
export function needsOptimiser(family: string): boolean {
  return OPTIMISED.has(family);
}

export function stopOptimisingGrammars(): void {
  setFlags("--no-wasm-dynamic-tiering", "--no-wasm-tier-up");
}

/** Every thread compiles the same wide, recursive walkers for itself: a quarter of a build's CPU time by default. */
export function optimiseSparingly(bytesToRead: number): void {
  // Not --max-inlined-bytecode-size: V8 aborts if that changes while another thread is compiling.
  setFlags("--max-inlined-bytecode-size-cumulative=150");
  // Later versions have another flag for this, and a cheaper middle tier that is enough for all but the hottest code.
  if (V8 === 11 && bytesToRead >= SHORT_RUN_BYTES) setFlags("--interrupt-budget=300000");
  else if (V8 === 11) setFlags("--interrupt-budget=900000", "--max-bytecode-size-for-early-opt=0");
  if (V8 === 13) setFlags("--invocation-count-for-turbofan=100000");
}

/** With plenty of memory free, each thread's heap would grow to four times what it holds before it is collected. */
export function collectSooner(): void {
  setFlags("--heap-growing-percent=50");
}

const youngHeapSize = (): number =>
  process
    .getBuiltinModule("node:v8")
    .getHeapSpaceStatistics()
    .find((space) => space.space_name === "new_space")?.space_size ?? 0;
let isYoungHeapHeld = false;

/**
 * Node 24 lets this thread's young heap grow to 128 MB, and only a flag at its start sets another limit. Called often,
 * this ends its growth at the size that Node 20 stops at, and lets it grow again once it has shrunk.
 */
export function holdYoungHeap(): boolean {
  const isFull = V8 >= 13 && youngHeapSize() >= YOUNG_SPACE_BYTES;
  if (isFull !== isYoungHeapHeld) setFlags(`--semi-space-growth-factor=${isFull ? 1 : 2}`);
  isYoungHeapHeld = isFull;
  return isFull;
}

/** For a young heap that has outgrown that size: a full collection shrinks it first. */
export function capYoungHeap(): void {
  if (youngHeapSize() < 2 * YOUNG_SPACE_BYTES) return;
  giveMemoryBack(() => {
    const timer = setInterval(() => holdYoungHeap() && clearInterval(timer), 50).unref();
  });
}

/** For the linker, which runs on one thread, if a core is free to compile it. */
export function optimiseAsUsual(): void {
  if (availableParallelism() <= 2) return;
  if (V8 === 11) setFlags("--interrupt-budget=67584");
  if (V8 === 13) setFlags("--invocation-count-for-turbofan=3000");
}

/** An idle process allocates nothing, so V8 would keep all of a build's garbage for as long as a server runs. */
export function giveMemoryBack(then?: () => void): void {
  if (!process.features.inspector) return;
  // A session inside the process opens no port.
  const session = new (process.getBuiltinModule("node:inspector").Session)();
  session.connect();
  session.post("HeapProfiler.collectGarbage", () =>
    setImmediate(() => {
      session.disconnect();
      then?.();
    }),
  );
}
