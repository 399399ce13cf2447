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
