// Reads and copies eight bytes at a time, and so may touch up to `SLACK` bytes past the end of what it is given.

export const SLACK = 8;
export const MAX_VARINT_LENGTH = 5;
const MIXER: u64 = ((0x9e3779b9 as u64) << 32) | 0x7f4a7c15;

function upToEight(at: usize, end: usize): u64 {
  return load<u64>(at, 0, 1) & (u64.MAX_VALUE >>> (64 - 8 * (min(end - at, 8) as u64)));
}

/** Each step can be undone, so strings of one length that differ in one block of eight never share a hash. */
export function hashBytes(start: usize, end: usize): u64 {
  // The last block is filled with zeros, which a key may also end in.
  let hash = ((end - start) as u64) * MIXER;
  for (let at = start; at < end; at += 8) {
    hash = (hash ^ upToEight(at, end)) * MIXER;
    hash = (hash ^ (hash >>> 32)) * MIXER;
    hash ^= hash >>> 29;
  }
  return hash;
}

/** Returns the address after the copy. For a few bytes, a loop is faster than `memory.copy`. */
export function copyBytes(start: usize, end: usize, to: usize): usize {
  for (let at = start; at < end; at += 8) store<u64>(to + at - start, load<u64>(at, 0, 1), 0, 1);
  return to + end - start;
}

/** The bits that a number needs, divided by 7 and rounded up, without a branch. */
export function varintLength(value: i32): i32 {
  return ((38 - clz(value | 1)) * 37) >> 8;
}

/** Seven bits to a byte, lowest first. Returns the address after them. */
export function writeVarint(to: usize, value: i32): usize {
  let at = to;
  let rest = value;
  for (; rest >= 128; rest >>>= 7) store<u8>(at++, rest | 128);
  store<u8>(at, rest);
  return at + 1;
}
