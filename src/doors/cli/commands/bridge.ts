import type { WorkspaceOptions } from "../../../operations/workspace.js";
import { plural } from "../../../text/lines.js";
import { Bridge } from "../../bridge/bridge.js";
import { type Registry, registryView } from "../../bridge/registry.js";
import { startBridge } from "../../bridge/server.js";
import { layerOf, PREFIX } from "../../bridge/settings.js";
import { untilStopped } from "../../http/listen.js";
import { printable } from "../../text/budget.js";
import { type Arguments, type Outcome, table } from "../command.js";
import { Output } from "../output.js";
import { withSubcommands } from "../subcommands.js";

export const bridgeCommand = withSubcommands(
  "bridge",
  {
    about: `Answer questions from several context servers at once, over A2A and MCP, with or without a model.\nSet it up at its /settings page, or with the ${PREFIX}* variables.`,
    flags: {
      host: { value: "address", help: `Where to listen (127.0.0.1); any but loopback needs ${PREFIX}BEARER_TOKEN` },
      port: { value: "number", help: "The port (8788); 0 takes a free one" },
      insecure: { help: "Listen beyond loopback without a token" },
      config: { value: "file", help: "The settings file; by default bridge.json beside your own config" },
      probe: { help: "With sources: call each one, and exit 1 unless all that are selected answer" },
    },
    examples: ["bridge", "bridge --port 9000", "bridge sources --probe"],
    wordsOf: (args) => (["ls", "status"].includes(args.subject) ? ["sources"] : args.positionals),
  },
  {
    start: {
      help: "Run the bridge until it is stopped",
      flags: ["host", "port", "insecure"],
      run: (_, args, options) => serve(bridgeOf(args, options), options),
    },
    sources: {
      help: "List its sources",
      flags: ["probe"],
      run: (_, args, options) => listSources(bridgeOf(args, options), args),
    },
  },
);

function bridgeOf(args: Arguments, { onNotice }: WorkspaceOptions): Bridge {
  const given = {
    host: args.text("host"),
    port: args.text("port"),
    allowPublicBind: args.has("host") || undefined,
    allowInsecurePublicBind: args.has("insecure") || undefined,
  };
  return new Bridge({ configPath: args.text("config"), flags: layerOf(given, (key) => `--${key}`), onNotice });
}

async function serve(bridge: Bridge, { onNotice }: WorkspaceOptions): Promise<string> {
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
}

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
