// What is done about a disk that is full, or a file that another program holds.
import { messageOf, systemCodeOf, WikiplaneError } from "../model/errors.js";

const HELD_WAIT_MS = 2000;
const HELD_POLL_MS = 20;

/** The system's word for it, or SQLite's. */
export function isFullDisk(error: unknown): boolean {
  return /^(?:ENOSPC|EDQUOT)$/.test(systemCodeOf(error) ?? "") || /disk is full/.test(messageOf(error));
}

export function writeFailure(subject: string, error: unknown, verb = "written"): WikiplaneError {
  const [cause, hint] = isFullDisk(error)
    ? ["the disk is full", "Free some space, and run it again."]
    : isHeld(error, process.platform)
      ? ["another program has it open, or it is read-only", "Close that program, and run it again."]
      : [messageOf(error), "Check its permissions and the free space."];
  return new WikiplaneError("storage", `${subject} could not be ${verb}: ${cause}.`, hint);
}

/** Windows neither replaces nor removes a file that is open, and readers and virus scanners open files all the time. */
export function whenReleased<Result>(change: () => Result, platform = process.platform, waitMs = HELD_WAIT_MS): Result {
  const deadline = Date.now() + waitMs;
  for (;;) {
    try {
      return change();
    } catch (error) {
      if (!isHeld(error, platform) || Date.now() >= deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, HELD_POLL_MS);
    }
  }
}

function isHeld(error: unknown, platform: NodeJS.Platform): boolean {
  return platform === "win32" && /^(?:EPERM|EBUSY|EACCES)$/.test(systemCodeOf(error) ?? "");
}
