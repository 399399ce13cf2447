// What the bridge's MCP tools have in common.
import * as z from "zod/mini";
import { splitId } from "../../operations/bridge/retrieval.js";
import type { Fields } from "../../remote/fields.js";
import { meantArguments } from "../tools/tool.js";
import type { Bridge } from "./bridge.js";
import { type Descriptor, OBSTACLES, obstacleTo } from "./descriptors.js";
import { badRequest, checked } from "./request.js";

const WITH_TWIN = ["knowledgeSources", "sourceId", "includeDrafts", "pageId", "nodeId", "nodeIds"];

export type Caller = Pick<Request, "signal" | "headers"> & { bridge: Bridge };

export interface Outcome {
  /** Goes under the tool's key. */
  value: object;
  /** By default the value as JSON, since some clients show a model nothing else. */
  text?: string;
  isError?: boolean;
}

export interface BridgeTool {
  name: string;
  /** Of the value in `structuredContent`. */
  key: string;
  listing: object;
  run(args: Fields, caller: Caller): Promise<Outcome>;
}

export const SOURCE_LIST = {
  knowledgeSources: z
    .optional(z.array(z.looseObject({})))
    .register(z.globalRegistry, { description: "Sources as {id, protocol, url}. By default, the registered ones." }),
};
export const ONE_SOURCE = {
  ...SOURCE_LIST,
  sourceId: z.optional(z.string()),
  includeDrafts: z.optional(z.boolean()),
};

/** Some arguments may also be written in snake_case. */
export function bridgeTool<Shape extends z.core.$ZodShape>(
  { name, key = name, description }: { name: string; key?: string; description: string },
  shape: Shape,
  run: (args: z.infer<z.ZodMiniObject<Shape>>, caller: Caller, given: Fields) => Promise<Outcome>,
): BridgeTool {
  const schema = z.object(shape);
  const { properties = {}, required } = z.toJSONSchema(schema, { io: "input" });
  const twins = WITH_TWIN.filter((own) => own in shape).map((own) => [own, snakeCase(own)] as const);
  const inputSchema = {
    type: "object",
    additionalProperties: true,
    required,
    properties: { ...properties, ...Object.fromEntries(twins.map(([own, twin]) => [twin, properties[own]])) },
  };
  return {
    name,
    key,
    listing: { name, description, inputSchema, annotations: { readOnlyHint: true, openWorldHint: true } },
    run(args, caller) {
      const meant = meantArguments(args, required);
      const given = { ...meant, ...Object.fromEntries(twins.map(([own, twin]) => [own, meant[own] ?? meant[twin]])) };
      return run(checked("arguments", schema, given), caller, given);
    },
  };
}

/** The sources that can be asked: all, or the one that is named. */
export function chooseSources(bridge: Bridge, args: { knowledgeSources?: unknown; sourceId?: string }): Descriptor[] {
  const all = bridge.sourcesFor(args.knowledgeSources);
  if (args.sourceId === undefined) {
    const ready = all.filter((source) => !obstacleTo(source));
    if (ready.length > 0) return ready;
    throw badRequest("No source is ready. Register one, or give knowledgeSources.");
  }
  const named = all.find(({ id }) => id === args.sourceId);
  if (!named) throw badRequest(`sourceId must be one of: ${idsOf(all) || "(there are no sources)"}.`);
  const obstacle = obstacleTo(named);
  if (obstacle) throw badRequest(`${named.id} cannot be asked: ${OBSTACLES[obstacle][1]}.`);
  return [named];
}

/** `id` may start with its source's id, which settles the choice and is taken off. */
export function chooseOne(sources: Descriptor[], id = ""): { source: Descriptor; rest: string } {
  const { owner = sources.length === 1 ? sources[0] : undefined, rest } = splitId(id, sources);
  if (owner) return { source: owner, rest };
  throw badRequest(`Several sources are ready, so give sourceId: one of ${idsOf(sources)}.`);
}

function idsOf(sources: Descriptor[]): string {
  return sources.map(({ id }) => id).join(", ");
}

function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}
