// The process that a `Builder` starts. It builds one index, answers from it meanwhile, and ends.
import type { Progress } from "../../indexer/apply.js";
import type { Plane } from "../../store/plane.js";
import { Workspace } from "../workspace.js";
import type { Asked, Question, Report } from "./messages.js";

const REPORT_EVERY_MS = 100;

const [root, cache] = process.argv.slice(2);
let reportedAt = 0;
let plane: Plane | undefined;

const tell = (report: Report): Promise<unknown> => new Promise((sent) => process.send?.(report, sent));

function onProgress({ phase, done, total }: Progress): void {
  if (done < total && Date.now() - reportedAt < REPORT_EVERY_MS) return;
  reportedAt = Date.now();
  void tell({ kind: "progress", progress: { phase, done, total } });
}

const workspace = new Workspace({
  root,
  cache: cache === "user" ? "user" : "project",
  onProgress,
  onNotice: (message) => void tell({ kind: "notice", message }),
});

async function answer(question: Question): Promise<unknown> {
  if (question.about === "missing") return workspace.building.missing();
  if (question.about === "plane") return Reflect.apply((plane as Plane)[question.method], plane, question.args);
  plane = await workspace.building.plane();
  return plane !== undefined;
}

process.on("message", ({ id, ...question }: Asked) =>
  answer(question).then(
    (value) => tell({ kind: "answer", id, value }),
    () => tell({ kind: "no-answer", id }),
  ),
);
// However the server ended, nobody waits for this index any more.
process.on("disconnect", () => process.exit(1));

workspace
  .read(async ({ refresh }) => refresh)
  .finally(() => workspace.close())
  .then((refresh) => tell({ kind: "built", refresh }))
  .then(
    () => process.exit(0),
    () => process.exit(1),
  );
