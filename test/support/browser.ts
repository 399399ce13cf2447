// One Chromium for a whole suite, and real workbenches to point it at.

import AxeBuilder from "@axe-core/playwright";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { findChromium, LAUNCH_OPTIONS } from "./chromium.mjs";
import { started } from "./http.js";
import { describeWith } from "./programs.js";

const WAIT_MS = 30_000;

/** `suite` is given `visit`, which opens a link in a browser of its own storage. */
export function describeInBrowser(title, suite) {
  const executablePath = findChromium();
  describeWith(executablePath, "No browser was found: put chromium on PATH, or name one in CHROMIUM.", title, () => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await chromium.launch({ ...LAUNCH_OPTIONS, executablePath });
    }, 120_000);
    afterAll(() => browser?.close(), 120_000);
    suite((link, options) => visit(browser, link, options));
  });
}

/** The test fails on any console error that `allowed` does not match, any dialog, and any request to another origin. */
async function visit(browser, link, { allowed, ...options } = {}) {
  const { origin } = new URL(link);
  const context = await browser.newContext({ baseURL: origin, viewport: { width: 1280, height: 800 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(WAIT_MS);
  page.on("console", (message) => {
    if (message.type() === "error" && !allowed?.test(message.text())) faults.push(message.text());
  });
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(origin) || faults.push(`request: ${request.url()}`));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(link);
  return page;
}

/** Waits for what `read` gives, or for a locator's text, to match. */
export function eventually(read) {
  return expect.poll(typeof read === "function" ? read : () => read.innerText(), { timeout: WAIT_MS, interval: 20 });
}

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

export const workbench = (project, port = 0) => started(project, "ui", "--no-open", "--port", String(port));

export const pathOf = (page) => () => decodeURIComponent(page.url().replace(/^http:\/\/[^/]+/, ""));
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const link = (page, name) => page.getByRole("link", { name, exact: true });

export const isOnScreen = (locator) =>
  locator.evaluate((element) => {
    const { top } = element.getBoundingClientRect();
    return top > 0 && top < innerHeight;
  });
