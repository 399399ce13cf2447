// The token estimate beside a real tokenizer's counts. Usage: node bench/tokens.mjs <file>...
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { countTokens as cl100k } from "gpt-tokenizer/encoding/cl100k_base";
import { countTokens as o200k } from "gpt-tokenizer/encoding/o200k_base";

const entry = new URL("../src/text/tokens.ts", import.meta.url).pathname;
const [{ text: source }] = buildSync({ entryPoints: [entry], format: "esm", write: false }).outputFiles;
const { estimateTokens } = await import(`data:text/javascript,${encodeURIComponent(source)}`);

console.log("cl100k o200k  cl100k and o200k as a JSON string");
for (const path of process.argv.slice(2)) {
  const text = readFileSync(path, "utf8").slice(0, 20_000);
  const ratios = [text, JSON.stringify(text)].flatMap((form) =>
    [cl100k, o200k].map((count) => (estimateTokens(form) / count(form, { disallowedSpecial: new Set() })).toFixed(2)),
  );
  console.log(ratios.join("   "), path);
}
