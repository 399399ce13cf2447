// Whole numbers below 2^31, seven bits to a byte, lowest first.

export const MAX_VARINT_LENGTH = 5;

/** The bits that it needs, divided by 7 and rounded up, without a branch. */
export function varintLength(value: number): number {
  return ((38 - Math.clz32(value | 1)) * 37) >> 8;
}

/** Returns the offset after it. */
export function writeVarint(bytes: Uint8Array, start: number, value: number): number {
  let at = start;
  let rest = value;
  for (; rest >= 128; rest >>>= 7) bytes[at++] = (rest & 127) | 128;
  bytes[at] = rest;
  return at + 1;
}

export class VarintReader {
  readonly bytes: Uint8Array;
  at: number;

  constructor(bytes: Uint8Array, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  /** Never negative, even if the bytes are damaged. */
  next(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++] ?? 0;
      value |= (byte & 127) << shift;
      if (byte < 128) return value & 0x7fffffff;
    }
  }
}
