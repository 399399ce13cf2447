import { oneOf } from "../../operations/input.js";
import { hasNamespaces, hasReferencePages, mayHoldSourceCode, suitsCompiler } from "../../operations/project-signs.js";
import { codeTools } from "../tools/code.js";
import { docsTools } from "../tools/docs.js";
import { graphTools } from "../tools/graph.js";
import { noteTools } from "../tools/notes.js";
import type { Tool, Toolset } from "../tools/tool.js";

/** An agent pays for every listed tool in every conversation, so a toolset is on only where it can be of use. */
const TOOLSETS: Record<string, { tools: Tool[]; suits(root: string | undefined): boolean }> = {
  graph: { tools: [...graphTools, ...noteTools], suits: () => true },
  code: { tools: codeTools, suits: (root) => root === undefined || hasNamespaces(root) || mayHoldSourceCode(root) },
  docs: { tools: docsTools, suits: (root) => root !== undefined && hasReferencePages(root) },
  // Its tools are loaded only if it is on.
  compiler: { tools: [], suits: (root) => root !== undefined && suitsCompiler(root) },
};

/** `chosen` is a comma list of toolsets, or "all". */
export async function chooseTools(root: string | undefined, chosen: string | undefined): Promise<Toolset> {
  const names = chosen?.split(",").map((name) => oneOf("toolset", name.trim(), [...Object.keys(TOOLSETS), "all"]));
  const on = Object.entries(TOOLSETS).filter(([name, { suits }]) =>
    names ? names.includes(name) || names.includes("all") : suits(root),
  );
  const tools = on.flatMap(([, toolset]) => toolset.tools);
  const all = on.some(([name]) => name === "compiler")
    ? (await import("../tools/compiler/index.js")).withCompiler(tools, graphTools)
    : { tools };
  return root !== undefined && hasNamespaces(root) ? all : { ...all, tools: all.tools.map(withoutNamespace) };
}

/** The argument is still taken, but no agent pays for it where there is nothing to choose. */
function withoutNamespace(tool: Tool): Tool {
  const { namespace: _, ...properties } = (tool.inputSchema.properties ?? {}) as Record<string, unknown>;
  return { ...tool, inputSchema: { ...tool.inputSchema, properties } };
}
