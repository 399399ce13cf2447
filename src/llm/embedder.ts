import type { EmbeddingSettings } from "./embedding-settings.js";

export type Purpose = "document" | "query";

/** Gives one vector for each text. */
export type Embedder = (texts: string[]) => Promise<ArrayLike<number>[]>;

export interface EmbedderOptions {
  /** A query is waited for: it gets one short try, and downloads nothing. */
  purpose: Purpose;
  onNotice?(message: string): void;
}

/** Models that were trained to expect a few words before each text. */
const PREFIXES: ({ models: RegExp } & Record<Purpose, string>)[] = [
  { models: /nomic-embed-text/i, query: "search_query: ", document: "search_document: " },
  { models: /\be5-(?:small|base|large)(?!-instruct)/i, query: "query: ", document: "passage: " },
  {
    models: /bge-(?:small|base|large)-en|mxbai-embed-large/i,
    query: "Represent this sentence for searching relevant passages: ",
    document: "",
  },
];

export async function openEmbedder(settings: EmbeddingSettings, options: EmbedderOptions): Promise<Embedder> {
  const embed =
    settings.provider === "local"
      ? await (await import("./local/local-embedder.js")).localEmbedder(settings.model, options)
      : (await import("./http-embedder.js")).httpEmbedder(settings, options);
  const prefix = PREFIXES.find(({ models }) => models.test(settings.model))?.[options.purpose] ?? "";
  return (texts) => embed(texts.map((text) => prefix + text));
}
