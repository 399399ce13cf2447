// What the file systems of Windows and macOS make of a name.

/** Windows takes these for devices, whatever suffix follows. */
export const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))/i;

export function isLegalOnWindows(name: string): boolean {
  return !WINDOWS_DEVICE.test(name) && !/[<>:"|?*\p{Cc}]|[. ]$/u.test(name);
}

/** The same for all the paths that are one file where letter case and the way accents are encoded do not count. */
export function foldedPath(path: string): string {
  return path.normalize("NFC").toLowerCase();
}
