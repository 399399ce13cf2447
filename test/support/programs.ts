// Tests that need a program which may not be installed, such as a browser or a database server.
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, test } from "vitest";

/** The first of the named programs that is on PATH or in one of `folders`. */
export function findProgram(names, folders = []) {
  const places = [...(process.env.PATH ?? "").split(delimiter).filter(Boolean), ...folders];
  const suffix = process.platform === "win32" ? ".exe" : "";
  return names.flatMap((name) => places.map((folder) => join(folder, name + suffix))).find(isExecutable);
}

/** A suite that runs only if `found`. Otherwise it says what is missing and is skipped, or fails if CI is set. */
export function describeWith(found, missing, title, suite) {
  if (found) return describe(title, suite);
  if (process.env.CI) {
    return test(title, () => {
      throw new Error(`${missing} In CI these tests may not be skipped.`);
    });
  }
  // The reporter hides the console of a file in which no test ran.
  process.stderr.write(`SKIPPED: ${title}. ${missing}\n`);
  return describe.skip(title, suite);
}

function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
