// A source's hints for the next search. They end up in a model's prompt, so only a closed, bounded shape passes.
import * as z from "zod/mini";
import { isRecord } from "../text/json.js";

const MAX_CHARACTERS = 6000;

const text = (most: number): z.ZodMiniString<string> => z.string().check(z.regex(/\S/), z.maxLength(most));
const list = <Item extends z.core.SomeType>(item: Item, most: number): z.ZodMiniArray<Item> =>
  z.array(item).check(z.maxLength(most));
const path = text(1024).check(z.refine((value) => !/^(?:[\\/~]|[a-z]+:[\\/])|(?:^|[\\/])\.\.(?:[\\/]|$)/i.test(value)));

const GUIDANCE = z.strictObject({
  schemaVersion: z.literal("llmwiki.retrieval_guidance.v1"),
  orientationSource: z.enum(["authored", "projection_extractive", "none"]),
  contentTrust: z.literal("untrusted_source_evidence"),
  maxQueryVariants: z.literal(2),
  characterBudget: z.int().check(z.minimum(1), z.maximum(MAX_CHARACTERS)),
  folderCards: list(z.strictObject({ path, pageCount: z.int().check(z.minimum(1)), terms: list(text(120), 8) }), 8),
  pageCards: list(
    z.strictObject({
      pageId: text(512),
      title: text(240),
      path,
      headings: list(text(160), 8),
      terms: list(text(120), 12),
      exactIdentifiers: list(text(240), 8),
      excerpt: z.string().check(z.maxLength(240)),
    }),
    12,
  ),
  suggestedTerms: list(text(120), 16),
  exactIdentifiers: list(text(240), 16),
  fallbackModes: list(z.enum(["literal", "hybrid", "vector"]), 3),
});

/** In camelCase, however it was written. Gives undefined for anything of another shape. */
export function checkedGuidance(value: unknown): z.infer<typeof GUIDANCE> | undefined {
  return GUIDANCE.safeParse(inCamelCase(value, 4)).data;
}

function inCamelCase(value: unknown, depth: number): unknown {
  if (depth === 0) return value;
  if (Array.isArray(value)) return value.map((item) => inCamelCase(item, depth - 1));
  if (!isRecord(value)) return value;
  const camel = (key: string): string => key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [camel(key), inCamelCase(item, depth - 1)]));
}
