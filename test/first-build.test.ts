import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { oneAfterOther, UNCHANGED } from "../src/indexer/refresher.js";
import { preloading } from "./support/faults.js";
import { skipOnWindows } from "./support/platform.js";
import { project } from "./support/project.js";

const PACKAGE = {
  "__init__.py": "",
  "money.py": "def cents(amount):\n    return amount * 100\n",
  "cart.py": "from project.money import cents\n\ndef total():\n    return cents(1)\n",
  "tax.py": "from side.money import cents\n\ndef tax():\n    return cents(2)\n",
  "README.md": "# Shop\n",
};

function withWorktree(files = PACKAGE) {
  const main = project(files, { git: true });
  main.run("build");
  main.git("worktree", "add", "-q", "../side");
  return { main, side: join(main.root, "../side") };
}

test("a new work tree reads only what differs from its sibling, and answers as a fresh build does", () => {
  const { main, side } = withWorktree();
  writeFileSync(join(side, "README.md"), "# Side shop\n");
  expect(main.json("build", "--root", side)).toMatchObject({ ingested: 1, unchanged: 4 });
  // The folder's name is the package's, so other imports resolve here.
  const callers = (...where) => main.json("symbols", "blast", "cents", "--no-inferred", ...where).files;
  expect([callers(), callers("--root", side)]).toEqual([["cart.py"], ["tax.py"]]);
  expect(callers("--root", side, "--backend", "memory")).toEqual(["tax.py"]);
  expect(main.json("page", "README.md").body).toContain("# Shop");
});

test("a sibling's index is not used if it is damaged, made with other settings, or tracked by git", () => {
  const spoilers = [
    (main) => main.write({ ".wikiplane/cache/index.db": "not a database" }),
    (main) => main.write({ ".wikiplane/config.json": '{"exclude": ["*.md"]}' }) ?? main.run("build"),
    (main) => main.git("add", "-f", ".wikiplane/cache/index.db"),
  ];
  for (const spoil of spoilers) {
    const { main, side } = withWorktree();
    spoil(main);
    const { stdout, stderr } = main.run("build", "--root", side, "--json");
    expect([JSON.parse(stdout).ingested, stderr]).toEqual([5, ""]);
  }
});

test("a copied or renamed project keeps its index", () => {
  const main = project(PACKAGE);
  main.run("build");
  const side = join(main.root, "../side");
  cpSync(main.root, side, { recursive: true });
  expect(main.json("build", "--root", side).ingested).toBe(0);
  expect(main.json("symbols", "blast", "cents", "--no-inferred", "--root", side).files).toEqual(["tax.py"]);
});

function manyFiles() {
  const body = Array.from({ length: 60 }, (_, line) => `export function step${line}() { return refund(${line}); }\n`);
  const folders = ["alpha", "omega"];
  return Object.fromEntries(Array.from({ length: 900 }, (_, at) => [`${folders[at % 2]}/f${at}.ts`, body.join("")]));
}

