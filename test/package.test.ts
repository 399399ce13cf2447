import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { project, tempFolder } from "./support/project.js";
import { SHOP } from "./support/shop.js";

const checkout = fileURLToPath(new URL("..", import.meta.url));

test("the packed package installs with scripts off, answers, and has types and notices", () => {
  // Packing builds, so it happens in a copy: other tests are running the checkout's build.
  const [source, user] = [tempFolder(), tempFolder()];
  for (const path of JSON.parse(readFileSync(join(checkout, "package.json"), "utf8")).files.filter(
    (path) => path !== "dist",
  )) {
    cpSync(join(checkout, path), join(source, path), { recursive: true });
  }
  for (const path of ["src", "scripts", "package.json", "package-lock.json", "tsconfig.json", "LICENSE"]) {
    cpSync(join(checkout, path), join(source, path), { recursive: true });
  }
  symlinkSync(join(checkout, "node_modules"), join(source, "node_modules"));
  const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
  const tarball = run(source, "npm", "pack", "--silent").trim().split("\n").at(-1);
  writeFileSync(join(user, "package.json"), '{"type": "module"}');
  run(user, "npm", "install", "--ignore-scripts", "--prefer-offline", join(source, tarball));

  const { root } = project(SHOP);
  expect(run(root, join(user, "node_modules/.bin/wikiplane"), "query", "ingest pipeline")).toContain(
    "L4-6 runPipeline",
  );
  writeFileSync(
    join(user, "use.ts"),
    `import { openGraph, type QueryRow } from "wikiplane";
const rows: QueryRow[] = await openGraph({ root: ${JSON.stringify(root)} }).query("parseOrder");
// @ts-expect-error: the rows are typed
rows[0].nothing;
console.log(rows[0].symbol);`,
  );
  const types = ["--types", "node", "--typeRoots", join(checkout, "node_modules/@types")];
  run(
    user,
    process.execPath,
    join(checkout, "node_modules/typescript/bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    ...types,
    "use.ts",
  );
  expect(run(user, process.execPath, "use.js")).toBe("parseOrder\n");
  expect(readFileSync(join(user, "node_modules/wikiplane/dist/THIRD-PARTY-NOTICES.md"), "utf8")).toMatch(
    /## web-tree-sitter .*python.wasm/s,
  );
});
