// What the operations on a compiled wiki return. The shapes are llmwiki's; keys marked as added are ours.
import type { Citation } from "./context-pack.js";

/** `start` and `end` are where the cited lines are now, or where they were if they are gone. */
export interface FollowedCitation extends Citation {
  /** The cited file, from the root. */
  path: string;
  /** As the page's file has it, such as `a.md:7-9`. */
  written: string;
  /** `unverified` if nothing records what the lines held when they were cited. */
  status: "current" | "moved" | "changed" | "gone" | "unverified";
}
