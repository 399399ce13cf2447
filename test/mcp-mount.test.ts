import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { mcpServer } from "../src/doors/mcp/mount.js";
import { defineTool } from "../src/doors/tools/tool.js";
import { WikiplaneError } from "../src/model/errors.js";

test("only a quick tool runs out of patience, and a long one keeps its client waiting", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const slow = () => new Promise((resolve) => setTimeout(resolve, 125_000, "Done"));
  const tools = [defineTool("quick", "", {}, slow), defineTool("long", "", {}, slow, { isLong: true })];
  const host = { subject() {}, overdue: async () => new WikiplaneError("busy", "Still indexing.") };
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "1" });
  await Promise.all([mcpServer({ tools }, host).connect(far), client.connect(near)]);

  const beats = [];
  const calls = Promise.all([
    client.callTool({ name: "quick" }),
    client.callTool(
      { name: "long" },
      { resetTimeoutOnProgress: true, onprogress: ({ progress }) => beats.push(progress) },
    ),
  ]);
  await vi.advanceTimersByTimeAsync(200_000);
  expect((await calls).map(({ content }) => content[0].text)).toEqual(["Error: Still indexing.", "Done"]);
  expect(new Set(beats).size).toBe(12);
});
