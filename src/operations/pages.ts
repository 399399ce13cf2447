import { RELATIONS } from "../model/graph.js";
import type { Neighbour, Page } from "../model/results.js";
import { neighboursOf } from "../retrieve/neighbours.js";
import { readPage } from "../retrieve/pages.js";
import { requireTarget } from "../retrieve/targets.js";
import { oneOf, pageId, wholeNumber } from "./input.js";
import type { Workspace } from "./workspace.js";

export interface PageInput {
  /** A page's id, a path, `path:first-last`, or a symbol's name. */
  id: string;
  /** Cuts the body to fit. By default it comes whole. */
  maxTokens?: number;
}

export async function page(workspace: Workspace, input: PageInput): Promise<Page> {
  const id = pageId(workspace.root, input.id);
  const maxTokens = input.maxTokens === undefined ? undefined : wholeNumber("max-tokens", input.maxTokens, 1);
  return workspace.read(async ({ plane }) => readPage(plane, await requireTarget(plane, id), maxTokens));
}

export interface RelatedInput {
  id: string;
  rel?: string;
  /** `out`, `in` or, by default, `both`. */
  direction?: string;
}

/** A page's neighbours, one hop away. */
export async function related(workspace: Workspace, input: RelatedInput): Promise<Neighbour[]> {
  const id = pageId(workspace.root, input.id);
  const rel = oneOf("relation", input.rel, RELATIONS);
  const direction = oneOf("direction", input.direction, ["out", "in", "both"]) ?? "both";
  const directions: Neighbour["direction"][] = direction === "both" ? ["out", "in"] : [direction];
  return workspace.read(async ({ plane }) => neighboursOf(plane, await requireTarget(plane, id), directions, rel));
}
