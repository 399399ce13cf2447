export const isWindows = process.platform === "win32";

const LACKS = {
  signals: "Windows ends a process at once, whatever the signal",
  modes: "Windows has no file modes",
  shell: "Windows has no POSIX shell, or spells its paths another way",
  names: "Windows allows no file of this name",
  deletion: "Windows cannot delete a database that is open",
};

/** Skips the test that calls it on Windows, with the reason. Give it the test's context. */
export function skipOnWindows({ skip }, lack: keyof typeof LACKS) {
  skip(isWindows, LACKS[lack]);
}
