// Sends the chunks that lack a vector to the model in batches, and saves each batch as it comes back.
import type { Embedder } from "../../llm/embedder.js";
import { WikiplaneError } from "../../model/errors.js";
import { type ChunkedFile, withVectors } from "../../retrieve/semantic/embedded-files.js";
import { packVector } from "../../store/vectors/packing.js";
import type { VectorStore } from "../../store/vectors/vector-store.js";

const MAX_WAITING_FILES = 500;

export interface WriterOptions {
  batchSize: number;
  /** Called only if there is something to embed. */
  open(): Promise<Embedder>;
  /** Deletes the model's old vectors, but not before it has shown that it can give new ones. */
  isFresh: boolean;
  onFiles(count: number): void;
}

export class VectorWriter {
  embeddedCount = 0;
  private readonly store: VectorStore;
  private readonly options: WriterOptions;
  private embedder: Embedder | undefined;
  /** Texts by their hash. */
  private readonly pending = new Map<string, string>();
  private waiting: ChunkedFile[] = [];

  constructor(store: VectorStore, options: WriterOptions) {
    this.store = store;
    this.options = options;
  }

  async add(file: ChunkedFile): Promise<void> {
    this.waiting.push(file);
    for (const { hash, input } of file.chunks)
      if (this.isReplacing() || !this.store.vector(hash)) this.pending.set(hash, input);
    while (this.pending.size >= this.options.batchSize) await this.sendBatch();
    if (this.waiting.length >= MAX_WAITING_FILES) await this.finish();
  }

  async finish(): Promise<void> {
    while (this.pending.size > 0) await this.sendBatch();
    this.saveFinishedFiles();
  }

  private isReplacing(): boolean {
    return this.options.isFresh && this.embeddedCount === 0;
  }

  private async sendBatch(): Promise<void> {
    const batch = [...this.pending].slice(0, this.options.batchSize);
    this.embedder ??= await this.options.open();
    const vectors = await this.embedder(batch.map(([, text]) => text));
    if (this.isReplacing()) this.store.dropModel();
    const dimensions = this.store.dimensions() ?? vectors[0]?.length ?? 0;
    const odd = vectors.find((vector) => vector.length !== dimensions);
    if (odd) {
      const message = `The model now gives ${odd.length} dimensions, and the saved vectors have ${dimensions}.`;
      throw new WikiplaneError("provider", message, "Run `wikiplane embed --force` to replace them.");
    }
    this.store.saveVectors(
      dimensions,
      batch.map(([hash], at) => [hash, packVector(vectors[at] ?? [])]),
    );
    for (const [hash] of batch) this.pending.delete(hash);
    this.embeddedCount += batch.length;
    this.saveFinishedFiles();
  }

  private saveFinishedFiles(): void {
    const isWaiting = ({ chunks }: ChunkedFile): boolean => chunks.some(({ hash }) => this.pending.has(hash));
    const finished = this.waiting.filter((file) => !isWaiting(file));
    this.waiting = this.waiting.filter(isWaiting);
    if (finished.length > 0) this.store.saveFiles(finished.map((file) => withVectors(file, this.store)));
    this.options.onFiles(finished.length);
  }
}
