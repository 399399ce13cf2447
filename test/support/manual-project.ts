import { project } from "./project.js";

const json = (value) => JSON.stringify(value, null, 2);
const refund = { content: { "application/json": { schema: { $ref: "#/components/schemas/Refund" } } } };
const operation = (summary) => ({ summary, requestBody: refund, responses: { 200: { description: "Done" } } });

const FILES = {
  "CLAUDE.md": "# Rules\n\nAmounts are in `src/money.ts`.\n",
  "src/money.ts": "export const cents = (amount: number) => Math.round(amount * 100);\n",
  "src/cart.ts": "export class Cart {\n  total() {\n    return 0;\n  }\n}\n",
  "src/router/compose.ts":
    "/** Sessions are signed here, which also limits the output. */\nexport function compose() {}\n",
  "src/middleware/cors/index.ts": `import { compose } from "../../router/compose.js";\n${"\n".repeat(61)}export function cors() {\n${"  compose();\n".repeat(100)}}\n`,
  "docs/guide.md": "# Guide\n\n## Install\n\nUnpack it, and read [billing](billing.md).\n",
  "docs/billing.md": "# Billing\n\nAn invoice is sent each month.\n",
  "docs/tide-mills.md": "# Tide mills\n\nThey turn on the ebb.\n",
  "wiki/welcome.md": "# Welcome\n\nStart here.\n",
  "sources/paper.md": "# Paper\n\n## Kiln\n\nA kiln fires clay, and must cool slowly before anyone opens its door.\n",
  "openapi.yaml": json({
    openapi: "3.1.0",
    info: { title: "Shop", version: "1" },
    paths: { "/refunds": { post: operation("Refund a payment") }, "/pets/{id}": { get: operation("Get a pet") } },
    webhooks: { refunded: { post: operation("A refund was made") } },
    components: { schemas: { Refund: { type: "object" } } },
  }),
  "../billing/src/refund.ts": "export function refundInvoice() {}\n",
  "../vendor/docs/setup.md": "# Setup\n\nPlug it in.\n",
  "../handbook/leave.md": "---\ntype: Concept\ntitle: Leave\n---\n\nAsk a week ahead.\n",
};

/** A project that holds whatever the manual's examples name. */
export function manualProject() {
  return project(FILES, { git: true });
}
