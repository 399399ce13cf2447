import { expect, test } from "vitest";
import { project } from "./support/project.js";

function impactOf(files, changes) {
  const repo = project(files, { git: true });
  repo.write(changes);
  return repo.json("impact");
}
const dependentsIn = ({ impacted }) => impacted.map(({ symbol }) => symbol.symbol_id);

test("white space counts as a change inside a string, and nowhere else", () => {
  const code = (call) => ({ "a.ts": `export function words(text) {\n  return ${call};\n}\n` });
  const changed = (after) => impactOf(code('text.split(" ")'), code(after)).changed.length;
  expect([changed('text.split("")'), changed('text .split( " " )')]).toEqual([1, 0]);
});

test("a deleted member is found where it is still read from its owner", () => {
  const limits = (member) => `export class Limits {\n  ${member}\n  static other = 1;\n}\n`;
  const files = {
    "limits.ts": limits("static maxItems = 3;"),
    "cap.ts": 'import { Limits } from "./limits";\nexport function cap() {\n  return Limits.maxItems;\n}\n',
    "local.ts": 'import { Limits } from "./limits";\nexport function own(maxItems) {\n  return maxItems;\n}\n',
    "far.ts": "export function far(options) {\n  return options.maxItems;\n}\n",
  };
  const ids = dependentsIn(impactOf(files, { "limits.ts": limits("") }));
  expect(ids.filter((id) => id.startsWith("sym:"))).toEqual(["sym:cap.ts#cap"]);
});

test("a deleted function is found under the alias that it was imported by", () => {
  const files = {
    "src/old.ts": "export function oldName() {}\nexport const kept = 1;\n",
    "src/alias.ts": 'import { oldName as twice } from "./old";\nexport function viaAlias() {\n  twice();\n}\n',
    "src/cast.ts": 'import { oldName } from "./old";\noldName as any;\nexport function other(a: any) {}\n',
    "test/alias.test.ts": 'import { viaAlias } from "../src/alias";\nviaAlias();\n',
  };
  const impact = impactOf(files, { "src/old.ts": "export const kept = 1;\n" });
  expect(dependentsIn(impact)).toContain("sym:src/alias.ts#viaAlias");
  expect(dependentsIn(impact)).not.toContain("sym:src/cast.ts#other");
  expect(impact.test_files).toEqual(["test/alias.test.ts"]);
});
