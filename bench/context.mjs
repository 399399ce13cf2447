// Times get_context_pack in a running server. Usage: node bench/context.mjs <project> <task>...
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [root, ...tasks] = process.argv.slice(2);
const args = [fileURLToPath(new URL("../dist/cli.cjs", import.meta.url)), "serve", "--root", root];
const client = new Client({ name: "bench", version: "1" });
await client.connect(new StdioClientTransport({ command: process.execPath, args }));
const ask = (prompt) => client.callTool({ name: "get_context_pack", arguments: { prompt } });
const { pages } = JSON.parse((await ask(tasks[0])).content[0].text).project;
const times = [];
for (let round = 0; round < 40; round++) {
  const started = performance.now();
  await ask(tasks[round % tasks.length]);
  times.push(performance.now() - started);
}
times.sort((a, b) => a - b);
const { tools } = await client.listTools();
const listing = JSON.stringify(tools.find(({ name }) => name === "get_context_pack")).length;
console.log({ pages, medianMs: times[20], p95Ms: times[37], listing });
await client.close();
