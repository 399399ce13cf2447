// How the tests and the benchmark find and start a browser.
import { findProgram } from "./on-path.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

export const LAUNCH_OPTIONS = {
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};

export function findChromium() {
  return process.env.CHROMIUM || findProgram(NAMES);
}
