import { expect, test } from "vitest";
import { button, describeInBrowser, eventually, expectAccessible, link, pathOf, workbench } from "./support/browser.js";
import { started } from "./support/http.js";
import { hang, KEY, modelServer } from "./support/model-server.js";
import { HOSTILE, ORCHARD } from "./support/orchard.js";
import { project } from "./support/project.js";
import { jsonServer, wikiServer } from "./support/wiki-server.js";

const NARROW_AND_DARK = { viewport: { width: 380, height: 700 }, colorScheme: "dark" };

async function expectInert(prose) {
  await eventually(prose).toContain("a remote image");
  expect(
    await prose.locator("script, style, iframe, form, button, svg, img, base, meta, [style], [id], .away").count(),
  ).toBe(0);
  const addresses = await prose.locator("a[href]").evaluateAll((links) => links.map(({ protocol }) => protocol));
  expect(addresses.filter((protocol) => protocol !== "http:")).toEqual([]);
  await prose.getByText("raw link").click();
}

async function addEndpoint(page, noun, fields) {
  await button(page, `Add a ${noun}`).click();
  const form = page.getByRole("form", { name: `New ${noun}` });
  for (const [label, value] of Object.entries(fields))
    await form.getByLabel(label)[label === "Protocol" ? "selectOption" : "fill"](value);
  await button(form, "Save and test").click();
  return page.locator(".endpoint", { hasText: fields.Name });
}

async function ask(page, question) {
  await page.getByLabel("Question").fill(question);
  await page.keyboard.press("Enter");
  return page.locator(".turn", { has: page.getByRole("heading", { name: question }) });
}

