// The text layer of a PDF, line by line as it is printed.
import { extractTextItems, getDocumentProxy, getMeta, type StructuredTextItem } from "unpdf";
import { messageOf } from "../../model/errors.js";
import { oneLine } from "../../text/lines.js";
import { type ConversionJob, type Extracted, unreadable } from "./document.js";

/** Lines that are further apart than this many times their height start a paragraph. */
const PARAGRAPH_GAP = 1.7;
/** What programs put in place of a title. */
const NO_TITLE =
  /^\(?(?:untitled|anonymous|unspecified|unknown|document\d*|slide \d+)\)?$|^microsoft \w+ - |\.(?:docx?|dvi|tex|pdf|indd|pptx?)$/i;
const EMBED_FONTS = "Print it to a new PDF, or ingest what pdftotext makes of it.";
const LIGATURES = /[\ufb00-\ufb06]/g;

export async function pdfAsText({ bytes }: ConversionJob): Promise<Extracted> {
  let lacksMap = false;
  // Asked for what the file does not embed. Without a font's character map, the library drops its text in silence.
  class BinaryDataFactory {
    async fetch({ kind }: { kind: string }): Promise<never> {
      lacksMap ||= kind === "cMapUrl";
      throw new Error("Only what the file embeds is read.");
    }
  }
  try {
    const pdf = await getDocumentProxy(new Uint8Array(bytes), {
      verbosity: 0,
      useWorkerFetch: false,
      BinaryDataFactory,
    });
    try {
      const pages = (await extractTextItems(pdf)).items.map(pageText);
      const title = (await getMeta(pdf)).info.Title;
      return {
        ...joined(pages, lacksMap),
        title: typeof title === "string" && !NO_TITLE.test(title.trim()) ? title : undefined,
      };
    } finally {
      await pdf.loadingTask.destroy();
    }
  } catch (error) {
    if (!(error instanceof Error) || error.name === "WikiplaneError") throw error;
    if (error.name === "PasswordException") throw unreadable("is encrypted", "Save a copy without the password.");
    throw unreadable(`is not a readable PDF (${messageOf(error).replace(/\.$/, "")})`, "Download or export it again.");
  }
}

function joined(pages: string[], lacksMap: boolean): Extracted {
  const blank = pages.flatMap((text, at) => (text === "" ? [at + 1] : []));
  if (lacksMap && blank.length === pages.length)
    throw unreadable("is set in a font that it does not embed", EMBED_FONTS);
  if (blank.length === pages.length)
    throw unreadable("has no text layer; it is probably a scan", "Run it through OCR, such as ocrmypdf, first.");
  const which = `${blank.length === 1 ? "Page" : "Pages"} ${oneLine(blank.join(", "), 100)} of ${pages.length}`;
  const marked = pages.flatMap((text, at) =>
    text && pages.length > 1 ? `<!-- page ${at + 1} -->\n${text}` : text || [],
  );
  return {
    text: marked.join("\n\n"),
    warnings: [
      ...(blank.length > 0 ? [`${which}: no text, perhaps a scan.`] : []),
      ...(lacksMap ? [`Text in a font that it does not embed is left out. ${EMBED_FONTS}`] : []),
    ],
  };
}

function pageText(items: StructuredTextItem[]): string {
  let text = "";
  let last: StructuredTextItem | undefined;
  let hasEnded = false;
  for (const item of items) {
    if (item.str.trim() !== "") {
      const drop = last ? Math.abs(last.y - item.y) / Math.max(1, Math.min(last.fontSize, item.fontSize)) : 0;
      if (hasEnded || drop > 1) text = text.trimEnd() + (drop > PARAGRAPH_GAP ? "\n\n" : "\n");
      [last, hasEnded] = [item, false];
    }
    text += item.str;
    hasEnded ||= item.hasEOL;
  }
  return text.replace(LIGATURES, (ligature) => ligature.normalize("NFKC")).trim();
}
