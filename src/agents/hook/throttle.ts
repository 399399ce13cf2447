import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hashText } from "../../text/hash.js";

const PREFIX = "nudge-";

/**
 * Takes a session's turn to speak, and returns how to give it back. Hooks run in parallel, so the stamps are numbered
 * and each hook tries to create the next: for all but one, that throws.
 */
export function takeTurn(cacheFolder: string, session: string, cooldownSeconds: number): (() => void) | undefined {
  if (cooldownSeconds === 0) return () => {};
  const own = `${PREFIX}${hashText(session).toString(36)}.`;
  const stamps = readdirSync(cacheFolder).filter((name) => name.startsWith(PREFIX));
  const ownStamps = stamps.filter((name) => name.startsWith(own));
  const isFresh = (name: string): boolean => {
    const takenAt = statSync(join(cacheFolder, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    // A stamp from the future, left by a clock that was set back, must not silence us for good.
    return Math.abs(Date.now() - takenAt) < cooldownSeconds * 1000;
  };
  if (ownStamps.some(isFresh)) return undefined;
  const next = Math.max(0, ...ownStamps.map((name) => Number(name.slice(own.length)) || 0)) + 1;
  const stamp = join(cacheFolder, own + next);
  writeFileSync(stamp, "", { flag: "wx" });
  for (const name of stamps) if (!isFresh(name)) rmSync(join(cacheFolder, name), { force: true });
  return () => rmSync(stamp, { force: true });
}
