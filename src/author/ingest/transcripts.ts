// Subtitles as lines of speech with their times, and plain text that is a conversation already.

const SAMPLE_LENGTH = 2048;
const TIMING = /^\s*(?:(\d{1,3}):)?(\d{1,2}):(\d{2})(?:[.,]\d{1,3})?\s*-->/;
const ENTITIES: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  nbsp: " ",
  quot: '"',
  apos: "'",
  lrm: "",
  rlm: "",
};
const MARKUP = /<\/?(?:[bicuv]|lang|ruby|rt|font)(?:[ .][^<>]{0,200})?>|<[\d:.]{5,15}>|\{\\[^{}]{0,100}\}/gi;

/** WebVTT or SubRip, a line for each cue. Empty if it holds none. */
export function subtitlesAsText(text: string): string {
  const spoken: string[] = [];
  let before: string[] = [];
  for (const { time, lines } of cuesOf(text)) {
    const said = lines.map(plainSpeech).filter(Boolean);
    // Automatic captions roll: each cue opens with the line that ended the last.
    const isRolling = said[0] === before.at(-1) && (said.length > 1 || before.length > 1);
    const fresh = said.slice(isRolling ? 1 : 0);
    if (fresh.length > 0) spoken.push(`[${time}] ${fresh.join(" ")}`);
    before = said;
  }
  return spoken.join("\n");
}

/** Two speakers, one of whom speaks twice, or three lines that open with a time. */
export function isConversation(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const turns = sample.match(/^\p{L}[\p{L}\p{N} .'-]{0,40}(?=:[ \t]+\S)/gmu) ?? [];
  const speakers = new Set(turns).size;
  return (speakers >= 2 && turns.length > speakers) || (sample.match(/^[ \t]*[[(]?\d{1,2}:\d{2}/gm)?.length ?? 0) >= 3;
}

function cuesOf(text: string): { time: string; lines: string[] }[] {
  const cues: { time: string; lines: string[] }[] = [];
  const all = text.split("\n");
  // SubRip has nothing but cues, so there a blank line may stand inside one.
  const isSubRip = !/^\s*WEBVTT/.test(text);
  let open: string[] | undefined;
  for (const [at, line] of all.entries()) {
    const [timing, hours = "0", minutes = "", seconds = ""] = TIMING.exec(line) ?? [];
    if (timing) {
      // The cue's number has been taken for the last one's speech.
      if (/^\s*\d+\s*$/.test(all[at - 1] ?? "")) open?.pop();
      open = [];
      cues.push({ time: [hours, minutes, seconds].map((part) => part.padStart(2, "0")).join(":"), lines: open });
    } else if (!isSubRip && (line === "" || (line.trim() === "" && open?.length))) open = undefined;
    else open?.push(line);
  }
  return cues;
}

function plainSpeech(line: string): string {
  return line
    .replace(/<v(?:\.[\w.-]*)? ([^<>]{1,100})>/g, "$1: ")
    .replace(MARKUP, "")
    .replace(/&(?:(\w{2,4})|#(\d{1,6}|x[\da-f]{1,5}));/gi, (entity, name = "", code?: string) =>
      code ? String.fromCodePoint(Math.max(32, Number(`0${code}`))) : (ENTITIES[name] ?? entity),
    )
    .replace(/\s+/g, " ")
    .trim();
}
