// A document's bytes as the text of a source.
import { inFence } from "../../formats/inert-text.js";
import { Chat, wholeText } from "../../llm/chat.js";
import { chatSettings } from "../../llm/chat-settings.js";
import { WikiplaneError } from "../../model/errors.js";
import type { SourceType } from "../../model/ingest.js";
import type { Project } from "../review/kind.js";
import type { Converter } from "./converter.js";
import { decodeLabelled, type Extracted, unreadable } from "./document.js";
import { type Format, imageTypeOf } from "./formats.js";
import { isConversation, subtitlesAsText } from "./transcripts.js";

const MAX_IMAGE_MIB = 20;
const DESCRIBE =
  "Write down, in Markdown, all the text in this picture, and then what it shows. Give a table or chart with its figures. Say only what can be seen.";

export interface RawDocument {
  format: Format;
  bytes: Buffer;
  /** Its file's name. */
  name: string;
  /** Where it was fetched from in the end. */
  url?: string;
  charset?: string | undefined;
}

/** Close it when done, since it may have started a thread. */
export class Extractor {
  private readonly project: Project;
  private readonly signal: AbortSignal | undefined;
  private converter: Converter | undefined;

  constructor(project: Project, signal: AbortSignal | undefined) {
    this.project = project;
    this.signal = signal;
  }

  async extract({ format, bytes, url, charset }: RawDocument): Promise<Extracted & { sourceType: SourceType }> {
    const plain = url ? "web" : "file";
    if (bytes.length === 0) return { text: "", sourceType: plain };
    if (format === "image") return { text: await this.describe(bytes), sourceType: "image" };
    if (format === "html" || format === "pdf" || format === "docx") {
      const { maxSourceKb, convertTimeoutSeconds } = this.project.config;
      this.converter ??= new (await import("./converter.js")).Converter();
      const job = { format, bytes, url, charset, maxBytes: maxSourceKb * 1024 };
      const extracted = await this.converter.convert(job, convertTimeoutSeconds, this.signal);
      return { ...extracted, sourceType: format === "pdf" ? "pdf" : plain };
    }
    const text = decodeLabelled(bytes, charset);
    if (text === undefined) throw unreadable("is binary, not text", "Check the file, and the suffix of its name.");
    if (format === "subtitles") return { text: subtitlesAsText(text), sourceType: "transcript" };
    if (format === "markdown" || text.trim() === "") return { text, sourceType: plain };
    // Byte for byte as llmwiki fences it wherever that is safe, so that ingesting its sources again changes none.
    return isConversation(text) ? { text, sourceType: "transcript" } : { text: inFence(text), sourceType: plain };
  }

  async close(): Promise<void> {
    await this.converter?.close();
  }

  private async describe(bytes: Buffer): Promise<string> {
    const mediaType = imageTypeOf(bytes);
    if (!mediaType) throw unreadable("is not a PNG, JPEG, GIF or WebP picture", "Convert it to one.");
    if (bytes.length > MAX_IMAGE_MIB * 2 ** 20)
      throw new WikiplaneError(
        "limit",
        `is larger than the ${MAX_IMAGE_MIB} MiB that a picture may have.`,
        "Shrink it.",
      );
    const chat = new Chat(chatSettings(this.project.root), { onNotice: this.project.warn });
    return wholeText(await chat.text({ prompt: DESCRIBE, image: { bytes, mediaType }, signal: this.signal }));
  }
}
