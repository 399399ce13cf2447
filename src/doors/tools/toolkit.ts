import type { BlastResult, LookupResult, OutlineResult } from "../../model/results.js";
import { Workspace, type WorkspaceOptions } from "../../operations/workspace.js";
import { blastTool, lookupTool, outlineTool } from "./code.js";

/** A tool in the shape that agent frameworks take. */
export interface ToolDefinition {
  name: string;
  description: string;
  /** JSON Schema of the arguments. */
  inputSchema: { type: "object"; [key: string]: unknown };
  execute(args: unknown): Promise<unknown>;
}

interface Budgeted {
  budget_tokens?: number;
}

/** The three symbol tools, with the arguments that they have over MCP. */
export class CodeStructuralToolkit {
  private readonly workspace: Workspace;

  constructor(root?: string | WorkspaceOptions) {
    this.workspace = new Workspace(typeof root === "string" ? { root } : root);
  }

  async symbol_lookup(
    args: { query: string; kind?: string; language?: string; path_prefix?: string; limit?: number } & Budgeted,
  ): Promise<LookupResult> {
    return withoutText(await lookupTool.run(this.workspace, args));
  }

  async outline(args: { target: string; depth?: number; include_source?: boolean } & Budgeted): Promise<OutlineResult> {
    return withoutText(await outlineTool.run(this.workspace, args));
  }

  async blast_radius(
    args: {
      symbol: string;
      relations?: string[];
      depth?: number;
      include_inferred?: boolean;
      include_tests?: boolean;
    } & Budgeted,
  ): Promise<BlastResult> {
    return withoutText(await blastTool.run(this.workspace, args));
  }

  /** `code_symbol_lookup`, `code_outline` and `code_blast_radius`. */
  tools(): ToolDefinition[] {
    const named = { code_symbol_lookup: lookupTool, code_outline: outlineTool, code_blast_radius: blastTool };
    return Object.entries(named).map(([name, { description, inputSchema, run }]) => ({
      name,
      description,
      inputSchema,
      execute: async (args) => withoutText<{ text: string }>(await run(this.workspace, args)),
    }));
  }

  close(): Promise<void> {
    return this.workspace.close();
  }
}

function withoutText<Result extends { text: string }>({ text: _, ...result }: Result): Omit<Result, "text"> {
  return result;
}
