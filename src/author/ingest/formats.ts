// Which kind of document some bytes are.
import { suffixOf } from "../../model/paths.js";

const FORMATS = {
  markdown: { suffixes: ".md .markdown .mdx .rst .adoc", types: "text/markdown text/x-markdown" },
  text: { suffixes: ".txt .text", types: "text/plain" },
  html: { suffixes: ".html .htm .xhtml", types: "text/html application/xhtml+xml" },
  pdf: { suffixes: ".pdf", types: "application/pdf" },
  docx: { suffixes: ".docx", types: "application/vnd.openxmlformats-officedocument.wordprocessingml.document" },
  subtitles: { suffixes: ".vtt .srt", types: "text/vtt application/x-subrip" },
  image: { suffixes: ".png .jpg .jpeg .gif .webp", types: "image/png image/jpeg image/gif image/webp" },
};
export type Format = keyof typeof FORMATS;

export const KNOWN_FORMATS = "Markdown, text, HTML, PDF, docx, .vtt, .srt or a picture";

export function formatOfName(name: string): Format | undefined {
  return formatWith("suffixes", suffixOf(name).toLowerCase());
}

/** Servers often call a file plain text or mere bytes, and its name then says more. */
export function formatOfReply(type: string, name: string, bytes: Buffer): Format | undefined {
  const start = bytes.toString("latin1", 0, 1024);
  if (start.startsWith("%PDF-")) return "pdf";
  const declared = formatWith("types", type);
  if (declared && declared !== "text") return declared;
  if (!declared && /^(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)/i.test(start)) return "html";
  return formatOfName(name) ?? (/^text\/|[/+](?:json|xml|yaml)$|^$/.test(type) ? "text" : undefined);
}

/** By its first bytes, since a model's server refuses a picture whose type is misnamed. */
export function imageTypeOf(bytes: Buffer): string | undefined {
  const marks = { png: /^\x89PNG/, jpeg: /^\xff\xd8\xff/, gif: /^GIF8/, webp: /^RIFF.{4}WEBP/s };
  const kind = Object.entries(marks).find(([, mark]) => mark.test(bytes.toString("latin1", 0, 12)))?.[0];
  return kind && `image/${kind}`;
}

function formatWith(field: "suffixes" | "types", value: string): Format | undefined {
  return (Object.keys(FORMATS) as Format[]).find((format) => FORMATS[format][field].split(" ").includes(value));
}
