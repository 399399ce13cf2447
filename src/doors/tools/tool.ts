import * as z from "zod/mini";
import english from "zod/v4/locales/en.js";
import { WikiplaneError } from "../../model/errors.js";
import type { Workspace } from "../../operations/workspace.js";
import { estimateTokens } from "../../text/tokens.js";

/** A capability as agents see it, over MCP or in a framework. */
export interface Tool<Result = unknown> {
  name: string;
  description: string;
  inputSchema: { type: "object"; [key: string]: unknown };
  /** It adds a file to the project. Other tools only read. */
  writes?: boolean;
  run(workspace: Workspace, args: unknown): Promise<Result>;
}

export const writing = (tool: Tool): Tool => ({ ...tool, writes: true });

export function defineTool<Shape extends z.core.$ZodShape, Result>(
  name: string,
  description: string,
  shape: Shape,
  run: (workspace: Workspace, args: z.infer<z.ZodMiniObject<Shape>>) => Promise<Result>,
): Tool<Result> {
  const schema = z.object(shape);
  const { $schema: _, ...inputSchema } = z.toJSONSchema(schema, { io: "input", override: dropObviousBounds });
  return {
    name,
    description,
    inputSchema: { ...inputSchema, type: "object" },
    async run(workspace, args) {
      // Models often send null for an argument that they mean to leave out.
      const given = Object.fromEntries(Object.entries(args ?? {}).filter(([, value]) => value !== null));
      const parsed = schema.safeParse(given, { error: english().localeError });
      if (parsed.success) return run(workspace, parsed.data);
      throw new WikiplaneError(
        "usage",
        parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}.`).join(" "),
      );
    },
  };
}

/** They are still checked, but an agent would pay for them in every conversation. */
function dropObviousBounds({ jsonSchema }: { jsonSchema: { minimum?: unknown; maximum?: unknown } }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) jsonSchema.maximum = undefined;
  if (jsonSchema.minimum === 1) jsonSchema.minimum = undefined;
}

export const count = (initial: number, least: number, most?: number): z.ZodMiniDefault<z.ZodMiniInt> =>
  z._default(z.int().check(z.minimum(least), ...(most ? [z.maximum(most)] : [])), initial);
export const flag = (initial: boolean): z.ZodMiniDefault<z.ZodMiniBoolean> => z._default(z.boolean(), initial);
export const optionalText = z.optional(z.string());

/** The largest of `build(0)` to `build(most)` whose JSON fits the budget, but at least `build(1)`. */
export function largestThatFits<Result>(most: number, budget: number, build: (count: number) => Result): Result {
  const fits = (size: number): boolean => estimateTokens(JSON.stringify(build(size))) <= budget;
  let low = Math.min(1, most);
  let high = most;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return build(low);
}
