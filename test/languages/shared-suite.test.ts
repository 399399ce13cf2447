// Every language tells the same small story in samples/: a documented function, a caller in another file,
// a subclass that overrides a method, and a local name that shadows the function.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LANGUAGES } from "../../src/extract/code/languages.js";
import { isTestPath } from "../../src/model/roles.js";
import { graphOf } from "../support/graph.js";

const samples = Object.values(import.meta.glob("./samples/*.ts", { eager: true, import: "default" }));
const pathOf = (node) => node.split("#")[0];

test("every language has a sample", () => {
  expect(samples.map((sample) => sample.language).sort()).toEqual(LANGUAGES.map((language) => language.id).sort());
});

describe.each(samples)("$language", ({ files, callee, caller, inheritance, shadowing, testPath, nested }) => {
  const [calleePath, calleeKey] = callee.node.split("#");

  test("a symbol has its kind, signature, doc and range", async () => {
    const graph = await graphOf(files);
    const { node: _, ...expected } = callee;
    expect(Object.keys(expected).sort()).toEqual(["doc", "endLine", "kind", "signature", "startLine"]);
    expect(graph.symbols(calleePath).find((symbol) => symbol.key === calleeKey)).toMatchObject(expected);
    expect([...graph.analyses.values()].flatMap((analysis) => analysis.problem ?? [])).toEqual([]);
  });

  test("an import and a call reach another file", async () => {
    const graph = await graphOf(files);
    expect(graph.targetsOf(pathOf(caller), "references")).toContain(calleePath);
    expect(graph.sourcesOf(callee.node)).toContain(caller);
  });

  // A sample leaves a part out only by giving the reason, as a string.
  if (typeof shadowing !== "string") {
    test("a local name hides the function", async () => {
      const graph = await graphOf(files);
      expect(graph.symbols(pathOf(shadowing.node)).map((symbol) => symbol.key)).toContain(shadowing.node.split("#")[1]);
      expect(graph.targetsOf(shadowing.node)).not.toContain(callee.node);
    });
  }

  if (typeof inheritance !== "string") {
    test("a type inherits, and its method overrides", async () => {
      const graph = await graphOf(files);
      expect(graph.targetsOf(inheritance.child, inheritance.rel)).toEqual([inheritance.parent]);
      expect(graph.targetsOf(inheritance.override, "overrides")).toEqual([inheritance.overridden]);
    });
  }

  test("tests are told from the product", () => {
    expect([isTestPath(testPath), isTestPath(calleePath)]).toEqual([true, false]);
  });

  test("a broken end keeps the symbols before it, and is reported", async () => {
    const graph = await graphOf({ ...files, [calleePath]: nested(files[calleePath], "(((( ]") });
    expect(graph.symbols(calleePath).map((symbol) => symbol.key)).toContain(calleeKey);
    expect(graph.analyses.get(calleePath).problem).toMatch(/line \d+/);
  });

  test("20,000-deep nesting is survived", async () => {
    const graph = await graphOf({
      [calleePath]: nested(files[calleePath], `${"(".repeat(20_000)}1${")".repeat(20_000)}`),
    });
    expect(graph.symbols(calleePath).map((symbol) => symbol.key)).toContain(calleeKey);
  });

  test("any cut of a file is read without throwing, into unique keys and sound ranges", async () => {
    const cuts = fc.tuple(fc.constantFrom(...Object.keys(files)), fc.nat(), fc.nat(40));
    await fc.assert(
      fc.asyncProperty(cuts, async ([path, at, length]) => {
        const start = at % (files[path].length + 1);
        const graph = await graphOf({
          ...files,
          [path]: files[path].slice(0, start) + files[path].slice(start + length),
        });
        for (const { symbols } of graph.analyses.values()) {
          expect(new Set(symbols.map((symbol) => symbol.key)).size).toBe(symbols.length);
          expect(symbols.filter((symbol) => symbol.startLine > symbol.endLine)).toEqual([]);
        }
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});
