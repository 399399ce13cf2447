// The package as a user gets it: packed, installed, and compiled against.
import { execFile, execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import ts from "typescript";
import { afterAll, beforeAll, expect, test } from "vitest";
import { modelServer } from "./support/model-server.js";
import { isWindows } from "./support/platform.js";
import { project } from "./support/project.js";
import { author } from "./support/scripted-author.mjs";
import { SHOP } from "./support/shop.js";

const checkout = fileURLToPath(new URL("..", import.meta.url));
const scratch = () => mkdtempSync(join(tmpdir(), "wikiplane-"));
const [source, user] = [scratch(), scratch()];
const installed = join(user, "node_modules/wikiplane");
/** On Windows, npm and the commands that it installs are batch files, which only a shell starts. */
const run = (cwd, program, ...args) =>
  isWindows && program !== process.execPath
    ? execFileSync("cmd", ["/d", "/c", program, ...args], { cwd, encoding: "utf8", stdio: "pipe" })
    : execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

const examples = Array.from(
  readFileSync(join(checkout, "docs/sdk.md"), "utf8").matchAll(/^```ts\r?\n(.*?)^```/gms),
  ([, code], at) => ({ file: join(user, `example${at}.ts`), code }),
);
const TYPED = `import { createWiki, openGraph } from "wikiplane";
// @ts-expect-error: the rows are typed
(await openGraph().query("x"))[0].nothing;
// @ts-expect-error: so are the wiki's payloads
(await createWiki().runAction("x")).nothing;`;
let program: ts.Program;

beforeAll(() => {
  // Packing builds, so it happens in a copy: other tests are running the checkout's build.
  const shipped = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8")).files.filter(
    (path) => path !== "dist",
  );
  for (const path of [
    ...shipped,
    "src",
    "kernels",
    "web",
    "scripts",
    "package.json",
    "package-lock.json",
    "tsconfig.json",
    "LICENSE",
  ])
    cpSync(join(checkout, path), join(source, path), { recursive: true });
  symlinkSync(join(checkout, "node_modules"), join(source, "node_modules"));
  const tarball = run(source, "npm", "pack", "--silent").trim().split("\n").at(-1);
  writeFileSync(join(user, "package.json"), '{"type": "module"}');
  run(user, "npm", "install", "--ignore-scripts", "--prefer-offline", join(source, tarball));

  const files = [...examples, { file: join(user, "typed.ts"), code: TYPED }];
  for (const { file, code } of files) writeFileSync(file, code);
  program = ts.createProgram(
    files.map(({ file }) => file),
    {
      strict: true,
      module: ts.ModuleKind.NodeNext,
      target: ts.ScriptTarget.ES2022,
      types: ["node"],
      typeRoots: [join(checkout, "node_modules/@types")],
    },
  );
}, 600_000);

afterAll(() => {
  for (const folder of [source, user]) rmSync(folder, { recursive: true, force: true });
}, 120_000);

test("it installs with scripts off, answers, and has the workbench and notices", () => {
  const answer = run(project(SHOP).root, join(user, "node_modules/.bin/wikiplane"), "query", "ingest pipeline");
  expect(answer).toContain("L4-6 runPipeline");
  expect(readFileSync(join(installed, "dist/web/index.html"), "utf8")).toContain("<script");
  expect(readFileSync(join(installed, "dist/THIRD-PARTY-NOTICES.md"), "utf8")).toMatch(
    /## react .*## web-tree-sitter .*python.wasm/s,
  );
});

test("its types need no other package, and the manual's examples fit them", () => {
  const faults = ts
    .getPreEmitDiagnostics(program)
    .map(({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`);
  expect(faults).toEqual([]);
});

test("the manual's examples run, and the SDK prints nothing of its own", async () => {
  program.emit();
  const model = await modelServer((request) =>
    request.prompt.includes("When does") ? "On the ebb." : author(request),
  );
  const { root, env } = project(SHOP);
  const outputs = [];
  for (const { file } of examples) {
    const options = { cwd: root, env: { ...env, ...model.env("openai") } };
    outputs.push(await promisify(execFile)(process.execPath, [file.replace(/ts$/, "js")], options));
  }
  expect(outputs.map(({ stderr }) => stderr)).toEqual(["", "", ""]);
  expect(outputs.map(({ stdout }) => stdout)).toEqual([
    expect.stringContaining("parseOrder"),
    expect.stringMatching(/^\[.*\] \[\] On the ebb\.\n\[.*\] 0\n$/),
    expect.stringMatching(/code_blast_radius.*sym:.*#parseOrder/s),
  ]);
});

// Programs depend on each line of the snapshot: lines may be added to it, but none taken away or narrowed.
test("what it exports is as released", async () => {
  const checker = program.getTypeChecker();
  const entry = checker.getSymbolAtLocation(program.getSourceFile(join(installed, "dist/types/index.d.ts")));
  const written = (symbol) =>
    checker.typeToString(checker.getTypeOfSymbol(symbol), undefined, ts.TypeFormatFlags.NoTruncation);
  const isOurs = ({ declarations: [first] }) =>
    first.getSourceFile().fileName.includes("/wikiplane/dist/") &&
    !(ts.getCombinedModifierFlags(first) & ts.ModifierFlags.Private);
  const lines = checker.getExportsOfModule(entry).flatMap((exported) => {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    if (symbol.flags & ts.SymbolFlags.Function) return `${exported.name}: ${written(symbol)}`;
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    if (type.isUnion()) return type.types.map((each) => `${exported.name} = ${checker.typeToString(each)}`);
    const members = checker.getPropertiesOfType(type).filter(isOurs);
    return members.map((member) => `${exported.name}.${member.name}: ${written(member)}`);
  });
  await expect(`${lines.sort().join("\n")}\n`).toMatchFileSnapshot("sdk-surface.txt");
});
