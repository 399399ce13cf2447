import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { importSource } from "../scripts/import-source.mjs";
import { projectRoot } from "../scripts/source-digest.mjs";
import { PAGES } from "./support/manual.js";
import { manualProject } from "./support/manual-project.js";
import { modelServer } from "./support/model-server.js";
import { BINARY } from "./support/project.js";
import { author } from "./support/scripted-author.mjs";

const { readCommandLine } = await importSource("src/doors/cli/command-line.ts");

/** Commands that are only parsed, by the reason. Their topics' own tests run them. */
const NOT_RUN = {
  "it waits for a client on standard input": /^(?:mcp|serve(?!.* --http))\b/,
  "it calls an address, or downloads a model": /:\/\/|--url|--host|--provider|^embed/,
  "it needs PostgreSQL": /^publish|--database|--ns team/,
  "it names what only the reader has": /<\w+>|^review \w+ \S|--wikitoolkit|^artifact/,
};
const SERVERS = /^(?:serve|ui|bridge(?! sources))\b/;
const isRun = ({ text }) => !Object.values(NOT_RUN).some((pattern) => pattern.test(text));

test("no link or anchor is broken", () => {
  const broken = PAGES.flatMap(({ path, links }) =>
    links.flatMap((link) => {
      if (/^[a-z]+:/.test(link)) return [];
      const [file, anchor] = decodeURI(link).split("#");
      const target = file ? posix.join(posix.dirname(path), file) : path;
      const holds = anchor
        ? PAGES.some((page) => page.path === target && page.anchors.includes(anchor))
        : existsSync(join(projectRoot, target));
      return holds ? [] : `${path}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("the README lists every page", () => {
  const { links } = PAGES.find(({ path }) => path === "README.md");
  const pages = PAGES.map(({ path }) => path).filter((path) => path.startsWith("docs/"));
  expect(pages.filter((path) => !links.includes(path))).toEqual([]);
});

test("the parser takes every command", async () => {
  const commands = PAGES.flatMap(({ path, commands }) => commands.map((command) => ({ path, ...command })));
  const refused = [];
  for (const { path, text, argv } of commands)
    await readCommandLine(argv).catch(({ message }) => refused.push(`${path}: wikiplane ${text}: ${message}`));
  expect(refused).toEqual([]);
  expect(commands.length).toBeGreaterThan(100);
});

// The reference's examples stand alone, each about a project of its own.
describe.each(PAGES.filter(({ path, commands }) => !path.includes("/reference/") && commands.some(isRun)))(
  "$path",
  ({ commands }) => {
    test("its commands succeed, in order", async () => {
      const { root, env } = manualProject();
      const model = await modelServer((request) => (/^\d+\| /m.test(request.prompt) ? author(request) : "It is so."));
      for (const { text, argv, env: own } of commands.filter(isRun)) {
        const options = { cwd: root, env: { ...env, ...own, ...model.env() } };
        if (SERVERS.test(text)) {
          expect(await firstAddressOf(argv, options), text).toBeDefined();
          continue;
        }
        const { stdout, stderr } = await promisify(execFile)(process.execPath, [BINARY, ...argv], options);
        // An unknown id is no failure for `related` and `symbols`.
        expect(stdout + stderr, text).not.toMatch(/There is no page|No symbol is named|\(no results\)/);
      }
    });
  },
);

/** Starts a server on a free port, and stops it once it says where it listens. */
async function firstAddressOf(argv, options) {
  const flags = ["--port", "0", ...(argv[0] === "ui" ? ["--no-open"] : [])];
  const child = spawn(process.execPath, [BINARY, ...argv, ...flags], options);
  let address: string | undefined;
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (chunk) => {
      address ??= /http:\/\/127\.0\.0\.1:\d+/.exec(chunk)?.[0];
      if (address) child.kill();
    });
  await once(child, "close");
  return address;
}
