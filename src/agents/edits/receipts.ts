// Removing a piece also removes the containers that it leaves empty, and a file cannot show that one of them was
// there before us, as in `{"mcpServers": {}}`. A receipt remembers those few characters. Nothing else needs one.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeProjectFile } from "../../project/files.js";
import { findCacheHolding, prepareCache } from "../../project/layout.js";
import { hashText } from "../../text/hash.js";

const RECEIPTS_FILE = "install-receipts.json";

/** Turns the text that removal leaves, known by its hash, into the text that the user had. */
type Receipt = { hash: number; keptBefore: number; keptAfter: number; between: string };

export class Receipts {
  private readonly root: string;
  private readonly byPath: Map<string, Receipt>;
  private readonly changed = new Set<string>();

  constructor(root: string) {
    this.root = root;
    this.byPath = load(root);
  }

  /** `bare` is what removing the piece that has just been added to `original` would leave. */
  record(path: string, original: string | undefined, bare: string | undefined): void {
    if (original === bare || original === undefined) {
      this.forget(path);
      return;
    }
    const left = bare ?? "";
    const most = Math.min(original.length, left.length);
    let [keptBefore, keptAfter] = [0, 0];
    while (keptBefore < most && original[keptBefore] === left[keptBefore]) keptBefore++;
    while (keptBefore + keptAfter < most && original.at(-1 - keptAfter) === left.at(-1 - keptAfter)) keptAfter++;
    const between = original.slice(keptBefore, original.length - keptAfter);
    this.byPath.set(path, { hash: hashText(left), keptBefore, keptAfter, between });
    this.changed.add(path);
  }

  /** What the user had, unless they have edited the file since. The receipt stays, in case the file cannot be saved. */
  redeem(path: string, bare: string | undefined): string | undefined {
    const receipt = this.byPath.get(path);
    const left = bare ?? "";
    if (receipt?.hash !== hashText(left)) return bare;
    return left.slice(0, receipt.keptBefore) + receipt.between + left.slice(left.length - receipt.keptAfter);
  }

  async save(): Promise<void> {
    if (this.changed.size === 0) return;
    const { folder } = await prepareCache(this.root);
    // Another process may have added its own since.
    const others = [...load(this.root)].filter(([path]) => !this.changed.has(path));
    const own = [...this.byPath].filter(([path]) => this.changed.has(path));
    writeProjectFile(folder, RECEIPTS_FILE, JSON.stringify([...others, ...own]));
  }

  private forget(path: string): void {
    if (this.byPath.delete(path)) this.changed.add(path);
  }
}

/** Receipts are filed by absolute path, so none that came with a clone ever applies. */
function load(root: string): Map<string, Receipt> {
  const folder = findCacheHolding(root, RECEIPTS_FILE);
  try {
    return new Map(folder === undefined ? [] : JSON.parse(readFileSync(join(folder, RECEIPTS_FILE), "utf8")));
  } catch {
    return new Map();
  }
}
