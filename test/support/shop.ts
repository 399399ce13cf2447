/** A small project in two languages, with docs, config and tests. */
export const SHOP = {
  "README.md": "# Shop\n\nA tiny shop. See DEC-0054 for why it uses C++ nowhere.\n",
  "package.json": '{\n  "name": "shop",\n  "description": "Sells things"\n}\n',
  "src/ingest/pipeline.ts": `import { parseOrder } from "../orders.js";

/** Runs each order through the ingest pipeline. */
export function runPipeline(lines: string[]) {
  return lines.map((line) => parseOrder(line));
}
`,
  "src/orders.ts": `/** An order, once parsed. */
export class Order {
  total() {
    return 1;
  }
}

export class GiftOrder extends Order {
  total() {
    return 0;
  }
}

/** Reads one order from a line. */
export function parseOrder(line: string): Order {
  if (!line) throw new Error("empty order line");
  return new Order();
}

export function handleTeamConfigWrite() {}
`,
  "src/main.ts": `import { runPipeline } from "./ingest/pipeline.js";
import type { Order } from "./orders.js";

export function main() {
  return runPipeline([]);
}

export function bill(order: Order) {
  return order.total();
}
`,
  "src/orders.test.ts": `import { parseOrder } from "./orders.js";

// The ingest pipeline, the ingest pipeline, the ingest pipeline.
parseOrder("x");
`,
  "tools/report.py": 'def monthly_report(rows):\n    """Sums the rows."""\n    return sum(rows)\n',
};

/** The smallest project with a call from one file to another. */
export const CALLERS = { "lib.py": "def weigh(): pass\n", "app.py": "from lib import weigh\ndef ship(): weigh()\n" };
