import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileTypeOf } from "../../extract/file-types.js";
import { oneOf } from "../../operations/input.js";
import { loadConfig } from "../../project/config.js";
import { mayHaveNamespaces } from "../../project/namespace-files.js";
import { codeTools } from "../tools/code.js";
import { docsTools } from "../tools/docs.js";
import { graphTools } from "../tools/graph.js";
import { noteTools } from "../tools/notes.js";
import type { Tool, Toolset } from "../tools/tool.js";
import { hasReferencePages } from "./has-reference-pages.js";
import { suitsCompiler } from "./suits-compiler.js";

const MAX_FOLDERS_SEARCHED = 300;

/** An agent pays for every listed tool in every conversation, so a toolset is on only where it can be of use. */
const TOOLSETS: Record<string, { tools: Tool[]; suits(root: string | undefined): boolean }> = {
  graph: { tools: [...graphTools, ...noteTools], suits: () => true },
  code: { tools: codeTools, suits: (root) => root === undefined || hasNamespaces(root) || mayHoldSourceCode(root) },
  docs: { tools: docsTools, suits: hasReferencePages },
  // Its tools are loaded only if it is on.
  compiler: { tools: [], suits: suitsCompiler },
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

function hasNamespaces(root: string): boolean {
  try {
    return mayHaveNamespaces(loadConfig(root));
  } catch {
    // The first call says what is wrong with the config.
    return false;
  }
}

/** The argument is still taken, but no agent pays for it where there is nothing to choose. */
function withoutNamespace(tool: Tool): Tool {
  const { namespace: _, ...properties } = (tool.inputSchema.properties ?? {}) as Record<string, unknown>;
  return { ...tool, inputSchema: { ...tool.inputSchema, properties } };
}

/** Looks without an index, and not for long: a tree too large to be sure of counts as holding code. */
function mayHoldSourceCode(root: string): boolean {
  const folders = [root];
  for (const [searched, folder] of folders.entries()) {
    if (searched === MAX_FOLDERS_SEARCHED) return true;
    for (const entry of entriesOf(folder)) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (fileTypeOf(entry.name).category === "module") return true;
    }
  }
  return false;
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
