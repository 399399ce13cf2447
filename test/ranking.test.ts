import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseQuestion } from "../src/retrieve/ranking/question.js";
import { BUG_REPORT, LIBRARY } from "./ranking/library.js";
import { project } from "./support/project.js";

const QUESTIONS = {
  "how are overdue fines calculated": "file:src/loans/fines.ts",
  "tests for overdue fines": "file:test/fines.test.ts",
  "how do I renew a loan": "file:docs/renewing.md",
  "scanning rows": "file:src/catalogue/scanner.py",
  "configuration file": "file:src/config.ts",
  "inter library loan partner": "file:src/catalogue/ill.py",
  Loan: "file:src/loans/loan.ts",
  "Member.renew": "file:src/members/member.ts",
  "Loan::renew": "file:src/loans/loan.ts",
  calculateFien: "file:src/loans/fines.ts",
  "The member has too many books on loan": "file:src/loans/desk.ts",
  "Error: Cannot find a copy of 'Emma' on any open shelf": "file:src/loans/desk.ts",
  "CHANGELOG.md": "file:CHANGELOG.md",
  "src/loans/loan.ts:13": "file:src/loans/loan.ts",
  "src.catalogue.ill": "file:src/catalogue/ill.py",
  "which prizes has Jane Austen won": "api:openapi.json#GET /authors/{id}/awards",
  [BUG_REPORT]: "file:src/loans/fines.ts",
};

const ids = (rows) => rows.map((row) => row.concept_id);
const openLibrary = () => project(LIBRARY).open({ backend: "memory" });

