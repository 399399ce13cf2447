import mammoth from "mammoth";
import { WikiplaneError } from "../../model/errors.js";
import { type ConversionJob, unreadable } from "./document.js";
import { unpacksWithin } from "./zip.js";

/** Office wraps an encrypted document in its older container, which `.doc` files have too. */
const OLD_CONTAINER = 0xd0cf11e0;
const STYLES = ["p[style-name='Title'] => h1:fresh", "p[style-name='Quote'] => blockquote > p:fresh"];

export async function docxAsHtml({ bytes, maxBytes }: ConversionJob): Promise<string> {
  const buffer = Buffer.from(bytes);
  try {
    if (buffer.readUInt32BE() === OLD_CONTAINER)
      throw unreadable("is encrypted, or in Word's older format", "Save it as .docx without a password.");
    if (!unpacksWithin(buffer, maxBytes))
      throw new WikiplaneError("limit", `unpacks to more than ${maxBytes / 1024} KiB ("maxSourceKb").`, "Split it.");
    const convertImage = mammoth.images.imgElement(async () => ({ src: "data:," }));
    const options = { convertImage, styleMap: STYLES, externalFileAccess: false, includeEmbeddedStyleMap: false };
    return withPlainNotes(withHeaderRows((await mammoth.convertToHtml({ buffer }, options)).value));
  } catch (error) {
    throw error instanceof WikiplaneError
      ? error
      : unreadable("is not a readable Word document", "Save it again as .docx.");
  }
}

/** A Markdown table needs a header, which few Word tables mark. */
function withHeaderRows(html: string): string {
  return html.replace(/<table><tr>.*?(?:<\/tr>|$)/gs, (row) =>
    row.lastIndexOf("<table>") > 0 ? row : row.replace(/<(\/?)td\b/g, "<$1th"),
  );
}

/** A footnote keeps its number, without the links there and back. */
function withPlainNotes(html: string): string {
  return html.replace(
    /<sup><a href="#(?:foot|end)note-[^<>]*>\[(\d+)\]<\/a><\/sup>| ?<a href="#(?:foot|end)note-ref-[^<>]*>↑<\/a>/g,
    (_, number?: string) => (number ? ` (note ${number})` : ""),
  );
}
