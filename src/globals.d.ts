// Node has WebAssembly, but its types come only with the DOM library, which the source must not see.
declare namespace WebAssembly {
  class Memory {
    constructor(pages: { initial: number; maximum: number });
    readonly buffer: ArrayBuffer;
  }
}

/** Set by the bundler. */
declare const WIKIPLANE_VERSION: string;
/** A digest of the code that decides what an index holds. Set by the bundler. */
declare const WIKIPLANE_INDEX_FORMAT: string;
/** The folder of the built package. Set by the bundler. */
declare const WIKIPLANE_DIST: string;
