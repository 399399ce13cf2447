// Published planes as people reach them: through a namespace, and through servers.
import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import { served } from "./support/http.js";
import { describeWithPostgres, variableFor } from "./support/postgres.js";
import { PASSWORD } from "./support/postgres-server.mjs";
import { project } from "./support/project.js";
import { relayTo } from "./support/relay.js";
import { SHOP } from "./support/shop.js";

const MAIL = { "send.py": 'def send_receipt(order):\n    """Mails the receipt of an order."""\n' };

const KILN = {
  ".wikiplane/config.json": JSON.stringify({ wikiDir: "kb", sourcesDir: "raw" }),
  "raw/guide.md": "---\ningestedAt: 2024-01-01\n---\nTen crowns, says Marta.\n",
  "kb/concepts/gizmos.md": "# Gizmos\n\nThey are cheap. [[Plan]] [[Till]] ^[guide.md:4-4]\n",
  "kb/concepts/plan.md": "# Plan\n\nThe rollback steps of a release.\n",
  "kb/concepts/steps.md": "# Steps\n\nSteps, steps.\n",
};

async function servedFrom({ urls }, glob) {
  const host = project();
  Object.assign(host.env, { WIKIPLANE_DATABASE_URL: urls.reader, WIKIPLANE_DATABASE_WAIT_MS: "30000" });
  const { post } = await served(host, "--http", "--database", glob);
  return async (query) => (await post("/search", { query })).results.map(({ path, score }) => ({ path, score }));
}

describeWithPostgres("a team's database", ({ database, server }) => {
  test("is a namespace whose results name their plane and commit, and is skipped while it is silent", async () => {
    const [shop, team, relay] = [project(SHOP, { git: true }), await database(), await relayTo(server().port)];
    const { commit } = await team.publish(shop, "shop");
    await team.publish(project(MAIL, { git: true }), "mail");
    const mine = project({ "notes.md": "# Notes\n\nWe parse each order twice.\n" });
    for (const name of ["HOME", "USERPROFILE", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"]) vi.stubEnv(name, mine.home);
    const notices = [];
    const graph = mine.open({ onNotice: (notice) => notices.push(notice) });
    const credentialsEnv = variableFor(relay.through(team.urls.reader));
    await graph.addNamespace("team", { database: "*", credentialsEnv });
    Object.assign(mine.env, { [credentialsEnv]: team.urls.reader, WIKIPLANE_DATABASE_WAIT_MS: "30000" });
    const named = { namespace: "team" };

    const origin = { namespace: "team", plane: "shop", commit };
    expect((await graph.query("parseOrder", named))[0]).toMatchObject({ ...origin, path: "shop/src/orders.ts" });
    expect((await graph.symbolLookup("send_receipt", named)).hits[0]).toMatchObject({ plane: "mail" });
    expect(await graph.page("team::file:shop/README.md")).toMatchObject(origin);
    const { impacted } = await graph.blastRadius("runPipeline", named);
    expect(impacted.map(({ symbol }) => symbol.symbol_id)).toEqual(["team::sym:shop/src/main.ts#main"]);

    mine.run("ns", "trust", "team");
    for (const read of [["page"], ["related"], ["symbols", "blast"], ["symbols", "lookup"], ["context"]]) {
      const { stdout } = await mine.start(...read, "runPipeline", "--ns", "team").done;
      expect(stdout).toContain(`published: shop @${commit.slice(0, 7)}`);
    }

    relay.holdAt("begin");
    expect((await graph.query("parse order")).map(({ path }) => path)).toEqual(["notes.md"]);
    expect(notices.join()).toMatch(/team.*skipped.*unreachable/);
    relay.cut();
    await vi.waitFor(async () => expect((await graph.query("parseOrder", named))[0]).toMatchObject(origin), 60_000);
    expect(notices.join() + mine.read(".wikiplane/config.json")).not.toContain(PASSWORD);
    vi.unstubAllEnvs();
  });

  test("is served with a role that can only read, and with nothing kept on disk", async () => {
    const [team, host] = [await database(), project()];
    const { commit } = await team.publish(project(SHOP, { git: true }), "shop");
    Object.assign(host.env, { WIKIPLANE_DATABASE_URL: team.urls.reader, WIKIPLANE_DATABASE_WAIT_MS: "30000" });
    const { child, done } = host.start("serve", "--http", "--database", "sh*", "--all", "--port", "0");
    const url = await new Promise((resolve) =>
      child.stderr.on("data", (chunk) => /http:\S+/.exec(chunk)?.forEach(resolve)),
    );
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: '{"query":"parseOrder"}' };
    const { results } = await (await fetch(`${url}/search`, request)).json();
    expect(results[0]).toMatchObject({ path: "shop/src/orders.ts", plane: "shop", commit });
    child.kill();
    expect((await done).stderr).not.toContain(PASSWORD);
    expect([...readdirSync(host.root), ...readdirSync(host.home)]).toEqual([]);
  });

  test("each plane of a pattern keeps its sources back, and its links to itself", async () => {
    const [team, mine] = [await database(), project()];
    await team.publish(project(KILN, { git: true }), "kiln");
    await team.publish(project({ "sources/till.md": "# Till\n\nIt rings.\n" }, { git: true }), "shop");
    const search = await servedFrom(team, "*");
    expect.soft(await search("Marta")).toEqual([]);
    expect(await search("rings")).toMatchObject([{ path: "shop/sources/till.md" }]);

    Object.assign(mine.env, { WIKIPLANE_DATABASE_URL: team.urls.reader, WIKIPLANE_DATABASE_WAIT_MS: "30000" });
    mine.json("ns", "add", "team", "--database", "*");
    const pack = (...args) => mine.json("context", ...args, "--ns", "team");
    expect.soft(pack("Marta")).toMatchObject({ primary: [], warnings: [{ code: "sources-withheld" }] });
    expect(pack("cheap", "--include-sources")).toMatchObject({
      primary: [{ id: "team::file:kiln/kb/concepts/gizmos.md", sourceWindows: [{ text: "Ten crowns, says Marta." }] }],
      gaps: [{ message: "[[Till]] names no page." }],
    });
  });

  test.each([1, 200])("the words of %i files of code change no served score and no spelling", async (count) => {
    const team = await database();
    const code = Array.from({ length: count }, (_, at) => [`${at}.ts`, "// rollbock release zanzibarite\n"]);
    await team.publish(project({ ...KILN, ...Object.fromEntries(code) }, { git: true }), "kiln");
    const search = await servedFrom(team, "kiln");
    const { post } = await served(project(KILN), "--http");
    for (const query of ["release steps", "rollbock", "zanzibarote", "kb/concepts/plan.md"])
      expect((await post("/search", { query })).results).toMatchObject(await search(query));
  });

  test("two servers answer alike through a publish and a crash", async () => {
    const script = fileURLToPath(new URL("../bench/replicas.mjs", import.meta.url));
    const { stdout } = await promisify(execFile)(process.execPath, [
      script,
      "--versions=2",
      "--pages=12",
      "--clients=2",
    ]);
    expect(stdout.match(/^ok /gm)).toHaveLength(3);
  });
});
