import * as z from "zod/mini";
import english from "zod/v4/locales/en.js";
import { WikiplaneError } from "../../model/errors.js";
import type { Workspace } from "../../operations/workspace.js";
import { estimateTokens } from "../../text/tokens.js";

/** One call of a tool. */
export interface ToolCall {
  /** Aborted when the client cancels the call or goes away. */
  signal?: AbortSignal;
  onProgress?(progress: { done: number; total?: number; message?: string }): void;
}

interface Traits {
  /** It adds a file to the project. Other tools only read. */
  writes?: boolean;
  /** It may also replace or remove what is there. */
  overwrites?: boolean;
  /** It calls a model or the network. */
  reachesOut?: boolean;
  /** It runs until it is done or cancelled, however long that takes. */
  isLong?: boolean;
  /** Its result is also sent as structured content: as it is, or `wrapped` as `{result}`. */
  structured?: "plain" | "wrapped";
}

/** A capability as agents see it, over MCP or in a framework. */
export interface Tool<Result = unknown, Subject = Workspace> extends Traits {
  name: string;
  description: string;
  inputSchema: { type: "object"; [key: string]: unknown };
  run(subject: Subject, args: unknown, call?: ToolCall): Promise<Result>;
}

/** Something that a client reads by its URI. With `{slug}` at its end, the URI is a template. */
export interface Resource<Subject = Workspace> {
  uri: string;
  name: string;
  title: string;
  description: string;
  mimeType: "application/json" | "text/markdown";
  /** Markdown as text, or the value to be sent as JSON. */
  read(subject: Subject, slug: string): Promise<unknown>;
  /** The slugs that a template has now. */
  slugs?(subject: Subject): Promise<string[]>;
}

export interface Toolset<Subject = Workspace> {
  tools: Tool<unknown, Subject>[];
  resources?: Resource<Subject>[];
  /** What an agent is told when it connects. */
  instructions?: string;
}

export function defineTool<Shape extends z.core.$ZodShape, Result, Subject = Workspace>(
  name: string,
  description: string,
  shape: Shape,
  run: (subject: Subject, args: z.infer<z.ZodMiniObject<Shape>>, call: ToolCall) => Promise<Result>,
  traits: Traits = {},
): Tool<Result, Subject> {
  const schema = z.object(shape);
  const { $schema: _, ...inputSchema } = z.toJSONSchema(schema, { io: "input", override: dropObviousBounds });
  return {
    name,
    description,
    inputSchema: { ...inputSchema, type: "object" },
    ...traits,
    async run(subject, args, call = {}) {
      const parsed = schema.safeParse(meantArguments(args, inputSchema.required), { error: english().localeError });
      if (parsed.success) return run(subject, parsed.data, call);
      throw new WikiplaneError(
        "usage",
        parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}.`).join(" "),
      );
    },
  };
}

/** Models often send null or empty text for an argument that they mean to leave out. */
export function meantArguments(args: unknown, required: string[] = []): Record<string, unknown> {
  const isMeant = ([name, value]: [string, unknown]): boolean =>
    value !== null && (value !== "" || required.includes(name));
  return Object.fromEntries(Object.entries(args ?? {}).filter(isMeant));
}

/** They are still checked, but an agent would pay for them in every conversation. */
function dropObviousBounds({ jsonSchema }: { jsonSchema: { minimum?: unknown; maximum?: unknown } }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) jsonSchema.maximum = undefined;
  if (jsonSchema.minimum === 1) jsonSchema.minimum = undefined;
}

export const count = (initial: number, least: number, most?: number): z.ZodMiniDefault<z.ZodMiniInt> =>
  z._default(z.int().check(z.minimum(least), ...(most ? [z.maximum(most)] : [])), initial);
export const flag = (initial: boolean): z.ZodMiniDefault<z.ZodMiniBoolean> => z._default(z.boolean(), initial);
export const optionalFlag = z.optional(z.boolean());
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