describe("ranking", () => {
  test("puts the right page first for each kind of question, and the rest as recorded", async () => {
    const graph = openLibrary();
    let golden = "";
    for (const [question, best] of Object.entries(QUESTIONS)) {
      const rows = await graph.query(question, { topK: 3 });
      expect.soft(rows[0]?.concept_id, question).toBe(best);
      const hits = rows.map((row) => `  ${row.concept_id} L${row.start_line}-${row.end_line} ${row.symbol ?? ""}`);
      golden += `${question.split("\n")[0]}\n${hits.map((hit) => `${hit.trimEnd()}\n`).join("")}`;
    }
    await expect(golden).toMatchFileSnapshot("ranking/golden.txt");
  });

  test("is the same from an updated index as from a fresh one", async () => {
    const shelf = project({
      ...LIBRARY,
      "src/loans/loan.ts": "",
      "src/old.ts": "export class Loan { calculateFien() {} }",
    });
    const updated = shelf.open();
    await updated.build();
    shelf.remove("src/old.ts");
    shelf.write({ "src/loans/loan.ts": LIBRARY["src/loans/loan.ts"] });
    const fresh = openLibrary();
    for (const question of Object.keys(QUESTIONS))
      expect(await updated.query(question, { explain: true })).toEqual(await fresh.query(question, { explain: true }));
  });

  test("adds the operation that looks up an id, when the question has only a name", async () => {
    const graph = openLibrary();
    const [, supplier] = await graph.query("which prizes has Jane Austen won", { explain: true });
    expect(supplier).toMatchObject({ title: "GET /search/authors", path: "openapi.json", signals: { supplies: 1 } });
    expect(ids(await graph.query("which prizes were won"))).toEqual(["api:openapi.json#GET /authors/{id}/awards"]);
  });

  test("filters before it cuts", async () => {
    const many = Object.fromEntries(Array.from({ length: 70 }, (_, at) => [`src/fine${at}.js`, "// fine fine fine"]));
    const graph = project({ ...many, "lib/a.py": "# a fine day", "notes.md": "A fine day." }).open();
    expect(ids(await graph.query("fine", { language: "python", topK: 1 }))).toEqual(["file:lib/a.py"]);
    expect(ids(await graph.query("fine", { pathPrefix: "lib/", topK: 1 }))).toEqual(["file:lib/a.py"]);
    expect(ids(await graph.query("fine", { category: "document", topK: 1 }))).toEqual(["file:notes.md"]);
  });

  test("lifts only the kind of file that is asked for outright", async () => {
    const text = "client 2.0\n";
    const graph = project({ "test/a.py": text, "examples/a.py": text, "CHANGELOG.md": text }).open();
    const priorsFor = async (question) =>
      Object.fromEntries((await graph.query(question, { explain: true })).map(({ path, prior }) => [path, prior]));
    expect(await priorsFor("examples of the test client")).toMatchObject({ "test/a.py": 0.9, "examples/a.py": 1.5 });
    expect(await priorsFor("changelog for the client")).toMatchObject({ "CHANGELOG.md": 1.05, "test/a.py": 0.45 });
    expect(await priorsFor("how is the client tested")).toMatchObject({ "test/a.py": 1.5 });
  });

  test("takes a number for a version unless it has a unit", () => {
    const hasVersion = (text) => parseQuestion(text).phrases.some((phrase) => phrase.at(-1) === "5");
    expect(["v0.5", "broke in 0.5", "0.5 migration"].map(hasVersion)).toEqual([true, true, true]);
    expect(["retry 0.5 seconds", "0.5% lost", "0.5 MB"].map(hasVersion)).toEqual([false, false, false]);
  });

  test("doubts that a capitalised word is a name, in a short question as in a long one", async () => {
    const graph = project({ "a.py": "class Logger:\n    level = 1\n" }).open();
    for (const question of ["set Logger level", "set Logger level for every single module"]) {
      const [{ signals }] = await graph.query(question, { explain: true });
      expect(signals.definition / signals.passage).toBeCloseTo(0.6, 1);
    }
  });

  test("reads any text as a question", () => {
    const piece = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom("a/b.ts:3", '"', "\\", "\n", "Error: ", "..", "AND"),
    );
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const { terms, phrases, places } = parseQuestion(pieces.join(""));
        expect([...terms.values()].every((weight) => weight > 0 && weight <= 4)).toBe(true);
        expect(phrases.every((phrase) => phrase.length > 1)).toBe(true);
        expect(places.every(({ path }) => path !== "" && !path.includes("\\"))).toBe(true);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("the answer", () => {
  test("admits a poor match and a mended spelling", () => {
    const { run, json } = project(LIBRARY);
    const poor = "overdue glaciers melt faster under volcanic ash clouds";
    const { stdout } = run("query", poor);
    expect(stdout).toContain("No good match");
    expect(stdout.match(/^- /gm).length).toBeLessThanOrEqual(3);
    expect(new Set(json("query", poor).map((row) => row.guess))).toEqual(new Set([true]));
    expect(run("query", "calculateDiscount").stdout).toContain("No good match");
    expect(run("query", "calculateFien").stdout).toContain('No file holds "calculateFien"');
    for (const category of ["symbol", "overview"])
      expect(json("query", "calculateFien", "--category", category)[0].misspelt).toEqual(["calculateFien"]);
    expect(json("context", "calculateFien").warnings.map(({ code }) => code)).toEqual(["misspelt"]);
    expect(run("query", "overdue fines").stdout).not.toMatch(/No good match|No file holds/);
  });

  test("mends a slip in a plain word, but does not turn it into another word", async () => {
    const graph = project({ "a.md": "The parts of a session, their construction and the middleware.\n" }).open();
    for (const word of ["party", "constitution"]) expect(await graph.query(word)).toEqual([]);
    for (const word of ["sesion", "sessoin", "middlware"])
      expect((await graph.query(word))[0].misspelt).toEqual([word]);
  });

  test("a pack quotes a name's definition, and then the symbol that uses it", () => {
    const filler = Array.from({ length: 400 }, (_, at) => `def other${at}():\n    return ${at}\n`).join("\n");
    const text = `def weigh():\n    return 1\n\n${filler}\ndef ship():\n    mass = weigh()\n    return mass\n`;
    const [{ chunks }] = project({ "a.py": text }).json("context", "weigh", "--budget", "1500").primary;
    expect(chunks.map(({ symbol, text }) => [symbol, text.split("\n").length])).toEqual([
      ["sym:a.py#weigh", 2],
      ["sym:a.py#ship", 3],
    ]);
  });

  test("explains each score in shares that add up", () => {
    const { run, json } = project(LIBRARY);
    const rows = json("query", "overdue fines", "--explain");
    for (const { signals } of rows) expect(Object.values(signals).reduce((a, b) => a + b)).toBeCloseTo(1, 2);
    expect(rows.find((row) => row.path === "test/fines.test.ts").prior).toBe(0.45);
    expect(run("query", "overdue fines", "--explain").stdout).toMatch(/^ {4}.*path \d+%/m);
    expect(run("query", "fines", "--explain", "--literal").status).toBe(2);
  });

  test("lists every literal match, the product's code first", async () => {
    const shelf = project(LIBRARY);
    const { call } = await shelf.connect();
    expect((await call("wiki_query", { question: "oo many books on lo", literal: true })).split("\n")).toEqual([
      'src/loans/desk.ts:4: if (held > 5) throw new Error("The member has too many books on loan");',
      'test/fines.test.ts:5: test("refuses", () => expect("The member has too many books on loan"));',
      'locale/de/messages.po:1: msgid "The member has too many books on loan"',
      "(3 lines in 3 files)",
    ]);
    expect(await call("wiki_query", { question: "oo many", literal: true, budget_tokens: 40 })).toContain(
      "1 of 3 lines",
    );
    expect(await call("wiki_query", { question: "Too Many", literal: true })).toContain("No match");
    const [row, ...others] = shelf.json("query", "--literal", "ulateFi", "--path-prefix", "src/loans/l");
    expect([row.matches.map(({ line }) => line), others]).toEqual([[1, 13], []]);
    expect(shelf.json("query", "--literal", '"summary": "Prizes won"')).toMatchObject([{ path: "openapi.json" }]);
  });
});

test("the signs at the end of a word tell it from its namesakes", async () => {
  const graph = project({
    "c-sharp.md": "# C#\n\nC# runs on .NET. C# has classes.\n\nC# came after C++.\n",
    "c-plus-plus.md": "# C++\n\nC++ is a compiled language with templates and classes, and it has a long history.\n",
    "c.md": "# C\n\nC is small. C has pointers.\n",
  }).open({ backend: "memory" });
  const best = async (question) => (await graph.query(question))[0].path;
  for (const question of ["what is C++?", "c++", "C++ classes"]) expect(await best(question)).toBe("c-plus-plus.md");
  expect(await best("what is C#?")).toBe("c-sharp.md");
  expect(await best("C-- pointers")).toBe("c.md");
});

test("an open graph ranks a file by its present text, whoever indexed it", async () => {
  const shelf = project({ "fines.md": "# Fines\n\nOverdue books cost a coin.\n" });
  const graph = shelf.open();
  const lineOf = async () => (await graph.query("overdue books"))[0].start_line;
  expect(await lineOf()).toBe(1);
  shelf.write({ "fines.md": "# Fees\n\nNone.\n\n# Fines\n\nOverdue books cost a coin.\n" });
  expect(await lineOf()).toBe(5);
  shelf.write({ "fines.md": "# Fees\n\nNone.\nAt all.\n\n# Fines\n\nOverdue books cost a coin.\n" });
  shelf.json("build");
  expect(await lineOf()).toBe(6);
});
