const BITS = 24;

/** Knows, in 2 MB, nearly all the hashes that were never added. */
export class HashFilter {
  private readonly bits = new Uint8Array(2 ** (BITS - 3));

  add(hash: number): void {
    const at = hash & (2 ** BITS - 1);
    this.bits[at >>> 3] = (this.bits[at >>> 3] as number) | (1 << (at & 7));
  }

  mayHold(hash: number): boolean {
    const at = hash & (2 ** BITS - 1);
    return ((this.bits[at >>> 3] as number) & (1 << (at & 7))) !== 0;
  }
}
