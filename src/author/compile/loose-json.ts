// Reads what a model meant when its server did not hold it to the schema. Asking again would cost a call.
import { isRecord, stringsOf } from "../../text/json.js";
import { recordOf } from "../../text/loose.js";

export const PROVENANCES = ["extracted", "inferred", "ambiguous"] as const;

/** Null counts as missing, and letter case, `_` and `-` tell no keys apart. */
function pick(record: unknown, ...names: string[]): unknown {
  const entries = Object.entries(recordOf(record)).filter(([, value]) => value !== null);
  const values = new Map(entries.map(([key, value]) => [key.toLowerCase().replace(/[_-]/g, ""), value]));
  return names.map((name) => values.get(name)).find((value) => value !== undefined);
}

/** The list itself, the one list under whatever name, or a lone item. */
function itemsOf(reply: unknown, name: string, itemKeys: string[]): unknown {
  if (!isRecord(reply)) return reply;
  const named = pick(reply, name);
  if (named !== undefined) return isRecord(named) ? [named] : named;
  if (pick(reply, ...itemKeys) !== undefined) return [reply];
  const lists = Object.values(reply).filter(Array.isArray);
  return lists.length === 1 ? lists[0] : undefined;
}

function numberOf(value: unknown): number | undefined {
  const number = typeof value === "string" ? Number.parseFloat(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

function rangesOf(value: unknown): string {
  const rangeOf = (one: unknown): string =>
    isRecord(one) ? `${pick(one, "start", "first", "from")}-${pick(one, "end", "last", "to")}` : [one].flat().join("-");
  return [value ?? []].flat().map(rangeOf).join(", ");
}

const namesOf = (value: unknown): string[] => (typeof value === "string" ? value.split(",") : stringsOf(value));
const TITLE_KEYS = ["title", "concept", "name"];

export function usualConcepts(reply: unknown): unknown {
  const items = itemsOf(reply, "concepts", TITLE_KEYS);
  if (!Array.isArray(items)) return { concepts: items };
  const concepts = items.map((item: unknown) => {
    const provenance = pick(item, "provenance", "provenancestate");
    return {
      title: pick(item, ...TITLE_KEYS),
      summary: stringsOf(pick(item, "summary", "description"))[0] ?? "",
      lines: rangesOf(pick(item, "lines")),
      confidence: numberOf(pick(item, "confidence")),
      tags: namesOf(pick(item, "tags")),
      aliases: namesOf(pick(item, "aliases")),
      provenance: PROVENANCES.find((known) => known === provenance),
      contradicts: [pick(item, "contradicts", "contradictedby") ?? []].flat().flatMap((other: unknown) => {
        const title = isRecord(other) ? pick(other, ...TITLE_KEYS, "slug") : other;
        return typeof title === "string" ? { title, reason: stringsOf(pick(other, "reason"))[0] } : [];
      }),
    };
  });
  return { concepts };
}

/** Paragraphs that give no task are in the tasks' order. */
export function usualParagraphs(reply: unknown): unknown {
  const items = itemsOf(reply, "paragraphs", ["text"]);
  if (!Array.isArray(items)) return { paragraphs: items };
  const paragraphs = items.map((item: unknown, at) => ({
    task: numberOf(pick(item, "task")) ?? at + 1,
    text: pick(item, "text", "paragraph"),
  }));
  return { paragraphs };
}
