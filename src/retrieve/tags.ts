// A tag's page and edges follow from the pages that bear it.
import { WikiplaneError } from "../model/errors.js";
import { pageKey } from "../model/page-names.js";
import type { PageStub } from "../model/results.js";
import type { Plane, StoredFile } from "../store/plane.js";
import { plural } from "../text/lines.js";

const TOKENS_PER_PAGE = 30;

export interface Tag {
  name: string;
  stub: PageStub;
  files: StoredFile[];
}

export async function readTag(plane: Plane, name: string): Promise<Tag> {
  const files = await plane.pagesKnownAs(pageKey.tag(name));
  const stub: PageStub = {
    concept_id: `tag:${name}`,
    node_id: `tag:${name}`,
    title: `#${name}`,
    category: "tag",
    summary: plural(files.length, "page"),
    source_id: null,
    token_count: files.length * TOKENS_PER_PAGE,
  };
  return { name, stub, files };
}

/** Undefined if the id is not a tag's. */
export async function tagWithId(plane: Plane, id: string): Promise<Tag | undefined> {
  if (!id.startsWith("tag:")) return undefined;
  const tag = await readTag(plane, id.replace(/^tag:#?/, "").toLowerCase());
  if (tag.files.length > 0) return tag;
  throw new WikiplaneError("not-found", `No page has the tag "${tag.name}".`, "`related <page>` lists a page's tags.");
}
