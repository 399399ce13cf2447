import { expect, test } from "vitest";
import { describeInBrowser, eventually, isOnScreen, link, workbench } from "./support/browser.js";
import { ORCHARD } from "./support/orchard.js";
import { project } from "./support/project.js";

describeInBrowser("reading a vault in the workbench", (visit) => {
  async function opened(files, path) {
    const page = await visit((await workbench(project(files))).link);
    await page.goto(path);
    return page;
  }

  test("footnotes, mathematics and words in angle brackets stay as they were written", async () => {
    const kept = [
      "A Box<S> in the <title> tag.[^1]",
      "So $a*b*c$, for $5.",
      "$$\n\\{x\\} \\\\\n- y\n$$",
      "[^1]: Ibid.",
    ];
    const text = [...kept, "%% One\n%%\n%%\nTwo\n\nThree\n%%", "> [!note] A **bold** title\n> Press <kbd>x</kbd>"].join(
      "\n\n",
    );
    const page = await opened({ "a.md": text }, "/page/a.md");
    const blocks = () => page.locator(".prose > *").allTextContents();
    await eventually(async () =>
      (await blocks())
        .slice(0, -1)
        .map((block) => block.trim())
        .filter(Boolean),
    ).toEqual(kept);
    expect(await page.locator(".callout > *").allInnerTexts()).toEqual(["A bold title", "Press x"]);
  });

  test("an embedded image is found by its name, wherever the vault keeps it", async () => {
    const dot = ORCHARD["docs/dot.png"];
    const text = "![[Pasted 1.png]] ![[files/50%25.png]] ![[near.png]]";
    const files = { "files/Pasted 1.png": dot, "files/50%25.png": dot, "near.png": "\0", "notes/near.png": dot };
    const page = await opened({ ...files, "notes/a.md": text }, "/page/notes/a.md");
    const widths = () => page.locator(".prose img").evaluateAll((all) => all.map((image) => image.naturalWidth));
    await eventually(widths).toEqual([1, 1, 1]);
  });

  test("a link lands on the place that it names, each time, and adds one step to the history", async () => {
    const gap = "\n\nFiller.".repeat(40);
    const places = ["# B", "## The `far` end", "A block. ^id1", '<a name="own"></a>Named.', ""];
    const anchors = {
      "The `far` end": "The far end",
      "B#The far end": "The far end",
      "^id1": "A block.",
      own: "Named.",
      L165: "A block.",
    };
    const page = await opened({ "b.md": places.join(`${gap}\n\n`) }, "/");
    const shows = (text) => eventually(() => isOnScreen(page.locator(".prose").getByText(text))).toBe(true);
    for (const [anchor, text] of Object.entries(anchors)) {
      await page.goto("/health");
      await page.goto(`/page/b.md#${encodeURIComponent(anchor)}`);
      await shows(text);
    }
    const before = await page.evaluate(() => history.length);
    for (const _ of [1, 2, 3]) {
      await page.evaluate(() => scrollTo(0, 0));
      await link(page, "The far end").click();
      await shows("The far end");
    }
    expect(await page.evaluate(() => history.length)).toBe(before + 1);
  });

  test("odd names of files, folders and namespaces make the right links", async () => {
    const other = project({ "a/twin.md": "One", "b/twin.md": "Two" });
    const own = project({ "C#/a.py": "def f(): pass\n", "a.md": "[Out](../out.md)" });
    own.json("ns", "add", "profile", "--project", other.root);
    const page = await visit((await workbench(own)).link);
    await page.goto("/page/profile::twin");
    expect(await link(page, "Search for it").getAttribute("href")).toBe("/?q=twin");
    await link(page, "file:b/twin.md").click();
    await eventually(page.locator(".tree [aria-current]")).toBe("twin.md");
    for (const id of ["file:C%23/a.py", "sym:C%23/a.py%23f"]) {
      await page.goto(`/graph/${id}`);
      expect(await link(page, "Its folder").getAttribute("href")).toBe("/graph/dir:C%23");
    }
    await page.goto("/page/a.md");
    await link(page, "Out").click();
    await eventually(page.locator("main")).toContain("../out.md");
  });

  test("each tag and each wikilink of a property is a link of its own", async () => {
    const text = '---\ntags: one, two\nsee: "[[b]] or [[c]]"\n---\nText';
    const page = await opened({ "a.md": text, "b.md": "B", "c.md": "C" }, "/page/a.md");
    const hrefs = () => page.locator(".properties a").evaluateAll((all) => all.map(({ pathname }) => pathname));
    await eventually(hrefs).toEqual(["/page/tag:one", "/page/tag:two", "/page/b", "/page/c"]);
  });
});
