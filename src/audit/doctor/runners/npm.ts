import { wordSet } from "../../../model/collections.js";
import { isRecord, parseJsonc } from "../../../text/json.js";
import { recordOf } from "../../../text/loose.js";
import { type Call, type Manifest, operandsOf, type Runner } from "./runner.js";

const FLAGS_WITH_VALUE = wordSet(`--filter -F --workspace --prefix --cwd --dir -C --loglevel --reporter --config
  --workspace-concurrency --env-file --preload --registry`);
const BUILT_IN =
  wordSet(`access add approve-builds audit autoclean bin bugs c cache cat-file cat-index catalog check ci config
  constraints create dedupe deploy deprecate dist-tag dlx docs doctor env exec explain fetch find-hash generate-lock-entry get global help i
  ignored-builds import info init install install-test it la licenses link list ll ln login logout ls node npm outdated owner
  pack patch patch-commit patch-remove peers pkg plugin pm policies prune publish rb rebuild recursive remove repl rm root
  run search self-update server set setup stage store tag team un uninstall unlink unplug unpublish up update upgrade
  upgrade-interactive version versions view whoami why workspace workspaces x`);
const BUN_BUILT_IN = wordSet("test build");
const USUAL_SCRIPTS = wordSet("build test lint dev start format typecheck clean watch release preview coverage e2e");
/** Programs whose packages have other names. */
const PROGRAMS = wordSet("tsc tsgo tsserver changeset ng attw svelte-kit sv run-s run-p ncu wrangler");
const DEPENDENCY_KEYS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies", "bin"];

export const npm: Runner = {
  programs: ["npm", "pnpm", "yarn", "bun"],
  noun: "script",
  manifestName: "package.json",
  isManifest: (name) => name === "package.json",
  read,
  callsOf,
};

function callsOf(program: string, words: string[]): Call[] {
  if (words.includes("--if-present")) return [];
  const operands = operandsOf(
    program === "npm" ? words.map((word) => (word === "-w" ? "--workspace" : word)) : words,
    FLAGS_WITH_VALUE,
  );
  const packageName =
    program === "yarn" && operands[0] === "workspace"
      ? operands.splice(0, 2)[1]
      : /(?:^| )(?:--filter|-F|--workspace)[ =](\S+)/.exec(words.join(" "))?.[1];
  const [first, second] = operands;
  if (first === "run" || first === "run-script")
    return second ? [{ task: second, packageName, mayBeProgram: program === "yarn" || program === "bun" }] : [];
  if (first === undefined || (program === "bun" && BUN_BUILT_IN.has(first))) return [];
  if (first === "test" || first === "t") return [{ task: "test", packageName }];
  if (first === "start") return [{ task: first, packageName }];
  return program === "npm" || BUILT_IN.has(first) ? [] : [{ task: first, packageName, mayBeProgram: true }];
}

function read(text: string): Manifest {
  let json: unknown;
  try {
    json = parseJsonc(text);
  } catch {
    return { tasks: new Map(), mayServe: () => true };
  }
  const manifest = recordOf(json);
  const entries = (key: string): [string, unknown][] => (isRecord(manifest[key]) ? Object.entries(manifest[key]) : []);
  const tasks = new Map(entries("scripts").map(([name, body]) => [name, String(body)]));
  const packages = DEPENDENCY_KEYS.flatMap(entries).map(([name]) => name);
  const programs = new Set([
    ...packages.flatMap((name) => [...name.split(/[@/]/), ...name.split(/[@/-]/), name.replace(/-cli$/, "")]),
    ...[...tasks.values()].flatMap((body) => body.split(/[&|;]/).map((command) => command.trim().split(" ")[0])),
  ]);
  return {
    tasks,
    packageName: typeof manifest.name === "string" ? manifest.name : undefined,
    mayServe: ({ task, mayBeProgram = false }) =>
      mayBeProgram && !USUAL_SCRIPTS.has(task) && (programs.has(task) || PROGRAMS.has(task)),
  };
}
