import { chmodSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { eventually, workbench } from "./support/browser.js";
import { started } from "./support/http.js";
import { modelServer } from "./support/model-server.js";
import { ORCHARD } from "./support/orchard.js";
import { skipOnWindows } from "./support/platform.js";
import { project } from "./support/project.js";

async function served(files, env = {}) {
  const folder = project(files);
  Object.assign(folder.env, env);
  const server = await workbench(folder);
  const own = { origin: server.url, authorization: `Bearer ${server.link.split("=")[1]}` };
  const post = (name, body, headers = own) =>
    fetch(`${server.url}/api/${name}`, { method: "POST", headers, body: JSON.stringify(body) });
  const call = async (name, body = {}) => {
    const { result, error } = await (await post(name, body)).json();
    return error ?? result;
  };
  return { ...server, folder, own, post, call };
}

test("only the workbench's own page, with the token, decides a review or reaches the settings", async () => {
  const { url, own, post, call, folder } = await served(ORCHARD);
  const [{ id }] = await call("queue");
  const strangers = [
    [{ origin: url }, 401],
    [{ ...own, authorization: "Bearer guess" }, 401],
    [{ authorization: own.authorization }, 403],
    [{ ...own, origin: "http://localhost:1" }, 403],
    [{ ...own, origin: "null" }, 403],
  ];
  for (const name of ["approve", "reject", "ask", "bridge", "sourcePage"])
    for (const [headers, status] of strangers) expect((await post(name, { id }, headers)).status).toBe(status);
  expect((await fetch(`${url}/api/bridge/settings.json`)).status).toBe(401);
  expect((await post("page", { id: "README.md" }, { origin: "http://localhost:1" })).status).toBe(403);
  const rebound = await new Promise((resolve) => get(url, { headers: { host: "rebound.invalid" } }, resolve));
  expect(rebound.resume().statusCode).toBe(421);
  expect(await call("queue")).toHaveLength(3);

  const { version } = await call("submission", { id });
  const record = `.wikiplane/candidates/${id}.json`;
  folder.write({ [record]: folder.read(record).replace("winter", "summer") });
  expect((await call("approve", { id, version })).message).toContain("has changed since it was shown");
  expect(await call("reject", { id })).toMatchObject([{ id, status: "rejected" }]);
  expect((await call("approve", { id, version })).message).toMatch(/already|nothing/);
});

test("bad requests get a reason, and no file but a listed image is served", async () => {
  const { url, post, call } = await served({
    ...ORCHARD,
    ".gitignore": "private.png\n",
    "private.png": "x",
    "books.db": "x",
    ".env": "KEY=1",
  });
  expect(await (await post("page", { id: 7 })).json()).toMatchObject({
    error: { message: expect.stringContaining(`"id"`) },
  });
  expect((await fetch(`${url}/api/page`, { method: "POST", body: "{" })).status).toBe(400);
  expect((await call("search", { question: "x".repeat(70_000) })).code).toBe("limit");
  for (const file of ["../../home/x.md", ".env"])
    expect((await call("excerpt", { from: "README.md", file })).code).toBe("not-found");
  expect((await call("excerpt", { from: "README.md", file: "hives.md", start: 90 })).message).toContain("only 3 lines");

  const image = (path) => fetch(`${url}/image?path=${encodeURIComponent(path)}`);
  expect((await image("docs/dot.png")).headers.get("content-security-policy")).toContain("sandbox");
  for (const path of ["private.png", "../home/a.png", ".env", "README.md"])
    expect((await image(path)).status).toBe(204);
  for (const name of ["private.png", "books.db"])
    expect((await fetch(`${url}/image?path=a.png&name=${name}`)).status).toBe(204);
  expect(await (await fetch(`${url}/assets/..%2F..%2Fcli.cjs`)).text()).not.toContain("require(");
});

test("the first load is small, and runs under a policy that allows nothing from elsewhere", async () => {
  const { url } = await served({});
  const response = await fetch(`${url}/page/any/where`);
  expect(response.headers.get("content-security-policy")).toMatch(/^default-src 'none'(?!.*(?:unsafe|\*|https?:))/);
  const names = [...(await response.text()).matchAll(/(?:src|href)="([^"]+)"/g)].map(([, name]) => name);
  const files = await Promise.all(names.map(async (name) => (await fetch(url + name)).arrayBuffer()));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(250_000);
  expect(readFileSync(new URL("../dist/THIRD-PARTY-NOTICES.md", import.meta.url), "utf8")).toContain("## dompurify");
});

test("an unfinished word is completed, and a finished one is left alone", async () => {
  const { call } = await served(ORCHARD);
  const paths = async (question) => (await call("search", { question })).rows.map(({ path }) => path);
  expect((await paths("graft the quin"))[0]).toBe("docs/plan.md");
  expect(await paths("quin")).toEqual(["docs/plan.md"]);
  expect(await paths("quin ")).toEqual([]);
  expect((await call("search", { question: "monthly_r" })).definitions).toMatchObject([{ qualname: "monthly_report" }]);
});

test("a large folder is drawn as its subfolders, with a weight for the links between them", async () => {
  const files = Array.from({ length: 60 }, (_, at) => [
    [`app/views/v${at}.py`, `from app.models.m${at} import load\nload()\n`],
    [`app/models/m${at}.py`, "def load(): pass\n"],
  ]);
  const { call } = await served(Object.fromEntries(files.flat()));
  expect(await call("graph", { id: "dir:." })).toMatchObject({
    nodes: [
      { title: "app/models", size: 60 },
      { title: "app/views", size: 60 },
    ],
    edges: [{ from: "dir:app/views", to: "dir:app/models", weight: 60 }],
  });
});

test("with no runtime in the settings, the model of `wikiplane ask` answers, piece by piece", async () => {
  const model = await modelServer("Plums are pruned in June [1](#citation-1).");
  const { post } = await served(ORCHARD, model.env());
  const reply = await post("ask", {
    question: "when are plums pruned",
    history: [],
    usesModel: true,
    usesProject: true,
  });
  const events = (await reply.text())
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(events.filter(({ type }) => type === "text").length).toBeGreaterThan(2);
  expect(events.at(-1).answer).toMatchObject({ answer: expect.stringContaining("in June"), isEvidenceOnly: false });
  expect(model.requests[0].text).toContain("Plums are pruned in June.");
});

test("a namespace's list of pages is no evidence", async () => {
  const billing = project({
    ".wikiplane/config.json": JSON.stringify({ wikiDir: "kb" }),
    ".llmwiki/state.json": JSON.stringify({ version: 1, sources: {} }),
    "kb/index.md": "# Index\n\n[[Gizmos]]\n",
    "kb/concepts/gizmos.md": "# Gizmos\n\nThey are cheap.\n",
  });
  const { post, folder } = await served({ "a.md": "A." });
  folder.json("ns", "add", "billing", "--project", billing.root);
  const reply = await (
    await post("ask", { question: "gizmos", history: [], usesModel: false, usesProject: true })
  ).text();
  expect(reply).toContain("kb/concepts/gizmos.md");
  expect(reply).not.toContain("kb/index.md");
});

test("it opens its link in a browser, refuses a busy port, and stops cleanly", async (context) => {
  skipOnWindows(context, "shell");
  const folder = project({ "browser.sh": '#!/bin/sh\nprintf %s "$1" > part && mv part opened\n' });
  folder.env.BROWSER = join(folder.root, "browser.sh");
  chmodSync(folder.env.BROWSER, 0o755);
  const { link, url, stop } = await started(folder, "ui", "--port", "0");
  expect(link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}$/);
  await eventually(() => folder.has("opened") && folder.read("opened")).toBe(link);
  expect(folder.run("ui", "--port", new URL(url).port)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("in use"),
  });
  expect((await stop()).status).toBe(0);
});
