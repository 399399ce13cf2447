// Tests that need a program which may not be installed, such as a browser or a database server.
import { describe, test } from "vitest";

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
