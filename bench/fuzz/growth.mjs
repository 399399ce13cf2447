// Tells whether the time for a repetitive input grows faster than the input.
import { createContext, Script } from "node:vm";

const HANG_CPU_MS = 5000;
/** Shorter runs are mostly noise. */
const TELLING_MS = 60;
/** Four times the input takes 4 times as long in linear time, and 16 times in quadratic time. */
const FAST_GROWTH = 10;

const context = createContext({});
const call = new Script("work()");

/** Runs `work`, and stops it even inside a regular expression. Gives whether it finished. */
export function finishes(work) {
  context.work = work;
  // The time-out goes by the clock, which on a busy machine says little.
  for (let timeout = 4 * HANG_CPU_MS; ; timeout *= 4) {
    const before = process.cpuUsage();
    try {
      call.runInContext(context, { timeout });
      return true;
    } catch (error) {
      if (error?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      if (process.cpuUsage(before).user > HANG_CPU_MS * 1000) return false;
    }
  }
}

export function cpuMs(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** `unit` fills the length, with `§` a new number each time and `¶` the next. `closing` follows as often, so that the two nest. */
export function expand({ before = "", unit, middle = "", closing = "", after = "" }, length) {
  const count = Math.ceil(length / (unit.length + closing.length));
  const units = unit.includes("§")
    ? Array.from({ length: count }, (_, index) => unit.replaceAll("§", index).replaceAll("¶", index + 1)).join("")
    : unit.repeat(count);
  return before + units + middle + closing.repeat(count) + after;
}

/** Doubles the input until its time tells. Gives a description if it grows too fast. */
export function fastGrowth(read, shape, longest) {
  const time = (length) => {
    const text = expand(shape, length);
    let ms = Number.POSITIVE_INFINITY;
    finishes(() => {
      ms = cpuMs(() => read(text));
    });
    return ms;
  };
  for (let length = 1024; length <= longest; length *= 2) {
    let ms = time(length);
    if (ms === Number.POSITIVE_INFINITY) return `no end at ${length} characters`;
    if (ms < TELLING_MS) continue;
    // A collection or a compilation can fall into one run, but hardly into three.
    const quarter = time(length / 4);
    for (let again = 0; again < 2 && ms > quarter * FAST_GROWTH; again++) ms = Math.min(ms, time(length));
    if (ms < TELLING_MS / 2) continue;
    if (ms <= quarter * FAST_GROWTH) return undefined;
    // Time also jumps once, where the result outgrows the young heap.
    const double = ms < HANG_CPU_MS / 5 ? Math.min(time(2 * length), time(2 * length)) : Number.POSITIVE_INFINITY;
    if (double <= ms * Math.sqrt(FAST_GROWTH)) return undefined;
    return `${quarter.toFixed(0)} ms at ${length / 4} characters, ${ms.toFixed(0)} ms at ${length}`;
  }
  return undefined;
}

export function seeded(seed) {
  let state = seed;
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  return { below, pick: (items) => items[below(items.length)] };
}
