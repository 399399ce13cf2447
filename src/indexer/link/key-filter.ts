import { hashText } from "../../text/hash.js";

const BITS = 26;

/** Knows, in 8 MB, nearly all the keys that were never added. Most of those that a linker asks about are such. */
export class KeyFilter {
  private readonly bits = new Uint8Array(2 ** (BITS - 3));

  add(key: string): void {
    const at = hashText(key) >>> (32 - BITS);
    this.bits[at >>> 3] = (this.bits[at >>> 3] as number) | (1 << (at & 7));
  }

  mayHold(key: string): boolean {
    const at = hashText(key) >>> (32 - BITS);
    return ((this.bits[at >>> 3] as number) & (1 << (at & 7))) !== 0;
  }
}
