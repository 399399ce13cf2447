import { expect, test } from "vitest";
import { button, describeInBrowser, eventually, isOnScreen, link, pathOf, workbench } from "./support/browser.js";
import { modelServer } from "./support/model-server.js";
import { ORCHARD } from "./support/orchard.js";
import { project } from "./support/project.js";

describeInBrowser("moving about the workbench", (visit) => {
  async function opened(files, path) {
    const page = await visit((await workbench(project(files))).link);
    await page.goto(path);
    return page;
  }

  test("Enter in an empty search box opens nothing later, and Back returns to the same results", async () => {
    const notes = Array.from({ length: 12 }, (_, at) => [`n${at}.md`, `# Plum ${at}\n${"\nA plum.\n".repeat(4)}`]);
    const page = await opened(Object.fromEntries(notes), "/?q=plum");
    const [box, last] = [page.locator("#search-box"), page.locator("#result-11")];
    await last.click();
    await page.locator(".prose").waitFor();
    await page.goBack();
    await eventually(() => isOnScreen(last)).toBe(true);

    await box.fill("");
    await box.press("Enter");
    await box.fill("n3");
    await eventually(() => page.title()).toBe("n3 · wikiplane");
    await page.locator("#results[aria-busy=false]").waitFor();
    expect(pathOf(page)()).toBe("/?q=n3");
  });

  test("a double click decides one item, and a slow decision leaves the reader where they went", async () => {
    const page = await opened(ORCHARD, "/review");
    await button(page, "Reject").click();
    await page.getByRole("heading", { name: "Plums" }).waitFor();
    await button(page, "Reject").dispatchEvent("click", { detail: 2 });

    const held = new Promise((resolve) => page.route("**/api/approve", resolve));
    await button(page, "Approve").click();
    await link(page, "Health").click();
    await page.getByRole("heading", { name: "Health" }).waitFor();
    await (await held).continue();
    await page.getByRole("link", { name: /Review\s*1/ }).waitFor();
    expect(pathOf(page)()).toBe("/health");
    await page.goto("/page/concepts/plums");
    await eventually(page.locator(".prose")).toContain("in May");
  });

  test("what was typed outlasts a look at another view, and a save that fails", async () => {
    const model = await modelServer();
    const page = await opened({}, "/ask");
    await page.getByLabel("Question").fill("half a quest");
    await link(page, "Settings").click();
    await page.getByLabel("Base URL").fill(model.url);
    await page.getByLabel("Model", { exact: true }).fill("pomona");
    await button(page, "Save and test").click();
    await eventually(page.locator(".readiness")).toMatch(/^Ready/);
    await page.route("**/config.json", (route) => route.fulfill({ json: { error: { message: "The disk is full." } } }));
    await page.getByLabel("Model", { exact: true }).fill("ceres");
    await button(page, "Save and test").click();
    await page.getByText("The disk is full.").waitFor();
    expect(await page.getByLabel("Model", { exact: true }).inputValue()).toBe("ceres");
    await page.goBack();
    expect(await page.getByPlaceholder("Ask a question").inputValue()).toBe("half a quest");
  });

  test("a shortcut works from the list of shortcuts", async () => {
    const page = await opened({}, "/health");
    await button(page, "Keyboard shortcuts").click();
    await page.keyboard.press("/");
    await page.locator("#search-box:focus").waitFor();
  });
});
