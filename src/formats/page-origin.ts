// What a compiled page was written from. It is kept in the page's baseline, and tells the next compile what has changed.
import * as z from "zod/mini";

const ORIGIN = z.object({
  /** A digest of the language and instructions. */
  voice: z.string(),
  /** `lines` holds `<number>:<digest>` for each line that the model was shown. */
  sources: z.array(z.object({ file: z.string(), hash: z.string(), lines: z.string() })),
  /** The front matter as the compile gave it, by which a person's changes to it are seen. */
  fields: z.record(z.string(), z.unknown()),
  /** As the page had it, to see when another compiler has written the page since. */
  updatedAt: z.optional(z.string()),
});

export type Origin = z.infer<typeof ORIGIN>;

export interface KnownLine {
  source: string;
  line: number;
  digest: string;
}

export function readOrigin(value: unknown): Origin | undefined {
  return ORIGIN.safeParse(value).data;
}

export function knownLines({ sources }: Origin): KnownLine[] {
  return sources.flatMap(({ file: source, lines }) =>
    [...lines.matchAll(/\b(\d+):(\w+)/g)].map(([, line, digest = ""]) => ({ source, line: Number(line), digest })),
  );
}

export function packLines(lines: readonly KnownLine[]): string {
  return lines.map(({ line, digest }) => `${line}:${digest}`).join(" ");
}
