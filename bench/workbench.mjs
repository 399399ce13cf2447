// The workbench in Chromium: its first load, the time from a keystroke to painted results, and the folder overview.
//   node bench/workbench.mjs <checkout of Django> [cli.cjs of an earlier build, to compare start-up with]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { findChromium, LAUNCH_OPTIONS } from "../test/support/chromium.mjs";
import { copyOf, median, percentile, printTable, timed, WIKIPLANE } from "./support/measure.mjs";

const QUESTIONS = [
  "QuerySet",
  "get_or_create",
  "csrf token rotation",
  "url resolver reverse",
  "how are migrations ordered",
  "password reset email",
];
/** A fast typist. */
const BETWEEN_KEYS_MS = 50;
const STARTS = 21;

const [checkout, earlierCli] = process.argv.slice(2);
const executablePath = findChromium();
if (!checkout || !executablePath) throw new Error("Give a checkout, and put chromium on PATH or name it in CHROMIUM.");
const root = copyOf(checkout, "workbench");
timed([...WIKIPLANE, "build"], root);

const [node, cli] = WIKIPLANE;
const server = spawn(node, [cli, "ui", "--no-open", "--port", "0"], { cwd: root, stdio: ["ignore", "pipe", "ignore"] });
const browser = await chromium.launch({ ...LAUNCH_OPTIONS, executablePath });
try {
  const link = String(await once(server.stdout, "data")).trim();
  const page = await browser.newPage({ viewport: { width: 1360, height: 820 } });
  const bodies = [];
  page.on("response", (response) => bodies.push(response.body().catch(() => "")));
  await page.goto(link);
  await page.getByText("The index holds").waitFor();
  const firstLoad = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  page.removeAllListeners("response");
  console.log(`First load: ${(firstLoad / 1000).toFixed(0)} KB gzipped\n`);

  const keystrokes = [];
  for (const question of QUESTIONS) {
    await page.locator("#search-box").fill("");
    for (const letter of question) {
      await page.evaluate(timeNextKeystroke);
      await page.keyboard.type(letter);
      keystrokes.push(await page.evaluate(() => window.painted));
      await page.waitForTimeout(BETWEEN_KEYS_MS);
    }
  }

  const started = performance.now();
  await page.getByRole("link", { name: "Graph", exact: true }).click();
  await page.locator(".node").first().waitFor();
  const overviewMs = performance.now() - started;
  const row = (name, times) => [name, String(times.length), median(times), percentile(times, 0.95), Math.max(...times)];
  printTable([
    ["ms", "count", "median", "p95", "most"],
    row("keystroke to painted results", keystrokes),
    row("opening the overview", [overviewMs]),
    row("a frame while zooming it", await page.evaluate(timeZooming)),
  ]);
} finally {
  await browser.close();
  server.kill();
}

if (earlierCli) {
  const builds = [
    { name: "this build", command: WIKIPLANE, root, times: [] },
    { name: "the earlier build", command: [node, earlierCli], root: copyOf(checkout, "earlier"), times: [] },
  ];
  // They take turns, and the first round, which may build an index, is not counted.
  for (let round = 0; round <= STARTS; round++)
    for (const build of builds) build.times.push(timed([...build.command, "query", QUESTIONS[2]], build.root).ms);
  console.log();
  printTable([["query, ms", "median"], ...builds.map(({ name, times }) => [name, median(times.slice(1))])]);
}

/** In the page: from the key's own time stamp until the frame that shows its results has been painted. */
function timeNextKeystroke() {
  window.painted = new Promise((resolve) => {
    const onInput = (pressedAt) => {
      const check = () => {
        const list = document.querySelector("#results");
        if (list?.ariaBusy === "false") setTimeout(() => resolve(performance.now() - pressedAt));
        else requestAnimationFrame(check);
      };
      // React answers an input event before the next frame, so by then the list is marked as busy.
      requestAnimationFrame(check);
    };
    addEventListener("keydown", (event) => addEventListener("input", () => onInput(event.timeStamp), { once: true }), {
      once: true,
    });
  });
}

async function timeZooming() {
  const picture = document.querySelector(".picture > svg");
  const stamps = [];
  for (let frame = 0; frame <= 120; frame++) {
    picture.dispatchEvent(new WheelEvent("wheel", { deltaY: frame < 60 ? -6 : 6, clientX: 680, clientY: 400 }));
    stamps.push(await new Promise(requestAnimationFrame));
  }
  return stamps.slice(1).map((stamp, at) => stamp - stamps[at]);
}
