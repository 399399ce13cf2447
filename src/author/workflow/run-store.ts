// Keeps runs on disk, signed. A run that fails its check is reported, and never used.
import { randomBytes } from "node:crypto";
import { isSlugSafe } from "../../formats/profile/names.js";
import { readRun, signRun } from "../../formats/workflow-run.js";
import { readBytes } from "../../indexer/read-source.js";
import { WikiplaneError } from "../../model/errors.js";
import type { WorkflowRun } from "../../model/workflows.js";
import { listProjectFolder, writeProjectFile } from "../../project/files.js";
import { git, workTreeOf } from "../../project/git.js";
import { readOwnFile, writeOwnFile } from "../own-files.js";
import type { Wiki } from "../wiki/wiki.js";

const KEY_FILE = ".runkey";
const KEY_BYTES = 32;
/** What llmwiki reads. */
const MAX_RUN_BYTES = 256 << 10;
const MAX_EVENTS = 1000;
/** So that a run that has reached a limit can still be ended. */
const ROOM_TO_END = { bytes: 16 << 10, events: 2 };
const UNKNOWN = "unknown or invalid run id";

export class RunStore {
  private readonly wiki: Wiki;
  /** The key, or why there is none to trust. */
  private key: Buffer | string | undefined;

  private constructor(wiki: Wiki, key: RunStore["key"]) {
    this.wiki = wiki;
    this.key = key;
  }

  static async open(wiki: Wiki): Promise<RunStore> {
    const path = `${wiki.layout.workflows}/${KEY_FILE}`;
    const file = readBytes(wiki.root, path, 1024);
    if (file.kind === "gone") return new RunStore(wiki, undefined);
    const key = Buffer.from(file.kind === "read" ? file.bytes.toString() : "", "base64");
    if (key.length !== KEY_BYTES)
      return new RunStore(wiki, `${path} is damaged. Delete it to start afresh with a new key`);
    // Whoever can read the repository could sign a person's approval with it.
    const isTracked =
      workTreeOf(wiki.root) !== undefined &&
      (await git(wiki.root, ["ls-files", "--", `:(icase)${path}`])).output.length > 0;
    return new RunStore(wiki, isTracked ? `git tracks the key that signs runs. Run \`git rm --cached ${path}\`` : key);
  }

  ids(): string[] {
    return listProjectFolder(this.wiki.root, `${this.wiki.layout.workflows}/runs`)
      .filter((name) => name.endsWith(".json"))
      .map((name) => name.slice(0, -".json".length))
      .filter(isSlugSafe);
  }

  pathOf(runId: string): string {
    return `${this.wiki.layout.workflows}/runs/${runId}.json`;
  }

  /** The run, or why it cannot be had. */
  read(runId: string): WorkflowRun | string {
    const file = isSlugSafe(runId) ? readBytes(this.wiki.root, this.pathOf(runId), MAX_RUN_BYTES) : undefined;
    if (!file || file.kind === "gone") return UNKNOWN;
    if (file.kind === "skipped") return `its file cannot be read (${file.reason})`;
    if (this.key === undefined) return "its integrity cannot be checked, since the key that signed it is not here";
    return typeof this.key === "string" ? this.key : readRun(file.bytes.toString(), runId, this.key);
  }

  require(runId: string): WorkflowRun {
    const run = this.read(runId);
    if (typeof run !== "string") return run;
    if (run === UNKNOWN)
      throw new WikiplaneError("not-found", "There is no such run.", "`wikiplane workflow status` lists them.");
    throw new WikiplaneError("conflict", `The run ${runId} cannot be trusted: ${run}.`);
  }

  /** Call it under the lock. Returns the run as it is stored. */
  write(run: WorkflowRun): WorkflowRun {
    const signed = signRun(run, this.signingKey());
    const text = JSON.stringify(signed);
    const room = run.status === "cancelled" ? { bytes: 0, events: 0 } : ROOM_TO_END;
    if (Buffer.byteLength(text) > MAX_RUN_BYTES - room.bytes || run.events.length > MAX_EVENTS - room.events) {
      const limits = `${MAX_EVENTS} events or ${MAX_RUN_BYTES >> 10} KiB`;
      throw new WikiplaneError("limit", `The run has reached its limit of ${limits}.`, "Cancel it, and start another.");
    }
    writeProjectFile(this.wiki.root, this.pathOf(run.runId), text);
    return JSON.parse(text);
  }

  private signingKey(): Buffer {
    const { root, layout } = this.wiki;
    if (typeof this.key === "string") throw new WikiplaneError("conflict", `No run can be signed: ${this.key}.`);
    const ignoreFile = `${layout.workflows}/.gitignore`;
    const ignored =
      readOwnFile(root, ignoreFile) ?? "# A run can be checked only with the key, which must stay here.\nruns/\n";
    if (!ignored.split("\n").includes(KEY_FILE)) writeOwnFile(root, ignoreFile, `${ignored.trimEnd()}\n${KEY_FILE}\n`);
    if (this.key) return this.key;
    this.key = randomBytes(KEY_BYTES);
    writeProjectFile(root, `${layout.workflows}/${KEY_FILE}`, this.key.toString("base64"), 0o600);
    return this.key;
  }
}
