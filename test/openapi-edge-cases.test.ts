import { expect, test } from "vitest";
import { readSpec } from "../src/extract/openapi/read-spec.js";

const read = (text) => readSpec("spec.yaml", text, () => undefined);

test("a list or a map may close under its key", () => {
  const { pages, problems } = read(`openapi: 3.0.0
components:
  schemas:
    Pet:
      required: [
        id
      ]
      properties: {
        id: {type: integer}
      }
    Toy: {}
`);
  expect(problems).toEqual([]);
  expect(pages.map(({ key, startLine }) => `${key} ${startLine}`)).toEqual(["Pet 4", "Toy 11"]);
  expect(pages[0].markdown).toContain("`id` (integer, required)");
});

const OWNER = { $ref: "#/components/schemas/Owner" };
const COLOUR = { $ref: "#/components/schemas/Colour" };

/** The first row of the fields of a schema. */
function firstField(Pet) {
  const Owner = { properties: { id: { type: "string" } } };
  const schemas = { Pet, Owner, Colour: { enum: ["red"] } };
  return /^- .*/m.exec(read(JSON.stringify({ openapi: "3.0.0", components: { schemas } })).pages[0].markdown)[0];
}

test.each([
  [{ nullable: true, allOf: [OWNER] }, "(`Owner` or null) {id}"],
  [{ nullable: true, allOf: [COLOUR] }, "(`Colour`: `red` or null)"],
  [{ type: "array", items: { type: "string", nullable: true } }, "(array of (string or null))"],
  [{ type: "array", items: { type: "string" }, nullable: true }, "(array of string or null)"],
])("a field says what may be null: %j", (a, row) => {
  expect(firstField({ properties: { a } })).toBe(`- \`a\` ${row}`);
});

test.each([
  [{ minimum: 0, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: false }, "exclusiveMinimum `0`, maximum `9`"],
  [{ exclusiveMaximum: 9, multipleOf: 3 }, "exclusiveMaximum `9`, multipleOf `3`"],
])("a bound says whether it is exclusive: %j", (bounds, facts) => {
  expect(firstField({ properties: { a: { type: "number", ...bounds } } })).toBe(`- \`a\` (number, ${facts})`);
});

test("a part of an allOf that only adds words leaves the type as it is", () => {
  const description = "Who treats it.";
  expect(firstField({ properties: { a: { allOf: [OWNER, { description }] } } })).toBe(
    "- `a` (`Owner`): Who treats it.",
  );
  expect(firstField({ allOf: [OWNER, { properties: { id: { description } } }] })).toBe(
    "- `id` (string): Who treats it.",
  );
});
