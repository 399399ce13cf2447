import { relationName } from "../model/graph.js";
import type { Neighbour, Page } from "../model/results.js";
import { notesFolder } from "../project/wiki-folders.js";
import { neighboursOf, taggedWith } from "../retrieve/neighbours.js";
import { readPage, tagPage } from "../retrieve/pages.js";
import { tagWithId } from "../retrieve/tags.js";
import { requireTarget } from "../retrieve/targets.js";
import { oneOf, pageId, someText, wholeNumber } from "./input.js";
import type { Reader } from "./reader.js";
import { servedPages } from "./wiki/freshness.js";

export interface PageInput {
  /** A page's id, a path, `path:first-last`, `path#anchor`, a symbol's name, or a document's slug, alias or own id. */
  id: string;
  /** Cuts the body to fit. By default it comes whole. */
  maxTokens?: number;
}

/** `namespace` is the name under which the caller knows that reader's plane. */
export async function page(reader: Reader, input: PageInput, namespace?: string): Promise<Page> {
  const id = pageId(reader.root, input.id);
  const maxTokens = input.maxTokens === undefined ? undefined : wholeNumber("max-tokens", input.maxTokens, 1);
  return reader.read(
    async (context) => {
      const { plane, config } = context;
      const tag = await tagWithId(plane, id);
      if (tag) return tagPage(tag, { maxTokens, namespace });
      const target = await requireTarget(plane, id);
      const [served] = (await servedPages(reader, context, target.kind === "file" ? [target.file.path] : [])).values();
      return readPage(plane, target, notesFolder(config), { maxTokens, namespace }, served);
    },
    { mayBeEarly: true },
  );
}

export interface RelatedInput {
  id: string;
  rel?: string;
  /** `out`, `in` or, by default, `both`. */
  direction?: string;
}

/** A page's neighbours, one hop away. */
export async function related(reader: Reader, input: RelatedInput): Promise<Neighbour[]> {
  const id = pageId(reader.root, input.id);
  const { rel, directions } = checkFilter(input);
  return reader.read(async ({ plane, config }) => {
    const tag = await tagWithId(plane, id);
    if (tag) return directions.includes("in") && (rel ?? "tagged") === "tagged" ? taggedWith(tag) : [];
    return neighboursOf(plane, await requireTarget(plane, id), directions, notesFolder(config), rel);
  });
}

/** The same choice, among neighbours that another server has given. */
export function keptNeighbours(rows: Neighbour[], input: RelatedInput): Neighbour[] {
  const { rel, directions } = checkFilter(input);
  return rows.filter((row) => row.rel === (rel ?? row.rel) && directions.includes(row.direction));
}

function checkFilter(input: RelatedInput): { rel: string | undefined; directions: Neighbour["direction"][] } {
  const direction = oneOf("direction", input.direction, ["out", "in", "both"]) ?? "both";
  return {
    rel: input.rel === undefined ? undefined : relationName(someText("relation", input.rel)),
    directions: direction === "both" ? ["out", "in"] : [direction],
  };
}
