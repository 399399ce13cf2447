import fc from "fast-check";
import { expect } from "vitest";
import { analyseCode } from "../../src/extract/code/analyse.js";
import type { Language } from "../../src/extract/code/language.js";
import { Lines } from "../../src/text/lines.js";
import { parser } from "./parser.js";

/** Compares a language's quick parser with the grammar that it stands in for. */
export function quickParserOf(language: Language, grammar: string, path: string) {
  const withGrammar = { ...language, grammar: () => grammar };
  const accepts = (text: string): boolean => typeof language.grammar(path, text) !== "string";

  async function expectAgreement(text: string): Promise<void> {
    expect(accepts(text), text).toBe(true);
    const quick = await analyseCode(parser, language, path, new Lines(text));
    expect(quick, text).toEqual(await analyseCode(parser, withGrammar, path, new Lines(text)));
  }

  /**
   * Cuts a few tokens out of a sample, or puts another of its tokens in their place. Returns how many were accepted.
   * `misread` matches valid code that the grammar gets wrong.
   */
  async function expectAgreementOnMutants(samples: string[], numRuns = 1500, misread?: RegExp): Promise<number> {
    let accepted = 0;
    const mutation = fc.record({ at: fc.nat(), count: fc.nat(3), from: fc.option(fc.nat(), { freq: 2 }) });
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...samples), fc.noBias(mutation), async (sample, { at, count, from }) => {
        const tokens = sample.match(/\w+\s*|\W\s*/g) ?? [];
        tokens.splice(at % tokens.length, count, from === null ? "" : (tokens[from % tokens.length] ?? ""));
        const text = tokens.join("");
        if (text === sample || misread?.test(text) || !accepts(text)) return;
        accepted++;
        await expectAgreement(text);
      }),
      { seed: 1, numRuns, endOnFailure: true },
    );
    return accepted;
  }

  return { accepts, expectAgreement, expectAgreementOnMutants };
}
