import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { grammars } from "./grammars.mjs";
import { projectRoot } from "./source-digest.mjs";

/** The licences of everything that the package holds of others' work, from the bundler's own list of inputs. */
export function thirdPartyNotices(inputs) {
  const packageOf = (input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [];
  const wasmFiles = Object.values(grammars).map(({ file }) => `node_modules/${file}`);
  const folders = new Set([...inputs, ...wasmFiles].flatMap(packageOf).map((folder) => resolve(projectRoot, folder)));
  const packages = [...folders].sort().map((folder) => {
    const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry));
    if (!file && !license) throw new Error(`${name} is bundled but names no licence`);
    const terms = file
      ? readFileSync(join(folder, file), "utf8").trim()
      : `By ${author?.name ?? author ?? "its contributors"}. Terms: https://spdx.org/licenses/${license}.html`;
    return `## ${name} ${version} (${license})\n\n${terms}`;
  });
  const mitTerms = readFileSync(join(projectRoot, "LICENSE"), "utf8")
    .replace(/^[\s\S]*?(?=Permission)/, "")
    .trim();
  const credits = Object.entries(grammars).map(
    ([name, { project, copyright }]) => `- ${name}.wasm: github.com/${project}, Copyright (c) ${copyright}`,
  );
  return `${["# Third-party notices", ...packages, "## The files in grammars/ (MIT)", credits.join("\n"), mitTerms].join("\n\n")}\n`;
}
