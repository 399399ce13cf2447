import { WikiplaneError } from "../../../model/errors.js";
import { plural } from "../../../text/lines.js";
import { Bridge } from "../../bridge/bridge.js";
import { type Registry, registryView } from "../../bridge/registry.js";
import { startBridge } from "../../bridge/server.js";
import { layerOf, PREFIX } from "../../bridge/settings.js";
import { untilStopped } from "../../http/listen.js";
import { printable } from "../../text/budget.js";
import { type Arguments, type Command, JSON_FLAG, type Outcome, table } from "../command.js";
import { Output } from "../output.js";

const LIST_WORDS = ["sources", "ls", "status"];

export const bridgeCommand: Command = {
  arguments: "[sources]",
  about: `Answer questions from several context servers at once, over A2A and MCP, with or without a model.\nSet it up at its /settings page, or with the ${PREFIX}* variables. \`bridge sources\` lists its sources.`,
  flags: {
    host: { value: "address", help: `Where to listen (127.0.0.1); any other needs ${PREFIX}BEARER_TOKEN` },
    port: { value: "number", help: "The port (8788); 0 takes a free one" },
    insecure: { help: "Listen beyond loopback without a token" },
    config: { value: "file", help: "The settings file; by default bridge.json beside your own config" },
    probe: { help: "With sources: call each one, and exit 1 unless all that are selected answer" },
    ...JSON_FLAG,
  },
  examples: ["bridge", "bridge --port 9000", "bridge sources --probe"],
  async run(args, { onNotice }) {
    const [word] = args.positionals;
    if (word !== undefined && !LIST_WORDS.includes(word))
      throw new WikiplaneError("usage", `There is no command "bridge ${word}".`, "See `wikiplane bridge --help`.");
    const given = {
      host: args.text("host"),
      port: args.text("port"),
      allowPublicBind: args.has("host") || undefined,
      allowInsecurePublicBind: args.has("insecure") || undefined,
    };
    const bridge = new Bridge({
      configPath: args.text("config"),
      flags: layerOf(given, (key) => `--${key}`),
      onNotice,
    });
    if (word) return listSources(bridge, args);
    const server = await startBridge(bridge);
    const stopped = untilStopped(server);
    const { url, port } = server;
    const { runtimeProfile, sourcePolicy, model } = bridge.settings;
    const state = { host: bridge.host, port, runtimeProfile, sourcePolicy, modelConfigured: bridge.hasRuntime };
    new Output().result(JSON.stringify({ event: "ready", url, settingsUrl: `${url}/settings`, ...state }));
    const writer = bridge.hasRuntime ? `the model ${model}` : "no model";
    onNotice?.(`The bridge has ${plural(bridge.sources().length, "source")} and ${writer}. Settings: ${url}/settings`);
    await stopped;
    return "";
  },
};

async function listSources(bridge: Bridge, args: Arguments): Promise<Outcome> {
  const registry = await registryView(bridge, bridge.sources(), args.has("probe"));
  const hasFailed = args.has("probe") && registry.sources.some(({ selected, health }) => selected && !health.ok);
  return { text: args.present(registry, renderRegistry), hasFailed };
}

function renderRegistry({ sources, warnings }: Registry): string {
  if (sources.length === 0)
    return "No source is registered. Start `wikiplane bridge`, and add one at its /settings page.";
  const rows = sources.map(({ id, protocol, url, health, approvedPageCount: pages }): [string, string] => {
    const ready = typeof pages === "number" ? `ready, ${plural(pages, "page")}` : "ready";
    const good = health.basis === "live_probe" ? ready : "selected; --probe tells whether it answers";
    const state = health.ok ? good : (health.message ?? String(health.reason).replaceAll("_", " "));
    return [String(id), printable(`${url} (${protocol}): ${state}`)];
  });
  return [table(rows), ...warnings.map(({ message }) => message)].join("\n");
}
