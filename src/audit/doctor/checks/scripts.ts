// Commands that name a script, target or recipe that no manifest defines.
import { distinct } from "../../../model/collections.js";
import { nameOf } from "../../../model/paths.js";
import { type Finding, type Rename, suggesting } from "../../findings.js";
import type { Check, Project } from "../check.js";
import { type Change, whenOf } from "../history.js";
import type { RuleFile } from "../rule-files.js";
import { just } from "../runners/just.js";
import { make } from "../runners/make.js";
import { npm } from "../runners/npm.js";
import type { Call, Manifest, Runner } from "../runners/runner.js";
import { commandsIn } from "../shell.js";
import { looseSpelling } from "../spelling.js";
import { isPlaceholder, isSaidToBeGone, mayBeHypothetical } from "../wording.js";

const RUNNERS = [npm, make, just];
const TASK_NAME = /^[a-z_](?:[\w:-]*\w)?$/i;
const PLACEHOLDER_TASK = /^(?:[A-Z_]+|v\d+|script|target|recipe|task|command|cmd)$/;
const MAX_MANIFESTS_TRACED = 12;

interface Use extends Call {
  file: RuleFile;
  line: number;
  /** From the program's name to the task's, as written. */
  command: string;
}

type Manifests = (Manifest & { path: string })[];

export const checkScripts: Check = async (files, project) =>
  (await Promise.all(RUNNERS.map((runner) => checkRunner(runner, files, project)))).flat();

async function checkRunner(runner: Runner, files: RuleFile[], project: Project): Promise<Finding[]> {
  const { tree } = project;
  const uses = files.flatMap((file) => usesIn(file, runner));
  const manifests: Manifests = [...(uses.length > 0 ? tree.files : [])]
    .filter((path) => runner.isManifest(nameOf(path)))
    .sort((a, b) => a.split("/").length - b.split("/").length)
    .map((path) => ({ path, ...runner.read(tree.text(path) ?? "") }));
  if (manifests.length === 0) return [];

  const findings: Finding[] = [];
  for (const use of uses) {
    const { file, line, task, command } = use;
    const named = manifests.filter(({ packageName }) => packageName !== undefined && packageName === use.packageName);
    const asked = named.length > 0 ? named : manifests;
    if (asked.some(({ tasks }) => tasks.has(task)) || manifests.some((manifest) => manifest.mayServe(use))) continue;
    if (use.mayBeProgram && (tree.exists(`node_modules/.bin/${task}`) || tree.files.has(`${task}.ts`))) continue;
    if ((task === "start" && tree.files.has("server.js")) || isSaidToBeGone(file, line, command)) continue;
    const removal = await removalOf(task, runner, asked, project);
    if (!removal && (file.kind !== "rules" || isPlaceholder(task) || isExample(use))) continue;
    const rename = removal?.rename ?? similarTask(task, asked);
    const where = named[0] ? `${named[0].path} has no` : `No ${runner.manifestName} has a`;
    const fate = removal ? `; it was ${removal.rename ? "renamed" : "removed"} ${whenOf(removal.change)}` : "";
    findings.push({
      type: "missing_script",
      severity: "warning",
      ruleFile: file.path,
      line,
      reference: command,
      message: `${where} ${runner.noun} "${task}"${fate}.`,
      ...suggesting(rename && { ...rename, to: command.slice(0, -task.length) + rename.to }),
    });
  }
  return findings;
}

/** A command in a code block is there to be run, whatever its comment says. */
function isExample({ file, line, command }: Use): boolean {
  return file.spans.some((span) => span.line === line) && mayBeHypothetical(file, line, command);
}

function usesIn(file: RuleFile, runner: Runner): Use[] {
  // In a sentence, only `npm run` and its like are surely commands.
  const inProse = file.prose.flatMap(({ text, line }) =>
    (text.match(/\b(?:npm|pnpm|yarn|bun) run [\w:-]*\w/g) ?? []).map((command) => ({ text: command, line })),
  );
  return [...file.spans, ...file.code.filter(({ isShell }) => isShell), ...inProse].flatMap(({ text, line }) =>
    commandsIn(text).flatMap(([program = "", ...words]) =>
      (runner.programs.includes(program) ? runner.callsOf(program, words) : [])
        .filter(({ task }) => TASK_NAME.test(task) && !PLACEHOLDER_TASK.test(task))
        .map((call) => {
          const command = [program, ...words.slice(0, words.indexOf(call.task)), call.task].join(" ");
          return { ...call, file, line, command: text.includes(command) ? command : call.task };
        }),
    ),
  );
}

/** The change that took a task away. It was a rename if the same change brought one task with the same body. */
async function removalOf(
  task: string,
  runner: Runner,
  manifests: Manifests,
  project: Project,
): Promise<{ change: Change; rename: Rename | undefined } | undefined> {
  const history = await project.history();
  for (const current of manifests.slice(0, MAX_MANIFESTS_TRACED)) {
    const versions = await history.versionsOf(current.path);
    const at = versions.findIndex(({ text }) => text.includes(task) && runner.read(text).tasks.has(task));
    const [last, next] = [versions[at], versions[at - 1]];
    if (!last) continue;
    const before = runner.read(last.text).tasks;
    const heirs = [...(next ? runner.read(next.text) : current).tasks].filter(
      ([name, body]) => !before.has(name) && body !== "" && body === before.get(task) && current.tasks.has(name),
    );
    return { change: last.change, rename: heirs[0] && { to: heirs[0][0], isCertain: heirs.length === 1 } };
  }
  return undefined;
}

function similarTask(task: string, manifests: Manifests): Rename | undefined {
  const shape = (name: string): string => looseSpelling(name.split(/[:_-]/).sort().join(""));
  const names = distinct(manifests.flatMap(({ tasks }) => [...tasks.keys()]));
  const to = names.find((name) => looseSpelling(name) === looseSpelling(task) || shape(name) === shape(task));
  return to === undefined ? undefined : { to, isCertain: false };
}
