// What the kernels ask of JavaScript. Each takes its bytes from the exchange.

/** Leaves the word's terms there, with a space after each, and returns their size. */
export declare function splitWord(size: i32): i32;
export declare function onBlock(size: i32): void;
