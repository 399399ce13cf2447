import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { compileWiki } from "../../src/operations/wiki/compile.js";
import { wikiStatus } from "../../src/operations/wiki/status.js";
import { Workspace } from "../../src/operations/workspace.js";
import { modelServer } from "./model-server.js";
import { project } from "./project.js";
import { author, kindOf } from "./scripted-author.mjs";

export const FERRY = `## Cable Ferry

The ferry crosses in six minutes.
It carries twelve people.

The ferry is tied up at the landing stage overnight.

## Landing Stage

The stage floats on four pontoons.
`;
export const TIDES = `## Landing Stages

At low water the ramp is steep.

## Tide Table

Spring tides rise four metres.
`;
export const SOURCES = { "sources/ferry.md": FERRY, "sources/tides.md": TIDES };

/** A project and a scripted author. `compile` runs in this process, and adds the kinds of request that it made. */
export async function wikiProject(files = SOURCES, { provider = "openai", variables = {}, git = false } = {}) {
  const p = project(files, { git });
  const server = await modelServer(author);
  server.use(provider, variables);
  const notices = [];
  const workspace = new Workspace({ root: p.root, onNotice: (notice) => notices.push(notice) });
  onTestFinished(() => workspace.close());
  const list = (folder) => (existsSync(join(p.root, folder)) ? readdirSync(join(p.root, folder)).sort() : []);
  return {
    ...p,
    server,
    workspace,
    notices,
    list,
    async compile(input) {
      const before = server.requests.length;
      const result = await compileWiki(workspace, input);
      return { ...result, asked: server.requests.slice(before).map(kindOf) };
    },
    /** The binary, pointed at the same model. */
    startCompile(...args) {
      Object.assign(p.env, server.env(provider));
      return p.start("compile", ...args);
    },
    status: () => wikiStatus(workspace),
    page: (slug, folder = "concepts") => p.read(`wiki/${folder}/${slug}.md`),
    body: (slug, folder = "concepts") => p.read(`wiki/${folder}/${slug}.md`).replace(/^---\n[\s\S]*?\n---\n\n/, ""),
    edit(path, from, to) {
      if (!p.read(path).includes(from)) throw new Error(`${path} does not hold ${from}`);
      p.write({ [path]: p.read(path).replace(from, to) });
    },
    /** Every page by its name, without the times. */
    snapshot: () =>
      Object.fromEntries(
        list("wiki/concepts")
          .filter((name) => name.endsWith(".md"))
          .map((name) => [name, p.read(`wiki/concepts/${name}`).replace(/^\w+edAt: .*\n/gm, "")]),
      ),
  };
}
