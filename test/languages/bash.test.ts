import { expect, test } from "vitest";
import { graphOf } from "../support/graph.js";

test.each([
  '. "$ROOT/lib/log.sh"',
  'source "$(dirname "$0")/../lib/log.sh"',
  "source lib/log.sh",
  '# shellcheck source=lib/log.sh\nsource "$LOGGER"',
])("follows %j", async (text) => {
  const graph = await graphOf({ "lib/log.sh": "log() { :; }", "other.sh": "log() { :; }", "bin/a.sh": `${text}\nlog` });
  expect(graph.targetsOf("bin/a.sh")).toEqual(["lib/log.sh#log"]);
});

test.each(['x="$(f)"', "A=1 f | cat", "if ! f; then :; fi", "trap 'f 1' EXIT", "time f"])(
  "%s is a call",
  async (text) => {
    expect((await graphOf({ "a.sh": `function f { :; }\n${text}` })).targetsOf("a.sh")).toEqual(["a.sh#f"]);
  },
);

test.each(["[[ $1 != -- ]]", 'eval "(( a#$b > 0 ))"', '[[ "$1" = *"a \\`$B\\` c"* ]] || false'])(
  "reads past %s",
  async (text) => {
    const graph = await graphOf({ "a.sh": `f() {\n  ${text}\n}\ng() { :; }` });
    expect(graph.symbols("a.sh").map((symbol) => symbol.key)).toEqual(["f", "g"]);
    expect(graph.analyses.get("a.sh").problem).toBeUndefined();
  },
);

test("a function that is not sourced is guessed at, if its name is distinctive", async () => {
  const graph = await graphOf({ "a.sh": "ls() { :; }\nprint_banner() { :; }", "b.sh": "ls\nprint_banner" });
  expect(graph.targetsOf("b.sh")).toEqual(["a.sh#print_banner?"]);
});

test("an upper-case variable is a symbol, which a local one hides", async () => {
  const graph = await graphOf({
    "a.sh": 'readonly PORT=1\nn=2\nf() { echo "$PORT"; }\ng() { local PORT=2; echo $PORT; }',
  });
  expect(graph.symbols("a.sh").map((symbol) => symbol.key)).toEqual(["PORT", "f", "g"]);
  expect(graph.sourcesOf("a.sh#PORT", "uses")).toEqual(["a.sh#f"]);
});

test("a Bats test is a symbol that calls what it runs", async () => {
  const graph = await graphOf({
    "helper.bash": "add() { :; }",
    "a.bats": 'load helper\n@test "adds up" {\n  run -0 add\n}',
  });
  expect(graph.symbols("a.bats")).toMatchObject([{ key: "test_adds_up", signature: '@test "adds up"', test: true }]);
  expect(graph.targetsOf("a.bats#test_adds_up")).toEqual(["helper.bash#add"]);
});

test("a script that is run is referred to, and its functions stay its own", async () => {
  const graph = await graphOf({
    "tools/b.sh": "f() { :; }",
    "tools/c.sh": "",
    "a.sh": "./tools/b.sh\nbash -e tools/c.sh\nf",
  });
  expect(graph.targetsOf("a.sh", "references")).toEqual(["tools/b.sh", "tools/c.sh"]);
  expect(graph.targetsOf("a.sh")).toEqual([]);
});
