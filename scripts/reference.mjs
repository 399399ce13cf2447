// Writes docs/reference/ and schemas/ from the definitions in src/. With --check it only says what is out of date.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { importSource } from "./import-source.mjs";
import { variablesPage } from "./reference/variables.mjs";
import { projectRoot } from "./source-digest.mjs";

const { definedFiles } = await importSource("scripts/reference/defined-files.mjs");
const files = { ...(await definedFiles()), "docs/reference/environment.md": variablesPage() };

for (const [path, text] of Object.entries(files)) {
  const file = join(projectRoot, path);
  if (existsSync(file) && readFileSync(file, "utf8") === text) continue;
  if (process.argv.includes("--check")) {
    console.error(`${path} is out of date: run \`npm run reference\`.`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    console.log(`Wrote ${path}`);
  }
}