describeInBrowser("the workbench in a browser", (visit) => {
  test("Search finds code, docs, APIs and namespaces as one types, from the keyboard alone", async () => {
    const orchard = project(ORCHARD);
    const cellar = project({ "cider.md": "# Cider\n\nIt ferments in [[Barrels]].\n", "barrels.md": "# Barrels\n" });
    const remote = await started(
      project({ "perry.md": "# Perry\n\nPerry ferments slowly.\n" }),
      "serve",
      "--port",
      "0",
    );
    orchard.json("ns", "add", "cellar", "--project", cellar.root);
    orchard.json("ns", "add", "remote", "--url", remote.url);
    const page = await visit((await workbench(orchard)).link);
    const { keyboard } = page;
    const chosen = page.getByRole("option", { selected: true }).and(page.locator("a"));
    await page.locator("#search-box:focus").waitFor();
    expect(page.url()).not.toContain("token");

    await keyboard.type("runPipel");
    await eventually(chosen).toMatch(/runPipeline\s+function/);
    await expectAccessible(page);
    await keyboard.press("ArrowDown");
    await keyboard.press("Enter");
    await eventually(pathOf(page)).toMatch(/^\/page\/file:src\/ingest\/pipeline.ts\?lines=/);
    await eventually(page.locator(".line.focus", { hasText: "function" })).toContain("runPipeline");
    await page.goBack();
    expect(await page.locator("#search-box:focus").inputValue()).toBe("runPipel");

    await keyboard.press("Control+k");
    await keyboard.type("crate");
    for (const key of ["Tab", "ArrowRight", "ArrowRight", "ArrowRight"]) await keyboard.press(key);
    await eventually(page.locator("#results")).toMatch(/^GET \/crates\/\{id\}\s+openapi.yaml\s+Fetch one crate\s*$/);

    await page.goto("/?q=empty+order&exact=1");
    await eventually(page.locator("#results mark")).toBe("empty order");
    await page.goto("/?q=zzzqqq");
    await page.getByText("Nothing matches").waitFor();

    await page.goto("/?q=ferments");
    await page.getByRole("option", { name: /remote.*perry/ }).click();
    await eventually(page.locator(".prose")).toContain("Perry ferments slowly.");
    await page.goBack();
    await page.getByLabel("Namespace").selectOption("cellar");
    await eventually(page.locator("#results")).toMatch(/^cellar\s+cider.md(?![\s\S]*perry)/);
    await chosen.click();
    await link(page.locator(".prose"), "Barrels").click();
    await eventually(pathOf(page)).toBe("/page/cellar::file:barrels.md");
    await eventually(page.locator(".side")).toMatch(/backlinks\s+1\s+Cider/i);
  });

  test("Read and Graph follow links, citations and calls, and show hostile pages inertly", async () => {
    const page = await visit((await workbench(project(ORCHARD))).link);
    const [prose, side, head] = [".prose", ".side", ".page-head"].map((selector) => page.locator(selector));
    await page.goto("/page/concepts/apples");
    await button(page, "pruning.md:3").press("Enter");
    await eventually(page.locator(".beside .line.focus")).toBe("Apples are pruned in February.");
    expect(await link(page, "Wasps").getAttribute("class")).toBe("missing");
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    expect(await page.locator(":focus").innerText()).toBe("pruning.md:3");

    await link(prose, "bees").click();
    await eventually(pathOf(page)).toBe("/page/file:wiki/concepts/bees.md#Hives");
    await eventually(head).toContain("stale");
    await eventually(side).toMatch(/backlinks\s+1\s+Apples\s+They need/i);
    await page.goBack();
    await eventually(head).toContain("fresh");
    await link(page, "Wasps").click();
    await page.getByText("No such page").waitFor();

    await page.goto("/page/docs/guide.md");
    await eventually(() => page.getByAltText("A dot").evaluate((image) => image.naturalWidth)).toBe(1);
    await eventually(prose.locator(".hljs-keyword")).toBe("const");
    expect(await link(prose, "the folder").getAttribute("href")).toBe("/page/dir:src");
    await link(prose, "parseOrder()").click();
    await eventually(side).toMatch(/GiftOrder[\s\S]*called by\s+2\s+runPipeline/i);
    await expectAccessible(page);

    await link(page, "Blast radius").click();
    const nodes = () => page.locator(".node").evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel).sort());
    await eventually(nodes).toEqual(["main", "parseOrder", "runPipeline", "src/orders.test.ts"]);
    await expectAccessible(page);
    await page.getByLabel("Neighbours").check();
    await eventually(nodes).toContain("Guide");
    await link(page, "runPipeline").press("Enter");
    await eventually(pathOf(page)).toBe("/graph/sym:src/ingest/pipeline.ts#runPipeline");
    await page.keyboard.type("gg");
    await eventually(nodes).toEqual(expect.arrayContaining(["Apples", "orders.ts", "pipeline.ts"]));

    await page.goto("/page/openapi.yaml");
    await page.locator(".listing").getByText("GET /crates/{id}").click();
    await link(prose, "Crate").first().click();
    await eventually(prose).toContain("weight");
    await button(page, "docs").click();
    await link(page, "plan.md").click();
    await eventually(head).toContain("draft");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Enter");
    await eventually(page.locator("h1")).toBe("<img src=x onerror=alert(7)> Trap");
    await page.reload();
    await expectInert(prose);
  });

  test("Review approves, edits and rejects, and only with the token", async () => {
    const orchard = project(ORCHARD);
    const server = await workbench(orchard);
    const page = await visit(`${server.url}/review`);
    await page.getByText("This tab may only read").waitFor();
    expect(await button(page, "Approve").isDisabled()).toBe(true);

    await page.goto(server.link);
    await page.getByRole("link", { name: /Review\s*3/ }).click();
    await page.getByText("The model was unsure of it (0.3).").waitFor();
    expect(await page.locator(".diff :is(del, ins)").allInnerTexts()).toEqual(["February", "winter"]);
    await eventually(page.getByRole("region", { name: "Evidence" })).toContain("Apples are pruned in February.");
    await expectAccessible(page);
    await page.getByLabel("Split").check();
    expect(await page.locator(".diff.split .removed + .added").count()).toBeGreaterThan(0);
    await button(page, "Reject").click();
    await page.getByText("“Apples” was rejected.").waitFor();
    expect(orchard.read("wiki/concepts/apples.md")).toContain("in February");

    await page.getByRole("heading", { name: "Plums" }).waitFor();
    await button(page, "Edit").click();
    const editor = page.getByLabel("The page's text");
    await editor.fill((await editor.inputValue()).replace("May", "June"));
    await page.reload();
    await button(page, "Approve the edit").click();
    await page.getByText("“Plums” was approved.").waitFor();
    expect(orchard.read("wiki/concepts/plums.md")).toContain("Plums are pruned in June.");

    await page.getByRole("heading", { name: "Trap" }).waitFor();
    await page.getByLabel("Preview").check();
    await expectInert(page.locator(".prose"));
    await button(page, "Approve").click();
    await page.getByText("Nothing waits for review").waitFor();
    expect(orchard.has("wiki/concepts/trap.md")).toBe(true);
  });

  test("Health links each finding to its line and charts the scores, on a narrow dark screen too", async () => {
    const orchard = project(ORCHARD);
    orchard.run("eval");
    orchard.write({ "wiki/concepts/pears.md": "---\ntitle: Pears\n---\n\nSee [[Quinces]].\n" });
    orchard.run("eval");
    const page = await visit((await workbench(orchard)).link, NARROW_AND_DARK);
    const panel = (name) => page.getByRole("region", { name });
    await link(page, "Health").click();
    await eventually(panel("Stale pages")).toMatch(/bees\s+A source has changed/);
    await eventually(panel("Lint")).toContain("Wasps");
    await eventually(panel("Skipped files")).toContain("docs/dot.png");
    await eventually(panel("Eval trend")).toMatch(/Health \d+ \(−\d+\)/);
    expect(await page.locator(".trend svg .series-0 circle").count()).toBe(2);
    await expectAccessible(page);
    await link(panel("Doctor"), "AGENTS.md:3").click();
    await eventually(page.locator(".line.focus")).toContain("src/parsing.ts");
    await expectAccessible(page);
  });

  test("Ask shows evidence with no model, streams a model's answer, and survives a reload", async () => {
    const [model, source] = await Promise.all([
      modelServer(),
      wikiServer({ cherries: "Cherries are pruned in August." }),
    ]);
    const broken = await jsonServer((_, response) => response.writeHead(500).end());
    const page = await visit((await workbench(project(ORCHARD))).link);
    await link(page, "Ask").click();
    await eventually(
      await addEndpoint(page, "source", { URL: source.url, Protocol: "MCP", Name: "Neighbour" }),
    ).toContain("Ready");
    await eventually(await addEndpoint(page, "source", { URL: broken.url, Name: "Broken" })).toMatch(
      /Not ready.*HTTP 500/,
    );
    const first = await ask(page, "when are plums and cherries pruned?");
    await eventually(first.getByRole("list", { name: "Evidence" })).toMatch(/^(?=[\s\S]*in June)(?=[\s\S]*in August)/);
    await eventually(first.getByRole("note")).toMatch(/^broken: /);
    await expectAccessible(page);
    await page.getByRole("checkbox", { name: "Broken" }).click();
    await page.getByRole("checkbox", { name: "Broken", checked: false }).waitFor();

    await link(page, "Connect a model").click();
    for (const [label, value] of Object.entries({ "Base URL": model.url, Model: "pomona", "API key": KEY }))
      await page.getByLabel(label, { exact: true }).fill(value);
    await button(page, "Save and test").click();
    await button(page, "Disconnect").waitFor();
    expect(await page.getByLabel("API key").inputValue()).toBe("");

    await link(page, "Ask").click();
    await eventually(page.locator(".endpoint", { hasText: "This workbench" })).toMatch(/Ready\s+pomona/);
    model.queue.push(`Cherries are pruned in August [1](#citation-1).\n\n${HOSTILE}`, hang());
    const second = await ask(page, "when are cherries pruned?");
    await second.getByText(/^Trace/).click();
    await eventually(second.locator(".trace")).toMatch(/Ask Neighbour[\s\S]*Ask the model/);
    await page.reload();
    await expectInert(second.locator(".prose"));
    await link(second, "1").first().click();
    await button(page, "Show the whole page").click();
    await eventually(page.locator(".beside .prose")).toBe("Cherries are pruned in August.");
    await page.keyboard.press("Escape");

    // The citations come while the model is still writing.
    const third = await ask(page, "and apples?");
    await eventually(third.getByRole("list", { name: "Citations" })).toContain("apples.md");
    await eventually(() => model.requests.at(-1).text).toMatch(/when are cherries pruned[\s\S]*and apples/);
    await button(page, "Stop").click();
    await third.getByText("stopped before its end").waitFor();
    await eventually(() => model.requests.at(-1).isClosed).toBe(true);
  });

  test("a bridge is set up on its own settings page, and then answers in Ask", async () => {
    const source = await wikiServer({ walnuts: "Walnuts fall in October." });
    const home = project();
    home.env.LLMWIKI_AGENT_BRIDGE_BEARER_TOKEN = "nutcracker";
    const [bridge, server] = await Promise.all([started(home, "bridge", "--port", "0"), workbench(project(ORCHARD))]);
    const settings = await visit(`${bridge.url}/settings`, { ...NARROW_AND_DARK, allowed: /status of 401/ });
    await settings.getByLabel("Bearer token").fill("nutcracker");
    await settings.keyboard.press("Enter");
    await eventually(await addEndpoint(settings, "source", { URL: source.url, Name: "Grove" })).toContain("Ready");
    await settings.getByText("Advanced").click();
    await settings.getByLabel("Port").fill("4321");
    await button(settings, "Save").click();
    await settings.getByText("Start the bridge again to apply the port.").waitFor();
    await settings.getByLabel("Question").fill("when do walnuts fall?");
    await settings.keyboard.press("Enter");
    await eventually(settings.getByRole("list", { name: "Evidence" })).toContain("in October");
    await expectAccessible(settings);

    const page = await visit(server.link);
    await link(page, "Ask").click();
    await eventually(await addEndpoint(page, "bridge", { URL: bridge.url, Name: "Locked" })).toMatch(
      /Not ready.*token/,
    );
    for (const Protocol of ["A2A", "MCP"]) {
      const row = await addEndpoint(page, "bridge", {
        URL: bridge.url,
        Protocol,
        Name: `By ${Protocol}`,
        Token: "nutcracker",
      });
      await eventually(row).toMatch(/Ready[\s\S]*Its sources: Grove/);
      await row.getByRole("radio").check();
      await eventually(await ask(page, `walnuts by ${Protocol}`)).toContain("Walnuts fall in October.");
    }
  });

  test("an empty project and a server that went away each say what to do next", async () => {
    const empty = project();
    const server = await workbench(empty);
    const page = await visit(server.link, { allowed: /ERR_CONNECTION/ });
    await page.getByText("This project has no files yet").waitFor();
    await server.stop();
    await page.keyboard.type("medlar");
    const { port } = new URL(server.url);
    await eventually(page.locator(".away")).toContain(`wikiplane ui --port ${port}`);
    empty.write({ "fruit.md": "# Medlar\n" });
    await workbench(empty, port);
    await eventually(page.locator("#results")).toContain("fruit.md");
    expect(await page.locator(".away").count()).toBe(0);
  });
});
