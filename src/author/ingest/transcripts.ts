// Subtitles as lines of speech with their times, and plain text that is a conversation already.

const SAMPLE_LENGTH = 2048;
const TIMING = /^\s*(?:(\d{1,3}):)?(\d{1,2}):(\d{2})(?:[.,]\d{1,3})?\s*-->/;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", nbsp: " ", quot: '"', lrm: "", rlm: "" };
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
  let open: string[] | undefined;
  for (const line of text.split("\n")) {
    const [timing, hours = "0", minutes = "", seconds = ""] = TIMING.exec(line) ?? [];
    if (timing) {
      // With no blank line between cues, the next one's number has been taken for speech.
      if (/^\s*\d+\s*$/.test(open?.at(-1) ?? "")) open?.pop();
      open = [];
      cues.push({ time: [hours, minutes, seconds].map((part) => part.padStart(2, "0")).join(":"), lines: open });
    } else if (line === "" || (line.trim() === "" && open?.length)) open = undefined;
    else open?.push(line);
  }
  return cues;
}

function plainSpeech(line: string): string {
  return line
    .replace(/<v(?:\.[\w.-]*)? ([^<>]{1,100})>/g, "$1: ")
    .replace(MARKUP, "")
    .replace(/&(\w{2,4});/g, (entity, name: string) => ENTITIES[name] ?? entity)
    .replace(/\s+/g, " ")
    .trim();
}
