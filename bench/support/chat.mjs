// The real llmwiki-chat, in Chromium.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Runs `use` on its page, which has `stored` in its storage and can reach only `origins`. Returns what went wrong. */
export async function withChat({ folder, browserPath = "/usr/bin/chromium", stored, origins, name }, use) {
  const site = createServer(({ url }, response) => {
    const path = url.startsWith("/assets/") ? url : "index.html";
    response.writeHead(200, { "content-type": TYPES[extname(path)] }).end(readFileSync(join(folder, path)));
  });
  await new Promise((resolve) => site.listen(0, "127.0.0.1", resolve));
  const own = `http://127.0.0.1:${site.address().port}`;
  const browser = await chromium.launch({ executablePath: browserPath });
  const page = await browser.newPage({ viewport: { width: 1500, height: 1100 } });
  page.setDefaultTimeout(12_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.route(
    (url) => ![own, ...origins].includes(url.origin),
    (route) => route.abort(),
  );
  await page.addInitScript((entries) => {
    for (const [key, value] of entries) localStorage.setItem(key, JSON.stringify(value));
  }, Object.entries(stored));
  await page.goto(own);
  await use(page).catch((error) => faults.push(error.message));
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `chat-${name}.png`) });
  await browser.close();
  site.close();
  return faults;
}
