import { expect, test } from "vitest";
import { importSource } from "../scripts/import-source.mjs";
import { COMMANDS } from "../src/doors/cli/command-list.js";

const { readCommandLine } = await importSource("src/doors/cli/command-line.ts");
const read = (line) => readCommandLine(line.split(" "));

test.each([
  ["qeury x", "Did you mean: query?"],
  ["search x", "Did you mean: query?"],
  ["blast f", "Did you mean: symbols blast?"],
  ["watch", "Did you mean: compile --watch?"],
  ["constructor", "See `wikiplane --help`."],
  ["symbols", "Choose from: symbols lookup, symbols outline"],
  ["symbols blsat f", "Did you mean: symbols blast?"],
  ["ns frob", "Choose from: ns list, ns add"],
  ["review aprove x", "Did you mean: review approve?"],
  ["workflow gate", "Did you mean: workflow gate approve?"],
  ["eval frob", "Choose from: eval run, eval report"],
  ["review show", "Missing <id>."],
  ["review show a b", 'Unexpected argument "b".'],
  ["eval history --suite full", "`eval history` does not take --suite."],
  ["query x --topk 3", "Did you mean: --top-k?"],
  ["query x -json", "Did you mean: --json?"],
  ["query x --lang fr", "does not take --lang"],
  ["compile --dry", "Did you mean: --dry-run?"],
  ["query --zebra", "goes after `--`"],
  ["--verbose query x", "Missing a command before --verbose."],
])("`%s` is told: %s", async (line, message) => {
  await expect(read(line)).rejects.toMatchObject({ code: "usage", message: expect.stringContaining(message) });
});

test.each([
  ["query x --limit 3", "top-k", "3"],
  ["memories -n 3", "limit", "3"],
  ["page x --budget=9", "max-tokens", "9"],
  ["export --out site", "output", "site"],
  ["eval history --n 5", "limit", "5"],
  ["eval --out json", "format", "json"],
  ["--path here symbols refs f", "root", "here"],
  ["symbols --root here refs f", "root", "here"],
  ["--root here ns", "root", "here"],
  ["--json --root=here claude", "root", "here"],
])("`%s` sets --%s", async (line, flag, value) => {
  expect((await read(line)).args.text(flag)).toBe(value);
});

test("an alias after `--` is text", async () => {
  expect((await read("query -- --limit")).args.subject).toBe("--limit");
});

test("every group gives help in one shape, and so does each of its commands", async () => {
  for (const group of ["symbols", "ns", "claude", "review", "eval", "workflow", "bridge", "config"]) {
    const help = await read(`${group} --help`);
    const [, first] = /\nCommands:\n {2}([a-z]+)/.exec(help);
    expect(await read(`help ${group} ${first}`)).toMatch(new RegExp(`^Usage: wikiplane ${group} ${first} `));
  }
  expect(await read("workflow fail --help")).toMatch(/^(?!.*--input).*--detail/s);
});

test("help fits in 100 columns, but for its examples", async () => {
  for (const name of ["help", ...COMMANDS.keys()]) {
    const [help] = (await read(`${name} --help`)).split("Examples:");
    expect(help.split("\n").filter((line) => line.length > 100)).toEqual([]);
  }
});
