import { expect, test } from "vitest";
import { runningBridge, withModel } from "./support/bridge.js";
import { modelServer } from "./support/model-server.js";
import { wikiServer } from "./support/wiki-server.js";

const PAGES = { dough: "The dough rests for 40 minutes." };

/** A bridge with one registered source. */
async function bridgeOver({ url }, variables = {}) {
  const running = await runningBridge(variables);
  await running.call("PUT", "/settings/sources.json", [{ id: "bakery", url }]);
  return running;
}

test.each([
  ["It rests for [40 minutes](#citation-1).", "It rests for 40 minutes [1](#citation-1)."],
  ["It rests [Source 1](#citation-1).", "It rests [1](#citation-1)."],
  ["It rests in [a bowl](#citation-7) [1].", "It rests in a bowl (no such source) [1](#citation-1)."],
])("the words of a linked claim stay in %j", async (reply, expected) => {
  const { ask } = await bridgeOver(await wikiServer(PAGES), withModel(await modelServer(reply)));
  expect((await ask({ query: "dough" })).answer.split("\n")[0]).toBe(expected);
});
