import fc from "fast-check";
import { expect, test } from "vitest";
import { readFlatYaml } from "../src/text/flat-yaml.js";
import { readYaml } from "../src/text/yaml.js";

const PIECES = [
  ...["tide", "Gauge", "조위", "é", "true", "False", "null", "~", "e3", "0", "12", "0.50", "2026-03-02", "T10:00:00Z"],
  ...[
    " ",
    " ",
    "  ",
    ":",
    ": ",
    "#",
    " #",
    ",",
    ", ",
    "-",
    "- ",
    "'",
    '"',
    "\\",
    "[",
    "]",
    "{",
    "}",
    "&",
    "*",
    "!",
    "|",
  ],
  ...[">", "%", "@", "`", "?", ".", "/", "\t", "\u00a0", "\u2028", "😀"],
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 3 }).map((pieces) => pieces.join(""));
const scalar = fc.oneof(
  text,
  text.map((rest) => `word${rest}`),
  text.map((inner) => `"${inner}"`),
  text.map((inner) => `'${inner}'`),
);
const key = fc.constantFrom("title", "tags", "review_state", "x-y", "null", "constructor");
const entry = fc.oneof(
  fc.tuple(key, scalar).map(([name, value]) => `${name}: ${value}`),
  fc.tuple(key, fc.array(scalar, { maxLength: 2 })).map(([name, items]) => `${name}: [${items.join(", ")}]`),
  fc
    .tuple(key, fc.array(fc.tuple(fc.constantFrom("", "  ", "  "), scalar), { maxLength: 2 }))
    .map(([name, items]) => [`${name}:`, ...items.map(([indent, item]) => `${indent}- ${item}`)].join("\n")),
  text,
);

test("whatever the quick reader of front matter accepts, the YAML parser reads alike", () => {
  let accepted = 0;
  const agrees = (entries) => {
    const source = `${entries.join("\n")}\n`;
    const quick = readFlatYaml(source);
    if (quick === undefined) return;
    accepted++;
    expect(quick).toEqual(readYaml(source).value ?? {});
  };
  fc.assert(fc.property(fc.array(entry, { minLength: 1, maxLength: 2 }), agrees), { seed: 9, numRuns: 6000 });
  expect(accepted).toBeGreaterThan(1000);
});
