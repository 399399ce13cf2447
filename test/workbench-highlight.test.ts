import fc from "fast-check";
import { expect, test } from "vitest";
import { loadGrammar, tokensOf } from "../web/src/code/highlight.js";

const PIECES = ["\n", " ", "---\n", "/*", "*/", '"', "'", "`", "<span>", "</span>", "&amp;", "&", ";", "# ", "if", "é"];

test.each(["ts", "python", "markdown", "html"])("colouring %s keeps every character on its line", async (language) => {
  expect(await loadGrammar(language)).toBe(true);
  const keepsText = (pieces) => {
    const text = pieces.join("");
    const lines = tokensOf(text, language).map((tokens) => tokens.map((token) => token.text).join(""));
    expect(lines).toEqual(text.split("\n"));
  };
  fc.assert(fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 30, size: "max" }), keepsText), { seed: 10 });
});
