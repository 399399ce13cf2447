import { readFileSync } from "node:fs";
import { countTokens as cl100k } from "gpt-tokenizer/encoding/cl100k_base";
import { countTokens as o200k } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { estimateTokens } from "../src/text/tokens.js";

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8").slice(0, 20_000);

test.each([
  ["code", read("src/extract/openapi/references.ts")],
  ["prose", read("docs/context.md")],
  ["JSON", read("package-lock.json")],
  ["code inside JSON", JSON.stringify(read("src/retrieve/context/fit.ts"))],
  ["Chinese", "每次读取之前，索引都会与磁盘上的文件保持一致。如果某个文件无法解析，其余的文件仍然可以搜索。"],
  [
    "Japanese",
    "読み込みの前に、索引は必ずディスク上のファイルと同期されます。解析できないファイルがあっても、残りは検索できます。",
  ],
  [
    "Korean",
    "읽기 전에 색인은 항상 디스크의 파일과 맞춰집니다. 해석할 수 없는 파일이 있어도 나머지는 검색할 수 있습니다.",
  ],
])("the estimate for %s is at most 10%% under either tokenizer, and not far over", (_, text) => {
  const ratio = estimateTokens(text) / Math.max(cl100k(text), o200k(text));
  expect(ratio).toBeGreaterThanOrEqual(0.9);
  expect(ratio).toBeLessThan(1.5);
});
