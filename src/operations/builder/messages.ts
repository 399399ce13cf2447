// What a server and the process that builds its index say to each other.
import type { Progress } from "../../indexer/apply.js";
import type { Refresh } from "../../indexer/refresher.js";
import type { Plane } from "../../store/plane.js";

export type Question =
  | { about: "missing" }
  /** Whether there is something to read, which makes all that has been written so far readable. */
  | { about: "opening" }
  | { about: "plane"; method: keyof Plane; args: unknown[] };

export type Asked = Question & { id: number };

export type Report =
  | { kind: "progress"; progress: Progress }
  | { kind: "notice"; message: string }
  | { kind: "answer"; id: number; value: unknown }
  | { kind: "no-answer"; id: number }
  | { kind: "built"; refresh: Refresh };
