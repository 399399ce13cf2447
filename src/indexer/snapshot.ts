import { Stamps } from "./stamps.js";

/** The disk as it was when the index was last brought in line with it. */
export interface Snapshot {
  /** The settings that decide what is indexed. */
  settings: string;
  rootName: string;
  /** A checksum of git's listing, or undefined if the folders were walked. */
  gitListing: number | undefined;
  /** The files to read. */
  files: Stamps;
  /** The files that are skipped for their name alone, and so are never looked at. */
  unread: string[];
  /** For a walk, the folders and ignore files: while these are unchanged, so is the listing. */
  landmarks: Stamps;
}

interface Header extends Pick<Snapshot, "settings" | "rootName" | "gitListing"> {
  counts: [number, number, number];
}

// One blob, because every read loads it, and rows would take ten times as long.
export function encodeSnapshot({ settings, rootName, gitListing, files, unread, landmarks }: Snapshot): Uint8Array {
  const header: Header = {
    settings,
    rootName,
    gitListing,
    counts: [files.paths.length, unread.length, landmarks.paths.length],
  };
  const text = Buffer.from([JSON.stringify(header)].concat(files.paths, unread, landmarks.paths).join("\0"));
  const length = new Float64Array([text.length]);
  const bytesOf = (numbers: Float64Array): Uint8Array =>
    new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
  return Buffer.concat([bytesOf(length), text, bytesOf(files.values), bytesOf(landmarks.values)]);
}

export function decodeSnapshot(bytes: Uint8Array): Snapshot {
  const numbers = (start: number, end?: number): Float64Array =>
    new Float64Array(new Uint8Array(bytes.subarray(start, end)).buffer);
  try {
    const textEnd = 8 + (numbers(0, 8)[0] as number);
    const texts = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("utf8", 8, textEnd).split("\0");
    const { settings, rootName, gitListing, counts } = JSON.parse(texts[0] as string) as Header;
    const unreadStart = 1 + counts[0];
    const landmarkStart = unreadStart + counts[1];
    const values = numbers(textEnd);
    const split = (values.length / (counts[0] + counts[2] || 1)) * counts[0];
    return {
      settings,
      rootName,
      gitListing,
      files: new Stamps(texts.slice(1, unreadStart), values.subarray(0, split)),
      unread: texts.slice(unreadStart, landmarkStart),
      landmarks: new Stamps(texts.slice(landmarkStart), values.subarray(split)),
    };
  } catch (cause) {
    throw new Error("the index's snapshot is malformed", { cause });
  }
}
