import { bridgeService } from "../../src/doors/bridge/mcp.ts";
import { operationsOf } from "../../src/doors/http/context/operations.ts";
import { objectSchema } from "../../src/doors/http/context/parameters.ts";
import { chooseTools } from "../../src/doors/mcp/toolsets.ts";
import { code, defaultOf, page, prose, table, typeOf } from "./markdown.mjs";

const TRAITS = {
  writes: "writes files",
  overwrites: "may replace files",
  reachesOut: "may call a model or the network",
};

export async function toolsPage() {
  const toolsets = [];
  for (const name of ["graph", "code", "docs", "compiler"]) toolsets.push([name, await chooseTools(undefined, name)]);
  const listed = toolsets.flatMap(([, { tools }]) => tools.map(({ name }) => name));
  const unlisted = (await chooseTools(undefined, "all")).tools.find(({ name }) => !listed.includes(name));
  if (unlisted) throw new Error(`The toolset of ${unlisted.name} is missing from the reference.`);

  // Nothing is called, so neither server needs a wiki. The limits are the flags' defaults.
  const served = operationsOf(undefined, { searchLimit: 8, graphLimit: 100 })
    .filter(({ tool }) => tool)
    .map(({ tool, description, parameters }) => ({ name: tool, description, inputSchema: objectSchema(parameters) }));
  const bridged = (await bridgeService(undefined).describe()).tools;

  return page(
    "MCP tools",
    "The descriptions are those that an agent reads. A tool only reads, unless it says more. [Connecting agents](../agents.md#mcp-tools) says when each toolset is listed. In a project with [namespaces](../namespaces.md), the tools that read them also take `namespace`.",
    toolsets.map(([name, { tools, resources = [] }]) => [
      `## Toolset ${code(name)}`,
      tools.map(describe),
      resources.length > 0 && "### Resources",
      table(
        ["URI", "Holds"],
        resources.map(({ uri, description }) => [code(uri), prose(description)]),
      ),
    ]),
    ["## The context server", "At `/mcp` of [`serve --http`](../http.md).", served.map(describe)],
    ["## The bridge", "At `/mcp` of [`bridge`](../bridge.md).", bridged.map(describe)],
  );
}

function describe(tool) {
  const { properties = {}, required = [] } = tool.inputSchema;
  const traits = Object.keys(TRAITS).flatMap((trait) => (tool[trait] ? TRAITS[trait] : []));
  const rows = Object.entries(properties).map(([name, schema]) => [
    code(name),
    typeOf(schema),
    required.includes(name) ? "required" : defaultOf(schema),
    prose(schema.description),
  ]);
  const columns = rows.some((row) => row[3]) ? 4 : 3;
  return [
    `### ${tool.name}`,
    prose(tool.description) + (traits.length > 0 ? ` *It ${traits.join(", and ")}.*` : ""),
    table(
      ["Argument", "Takes", "Default", "Meaning"].slice(0, columns),
      rows.map((row) => row.slice(0, columns)),
    ),
  ];
}
