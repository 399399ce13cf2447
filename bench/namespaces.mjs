// Reads one wiki through `--url` namespaces, from the real llmwiki-serve and from our own server.
//   node bench/namespaces.mjs <llmwiki-serve binary>
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { freePort } from "../test/support/free-port.mjs";
import { scratch, startHttp, startWikiplane, usage, verdict } from "./support/http.mjs";
import { timed, WIKIPLANE } from "./support/measure.mjs";

const [serveBinary] = process.argv.slice(2);
if (!serveBinary) usage("bench/namespaces.mjs <llmwiki-serve>");

const WIKI = {
  "index.md": "# Harbour\n\nStart with [[tides]].\n",
  "concepts/tides.md": "---\ntags: [sea]\n---\n# Tides\n\nThe ebb empties the basin. See [[slip way]].\n",
  "concepts/slip way.md": "---\ntitle: Launching\n---\nBoats go down the ramp at high water.\n",
  "concepts/plan.md": "---\ndraft: true\n---\n# Plan\n\nThe ebb hides a quokka.\n",
};

const port = await freePort();
const servers = {
  theirs: await startHttp(
    [serveBinary, "serve", folderOf("theirs", WIKI), "--port", `${port}`, "--io-log", "off"],
    port,
  ),
  ours: await startWikiplane(folderOf("ours", WIKI)),
};

for (const [name, server] of Object.entries(servers)) {
  const root = folderOf(`reader-${name}`, {
    "README.md": "# Shed\n\nA basin for the paint.\n",
    ".wikiplane/config.json": '{"namespaceWaitSeconds": 30}',
  });
  const run = (...args) => JSON.parse(timed([...WIKIPLANE, ...args, "--json"], root).stdout);
  const ids = (...args) => run(...args).map((row) => row.concept_id);
  const check = (what, found, wanted) => {
    const [own, right] = [found, wanted].map((value) => JSON.stringify(value));
    verdict(`${name}: ${what}`, own === right ? [] : [`${own} in place of ${right}`]);
  };
  const [index, tides, slipWay] = Object.keys(WIKI).map((path) => `wiki::file:${path}`);

  run("ns", "add", "wiki", "--url", server.url);
  check("query ranks it with the project", ids("query", "ebb empties the basin"), [tides, "file:README.md"]);
  check("query finds a title of the front matter", ids("query", "launching"), [slipWay]);
  check("query --literal", ids("query", "--literal", "down the ramp"), [slipWay]);
  check("a draft stays out", ids("query", "quokka"), []);
  check("page", run("page", slipWay).body.includes("high water"), true);
  check("page by a bare path", run("page", "concepts/tides.md").concept_id, tides);
  check("related", ids("related", tides).sort(), [slipWay, index]);
  check("status", run("status").namespaces.wiki.sources, 3);
  check("context", run("context", "when do boats go down the ramp?").primary[0]?.id, slipWay);
  check("context --url", run("context", "ebb", "--url", server.url).evidence[0]?.path, "concepts/tides.md");
  await server.stop();
  check("once it is down, the project still answers", ids("query", "basin"), ["file:README.md"]);
}

function folderOf(name, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, name, path)), { recursive: true });
    writeFileSync(join(scratch, name, path), text);
  }
  return join(scratch, name);
}
