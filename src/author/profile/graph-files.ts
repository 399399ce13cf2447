// Checks the relations and the chain of events that llmwiki keeps for a profile. Both are JSON lines under a header,
// each with a checksum of itself.

import { definitionDigest, isDeeperThan, type Profile } from "../../formats/profile/profile.js";
import { ownValue } from "../../formats/profile/values.js";
import { graphFiles } from "../../project/profile-files.js";
import { isRecord, jsonOrUndefined, MAX_NESTING } from "../../text/json.js";
import { oneLine } from "../../text/lines.js";
import { readOwnFile } from "../own-files.js";
import { orWarn, pageSlugs, type Wiki } from "../wiki/wiki.js";
import type { ProfileFinding } from "./finding.js";
import { directoryOfType } from "./typed-pages.js";

interface Store {
  records: { line: number; record: Record<string, unknown> }[];
  findings: ProfileFinding[];
}

export function graphFindings(wiki: Wiki, profile: Profile): ProfileFinding[] {
  return [...relationFindings(wiki, profile), ...eventFindings(wiki)];
}

function relationFindings(wiki: Wiki, profile: Profile): ProfileFinding[] {
  const path = graphFiles(wiki.layout).relations;
  const { records, findings } = readStore(wiki, path, "relation");
  if (records.length === 0) return findings;
  const pageIds = new Set(
    Object.entries(profile.entities).flatMap(([name, type]) =>
      pageSlugs(wiki, directoryOfType(type)).map((slug) => `${name}/${slug}`),
    ),
  );
  // A later line with the same id replaces an earlier one.
  for (const { line, record } of new Map(records.map((entry) => [entry.record.id, entry])).values()) {
    const [type = "", from = "", to = ""] = [record.type, record.from, record.to].map((value) =>
      oneLine(String(value), 200),
    );
    const report = (rule: string, fault: string): void =>
      void findings.push({ rule, severity: "error", path, line, message: `${from} ${type} ${to}: ${fault}.` });
    const relation = ownValue(profile.relations, type);
    const isOneOf = (types: string[] | undefined, id: string): boolean =>
      types?.includes(id.split("/", 1).join()) ?? false;
    const joins = (a: string, b: string): boolean => isOneOf(relation?.from, a) && isOneOf(relation?.to, b);
    if (!joins(from, to) && !(relation?.direction === "symmetric" && joins(to, from)))
      report("relation-profile-invalid", "the profile has no such relation");
    for (const end of [from, to]) if (!pageIds.has(end)) report("dangling-relation", `there is no page ${end}`);
  }
  return findings;
}

function eventFindings(wiki: Wiki): ProfileFinding[] {
  const { events: path, lastEvent } = graphFiles(wiki.layout);
  const { records, findings } = readStore(wiki, path, "event");
  if (findings.some(({ severity }) => severity === "error")) return findings;
  const broken = { rule: "event-chain-broken", severity: "error", path } as const;
  let expected: string | undefined;
  for (const { line, record } of records) {
    if (record.prevHash !== (expected ?? "genesis"))
      return [...findings, { ...broken, line, message: "This event does not follow the one before it." }];
    const { id, type, origin, payload, decision, at } = record;
    expected = definitionDigest({ id, type, origin, payload, decision, at });
  }
  const isWhole = orWarn(wiki, () => readOwnFile(wiki.root, lastEvent))?.trim() === expected;
  return isWhole
    ? findings
    : [...findings, { ...broken, message: `The last event is not the one that ${lastEvent} names.` }];
}

function readStore(wiki: Wiki, path: string, kind: "relation" | "event"): Store {
  const store: Store = { records: [], findings: [] };
  const lines = (orWarn(wiki, () => readOwnFile(wiki.root, path)) ?? "").split("\n");
  for (const [index, text] of lines.entries()) {
    if (text.trim() === "") continue;
    const { checksum, ...record } = parseLine(text);
    const line = index + 1;
    if (record.kind === `${kind}-store-header`) continue;
    if (checksum === definitionDigest(record)) store.records.push({ line, record });
    else if (checksum === undefined && line === lines.length)
      store.findings.push({
        rule: `${kind}-store-torn`,
        severity: "warning",
        path,
        line,
        message: "The last line was cut short.",
      });
    else
      store.findings.push({
        rule: `${kind}-store-corrupt`,
        severity: "error",
        path,
        line,
        message: "The line does not match its checksum.",
      });
  }
  return store;
}

function parseLine(text: string): Record<string, unknown> {
  const value = jsonOrUndefined(text);
  return isRecord(value) && !isDeeperThan(value, MAX_NESTING) ? value : {};
}
