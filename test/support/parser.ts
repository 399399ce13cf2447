import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { grammars } from "../../scripts/grammars.mjs";
import { SyntaxParser } from "../../src/extract/code/parser.js";

// V8 takes seconds and gigabytes to optimise the largest grammars.
setFlagsFromString("--no-wasm-dynamic-tiering");
setFlagsFromString("--no-wasm-tier-up");

export const parser = await SyntaxParser.create((name) =>
  readFileSync(new URL(`../../node_modules/${grammars[name].file}`, import.meta.url)),
);
