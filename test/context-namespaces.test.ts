import { expect, test } from "vitest";
import { project } from "./support/project.js";

/** A project that reads `billing`, whose folders are not named as its own are. */
function shopWithBilling(files = {}) {
  const billing = project({
    ".wikiplane/config.json": JSON.stringify({ wikiDir: "kb", sourcesDir: "raw" }),
    ".llmwiki/state.json": JSON.stringify({ version: 1, sources: {} }),
    "raw/guide.md": "Ten crowns, says Marta.\n",
    "kb/index.md": "# Index\n\n[[Gizmos]]\n",
    "kb/concepts/gizmos.md": "# Gizmos\n\nThey are cheap. ^[guide.md:1-1]\n",
    "kb/code/refunds.md": "# Payback\n\nIt returns. ^[refund.ts:1-1]\n",
    "refund.ts": "export function refundInvoice() {}\n",
    ...files,
  });
  const shop = project({ "sources/guide.md": "Another guide.\n", "refund.ts": "// Another file.\n" });
  shop.json("ns", "add", "billing", "--project", billing.root);
  return { shop, billing };
}

test("a namespace's page quotes what it cites from that namespace", () => {
  const { shop } = shopWithBilling();
  const windowsFor = (task) => shop.json("context", task, "--include-sources").primary[0].sourceWindows;
  expect(windowsFor("cheap")).toMatchObject([{ file: "guide.md", text: "Ten crowns, says Marta." }]);
  expect(windowsFor("payback")).toMatchObject([{ file: "refund.ts", text: "export function refundInvoice() {}" }]);
});

test("a namespace's sources and listings stay out of a pack", () => {
  const { shop } = shopWithBilling();
  expect(shop.json("context", "Marta")).toMatchObject({ primary: [], warnings: [{ code: "sources-withheld" }] });
  expect(shop.json("context", "Marta", "--include-sources").primary).toMatchObject([{ path: "raw/guide.md" }]);
  expect(shop.json("context", "gizmos")).toMatchObject({
    primary: [{ id: "billing::file:kb/concepts/gizmos.md", pageDirectory: "concepts" }],
    neighbors: [],
  });
});

test("a namespace's notes stand with its own pages", () => {
  const { shop, billing } = shopWithBilling();
  billing.json("note", "sym:refund.ts#refundInvoice", "Never twice");
  const { primary } = shop.json("context", "refund");
  expect(primary.filter(({ notes }) => notes)).toMatchObject([
    {
      id: "billing::file:refund.ts",
      notes: [
        { id: expect.stringMatching(/^billing::file:kb\/notes\//), about: "billing::sym:refund.ts#refundInvoice" },
      ],
    },
  ]);
});

test("a link is followed in its own plane alone", () => {
  const { shop } = shopWithBilling({ "kb/Quokka.md": "[[./concepts/gizmos]] [[Till]]\n" });
  shop.write({ "Till.md": "A quokka. [[Gizmos]]\n" });
  expect(shop.json("context", "quokka").gaps).toMatchObject([
    { pageId: "file:Till.md", message: "[[Gizmos]] names no page." },
    { pageId: "billing::file:kb/Quokka.md", message: "[[Till]] names no page." },
  ]);
});
