// What a model made of one source: which of its lines bear on which concept. Lines are known by digest, so the
// record still holds when they move, and only lines that it does not know are ever sent again.
import * as z from "zod/mini";
import { isSafeName } from "./slug.js";

const VERSION = 1;

const facts = {
  slug: z.string().check(z.refine(isSafeName)),
  title: z.string(),
  summary: z.string(),
  tags: z.array(z.string()),
  aliases: z.array(z.string()),
  confidence: z.optional(z.number()),
  provenanceState: z.optional(z.string()),
  contradictedBy: z.array(z.object({ slug: z.string(), reason: z.optional(z.string()) })),
};
const stored = z.object({
  version: z.literal(VERSION),
  source: z.string(),
  hash: z.string(),
  voice: z.string(),
  concepts: z.array(z.object({ ...facts, lines: z.string() })),
  lines: z.string(),
});

export type ConceptFacts = z.infer<z.ZodMiniObject<typeof facts>>;

export interface Ledger {
  source: string;
  hash: string;
  /** A digest of the language and instructions that it was read under. */
  voice: string;
  /** Each with its places in `lines`, ascending. */
  concepts: (ConceptFacts & { lines: number[] })[];
  lines: string[];
}

/** Undefined if it is damaged or of another version: the source is then read again. */
export function readLedger(value: unknown): Ledger | undefined {
  const { data } = stored.safeParse(value);
  if (!data) return undefined;
  const lines = data.lines.split(" ").filter(Boolean);
  const concepts = data.concepts.map((concept) => ({ ...concept, lines: expand(concept.lines, lines.length) }));
  return { source: data.source, hash: data.hash, voice: data.voice, concepts, lines };
}

export function writeLedger({ concepts, lines, ...rest }: Ledger): string {
  const packed = concepts.map((concept) => ({ ...concept, lines: rangesOf(concept.lines).join(",") }));
  return `${JSON.stringify({ version: VERSION, ...rest, concepts: packed, lines: lines.join(" ") }, null, 2)}\n`;
}

function rangesOf(ascending: number[]): string[] {
  const ranges: [number, number][] = [];
  for (const number of ascending) {
    const last = ranges.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else ranges.push([number, number]);
  }
  return ranges.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`));
}

function expand(ranges: string, count: number): number[] {
  const numbers: number[] = [];
  for (const [, first, last = first] of ranges.matchAll(/(\d+)(?:-(\d+))?/g)) {
    const start = Math.max(Number(first), (numbers.at(-1) ?? -1) + 1);
    for (let number = start; number <= Number(last) && number < count; number++) numbers.push(number);
  }
  return numbers;
}