test.each([
  ["this process", {}],
  ["a child process", { sparesMemory: true }],
])(
  "a search during a long first build in %s answers from the files read so far, and says what is missing",
  async (_, options) => {
    const notices = [];
    const graph = project(manyFiles()).open({
      ...options,
      patienceMs: 0,
      onNotice: (message) => notices.push(message),
    });
    const [rows, blast] = [graph.query("refund"), graph.blastRadius("sym:omega/f1.ts#step1")];
    expect((await rows)[0].path).toMatch(/^alpha\//);
    expect(notices).toEqual([
      expect.stringMatching(/part of the project.*Not yet indexed: .* of 900 files, in omega\/ \(\d+\)/),
    ]);
    // A walk of the graph waits for all of it.
    expect((await blast).status).toBe("found");
    expect(await graph.query("refund", { pathPrefix: "omega/" })).toHaveLength(12);
    expect(notices).toHaveLength(1);
  },
);

test("an MCP call that waits for a build reports its progress", async () => {
  const { client } = await project(PACKAGE).connect();
  const messages = [];
  const onprogress = ({ message }) => messages.push(message);
  await client.callTool({ name: "wiki_query", arguments: { question: "cents" } }, { onprogress });
  expect(messages[0]).toBe("Indexing: reading 1 of 5 files");
});

/** A project whose builders first run `code`, in which `mark` leaves a file beside the project. */
function projectWhoseBuilder(code) {
  const shop = project(PACKAGE);
  const preload = `if (/builder.cjs$/.test(process.argv[1])) {
    const mark = (name) => require("node:fs").writeFileSync(__dirname + "/" + name, "");
    ${code}
  }`;
  Object.assign(shop.env, preloading(shop, preload));
  return shop;
}

const NEVER_ENDS = `
  require("node:worker_threads").Worker.prototype.postMessage = () => mark("stuck");
  process.on("exit", () => mark("ended"));`;
const untilMarked = (shop, name) => expect.poll(() => shop.has(`../${name}`), { timeout: 60_000 }).toBe(true);

test("a server whose builder dies builds the index itself", async () => {
  const shop = projectWhoseBuilder('mark("started"); process.kill(process.pid, "SIGKILL");');
  expect(await (await shop.connect()).call("wiki_query", { question: "cents" })).toContain("money.py");
  expect(shop.has("../started")).toBe(true);
});

test("a config that changes, or a cache that goes, during the build still gives a current answer", async (context) => {
  skipOnWindows(context, "deletion");
  const ask = async (change) => {
    const shop = projectWhoseBuilder(`const fs = require("node:fs");
      const { Worker } = require("node:worker_threads");
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (batch) { ${change}; postMessage.call(this, batch); };`);
    return (await shop.connect()).call("wiki_query", { question: "cents" });
  };
  expect(await ask('fs.rmSync(".wikiplane/cache", { recursive: true, force: true })')).toContain("tax.py");
  const narrowed = await ask(`fs.writeFileSync(".wikiplane/config.json", '{"exclude": ["tax.py"]}')`);
  expect([narrowed.includes("cart.py"), narrowed.includes("tax.py")]).toEqual([true, false]);
});

test("a builder ends when its server is killed", async () => {
  const shop = projectWhoseBuilder(NEVER_ENDS);
  const { client, call } = await shop.connect();
  call("wiki_query", { question: "cents" }).catch(() => {});
  await untilMarked(shop, "stuck");
  expect(shop.has("../ended")).toBe(false);
  process.kill(client.transport.pid, "SIGKILL");
  await untilMarked(shop, "ended");
  expect(shop.json("build").ingested).toBe(5);
});

test("the workbench stops without waiting for its build", async (context) => {
  skipOnWindows(context, "signals");
  const shop = projectWhoseBuilder(NEVER_ENDS);
  const { child, done } = shop.start("ui", "--no-open", "--port", "0");
  await untilMarked(shop, "stuck");
  child.kill("SIGINT");
  expect((await done).status).toBe(0);
  await untilMarked(shop, "ended");
});

test("a build in a child process counts as the server's own, with what changed just after it", async () => {
  const shop = project({ ...PACKAGE, ".wikiplane/config.json": '{"colour": 1}' });
  const notices = [];
  let last = { done: 0, total: 1 };
  const graph = shop.open({
    sparesMemory: true,
    onNotice: (message) => notices.push(message),
    onProgress: (progress) => (last = progress),
  });
  expect(await graph.build()).toMatchObject({ ingested: 5, unchanged: 0 });
  expect(last.done).toBe(last.total);
  expect(notices).toEqual([expect.stringContaining('no setting "colour"')]);
  const first = { ...UNCHANGED, ingested: ["a", "c", "d"], removed: ["b"], isRebuild: true };
  expect(oneAfterOther(first, { ...UNCHANGED, ingested: ["b", "c"], removed: ["d"] })).toEqual({
    ...first,
    ingested: ["a", "b", "c"],
    removed: ["d"],
  });
});
