// What the kernels ask of JavaScript. A size is that of bytes in the exchange.

/** Leaves the word's terms there, with a space after each, and returns their size. */
export declare function splitWord(size: i32): i32;
/** See `src/text/terms.ts`. */
export declare function describeLetter(code: i32): i32;
export declare function onBlock(size: i32): void;
