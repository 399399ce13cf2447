// Submissions that are kept as one JSON file each, named by its id.
import { randomInt } from "node:crypto";
import { messageOf, WikiplaneError } from "../../model/errors.js";
import { stemOf, suffixOf } from "../../model/paths.js";
import { listProjectFolder } from "../../project/files.js";
import { isRecord, parseJsonc } from "../../text/json.js";
import { readOwnFile, writeOwnFile } from "../own-files.js";
import type { Project, Recorded, Submission } from "./kind.js";

const MAX_PENDING = 1000;

/** A file that cannot be understood costs a warning. A decision changes `status` and keeps every other key. */
export function readRecords(
  { root, warn }: Project,
  folder: string,
  understand: (id: string, fields: Record<string, unknown>) => Omit<Recorded, "record">,
): Recorded[] {
  const names = listProjectFolder(root, folder).filter((name) => suffixOf(name) === ".json");
  return names.flatMap((name) => {
    const path = `${folder}/${name}`;
    try {
      const text = readOwnFile(root, path);
      if (text === undefined) return [];
      const fields = parseJsonc(text);
      if (!isRecord(fields)) throw new SyntaxError("it is not a JSON object");
      return {
        ...understand(stemOf(name), fields),
        record: (status) => writeRecord(root, path, { ...fields, status }),
      };
    } catch (error) {
      warn(
        error instanceof WikiplaneError
          ? error.message
          : `${path} is left out of the review queue: ${messageOf(error)}.`,
      );
      return [];
    }
  });
}

/** Call it in turn. `others` are the submissions of the same kind. */
export function addRecord(root: string, folder: string, prefix: string, others: Submission[], fields: object): string {
  if (others.filter(({ item }) => item.status === "pending").length >= MAX_PENDING) {
    throw new WikiplaneError(
      "limit",
      `${MAX_PENDING} submissions already wait for review.`,
      "A person must decide some with `wikiplane review`.",
    );
  }
  const now = new Date();
  const id = `${prefix}_${now.getTime()}_${randomInt(36 ** 5)
    .toString(36)
    .padStart(5, "0")}`;
  writeRecord(root, `${folder}/${id}.json`, { id, ...fields, status: "pending", created_at: now.toISOString() });
  return id;
}

function writeRecord(root: string, path: string, fields: object): void {
  writeOwnFile(root, path, JSON.stringify(fields, null, 2));
}
