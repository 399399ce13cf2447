import { isUtf8 } from "node:buffer";
import { WikiplaneError } from "../../model/errors.js";
import { decodeText } from "../../text/decode.js";

/** What a file or a web page was turned into. */
export interface Extracted {
  text: string;
  /** Only if it names one itself. */
  title?: string | undefined;
  warnings?: string[];
}

export interface ConversionJob {
  format: "html" | "pdf" | "docx";
  bytes: Uint8Array;
  /** Of a web page, for its links and to tell it from a file. */
  url?: string | undefined;
  charset?: string | undefined;
  /** The most that it may unpack to. */
  maxBytes: number;
}

/** `cause` goes on from the document's name, which the caller adds. */
export function unreadable(cause: string, hint: string): WikiplaneError {
  return new WikiplaneError("bad-source", `${cause}.`, hint);
}

/** Valid UTF-8 is taken as such, since pages are often saved anew under their old label. */
export function decodeLabelled(bytes: Buffer, charset: string | undefined): string | undefined {
  if (!charset || isUtf8(bytes) || bytes.includes(0) || /^(?:utf|iso-8859-1$|windows-1252|latin1)/i.test(charset))
    return decodeText(bytes);
  try {
    return decodeText(Buffer.from(new TextDecoder(charset).decode(bytes)));
  } catch {
    // No such character set.
    return decodeText(bytes);
  }
}
