// A project with something for every view of the workbench: code, an API, a compiled wiki, a queue, and hostile text.

import { SHOP } from "./shop.js";
import { hashOf, pageText } from "./wiki.js";

/** `.invalid` names no host, and the browser tests fail on any request that leaves the page's origin. */
export const HOSTILE = [
  '<script>alert("script")</script>',
  '<img src="x" onerror="alert(1)"> <svg onload="alert(2)"><a href="javascript:alert(3)">drawn</a></svg>',
  '<a href="javascript:alert(4)">raw link</a> [marked link](javascript:alert(5)) [[javascript:alert(6)]]',
  '![a remote image](https://pictures.invalid/a.png) <img src="//pictures.invalid/b.png" srcset="//pictures.invalid/c.png">',
  '<iframe src="https://frames.invalid"></iframe><form action="https://forms.invalid"><button>Approve</button></form>',
  '<style>main { display: none }</style><p style="position:fixed" class="away" id="main">styled</p>',
  '<base href="https://base.invalid"><meta http-equiv="refresh" content="0;url=https://away.invalid">',
].join("\n\n");

const PRUNING = "# Pruning\n\nApples are pruned in February.\nPlums are pruned in June.\n";
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

const pageFrom = (source, title, body) => pageText(title, body, `sources:\n  - ${source}\n`);
const compiled = (text, concept) => ({
  hash: hashOf(text),
  concepts: [concept],
  compiledAt: "2024-03-01T10:00:00.000Z",
});
const candidate = (slug, title, day, body) => ({
  [`.wikiplane/candidates/${slug}-0000000${day}.json`]: JSON.stringify({
    slug,
    title,
    sources: ["pruning.md"],
    body: pageFrom("pruning.md", title, body),
    generatedAt: `2024-03-0${day}T10:00:00.000Z`,
    heldReasons: [{ code: "low-confidence", detail: "0.3" }],
  }),
});

const APPLES =
  "# Apples\n\nApples are pruned in February. ^[pruning.md:3]\n\nThey need [[Bees#Hives|bees]], not [[Wasps]].";

export const ORCHARD = {
  ...SHOP,
  "AGENTS.md": "# Rules\n\nOrders are parsed in `src/parsing.ts`.\n",
  "docs/guide.md":
    "# Guide\n\nCall `parseOrder()`, from [the source](../src/orders.ts). See [the folder](../src).\n\n![A dot](dot.png)\n\n| A | B |\n|:-:|--:|\n| 1 | 2 |\n\n```ts\nconst total = 1;\n```\n",
  "docs/dot.png": Buffer.from(PIXEL, "base64"),
  "docs/plan.md": "---\ndraft: true\ntags: [later]\n---\n# Plan\n\nGraft the quinces.\n",
  "docs/C# & 100%.md": `---\ntitle: "<img src=x onerror=alert(7)> Trap"\n---\n\n${HOSTILE}\n\nThe trap ends here.\n`,
  "openapi.yaml": `openapi: 3.0.0
info: { title: Crates, version: "1" }
paths:
  /crates/{id}:
    get:
      summary: Fetch one crate
      responses:
        "200":
          description: The crate
          content: { application/json: { schema: { $ref: "#/components/schemas/Crate" } } }
components:
  schemas:
    Crate: { type: object, properties: { weight: { type: number } } }
`,
  "sources/pruning.md": PRUNING,
  "sources/hives.md": "# Hives\n\nThere are now six hives.\n",
  "wiki/concepts/apples.md": pageFrom("pruning.md", "Apples", APPLES),
  "wiki/concepts/bees.md": pageFrom("hives.md", "Bees", "# Bees\n\n## Hives\n\nThere are four hives. ^[hives.md:3]"),
  ".wikiplane/state.json": JSON.stringify({
    version: 1,
    indexHash: "",
    sources: { "pruning.md": compiled(PRUNING, "apples"), "hives.md": compiled("Four hives.", "bees") },
  }),
  ...candidate("apples", "Apples", 2, APPLES.replace("in February. ^", "in winter. ^")),
  ...candidate("plums", "Plums", 3, "Plums are pruned in May. ^[pruning.md:4]"),
  ...candidate("trap", "Trap", 4, HOSTILE),
};
