// Compiles the sources, or the project's own files, into pages with a model.

import { Answers } from "../../author/compile/answers.js";
import { Asker } from "../../author/compile/asker.js";
import { compileCode } from "../../author/compile/code.js";
import { readCodeFiles } from "../../author/compile/code-topics.js";
import { type Compilation, commit, report } from "../../author/compile/commit.js";
import { passedOver } from "../../author/compile/passed-over.js";
import { type Remembered, rememberedStyle, rememberStyle } from "../../author/compile/remembered.js";
import type { Run } from "../../author/compile/run.js";
import { compileSources } from "../../author/compile/sources.js";
import { type Style, styleOf } from "../../author/compile/style.js";
import { checkIsOurs, checkSourcesAreOurs } from "../../author/own-files.js";
import { withWikiLock } from "../../author/wiki/lock.js";
import { recordBaselines } from "../../author/wiki/upkeep.js";
import { openWiki, readState } from "../../author/wiki/wiki.js";
import { Chat } from "../../llm/chat.js";
import { chatProvider } from "../../llm/chat-providers.js";
import { chatSettings, providerName } from "../../llm/chat-settings.js";
import { callsAtOnce, MOST_CALLS_AT_ONCE, readVariables, type Variables } from "../../llm/variables.js";
import type { CompileProgress, WikiCompileResult } from "../../model/compile.js";
import { WikiplaneError } from "../../model/errors.js";
import { toProjectPath } from "../../project/files.js";
import { projectOf } from "../authoring.js";
import { someText, wholeNumber } from "../input.js";
import type { Workspace } from "../workspace.js";

const MAX_LISTED = 100;
export const MAX_INSTRUCTIONS_KIB = 64;
const MAX_LANG_LENGTH = 80;
/** More lines than this would give a page that one reply cannot hold. */
const PART_TOKENS = 8000;
/** Ollama's window is 4,096 tokens unless its user has raised it, and it cuts a longer prompt without saying so. */
const OLLAMA_PART_TOKENS = 1800;
const LEAST_PART_TOKENS = 200;
const PROMPT_OVERHEAD_CHARS = 2000;
const CHARS_PER_TOKEN = 4.5;
const OUTPUT_SHARE = 0.35;

export interface CompileWikiInput {
  /** Files and folders of the project to write pages about, in place of the sources. */
  from?: string[];
  /** Sends every page to the review queue. */
  review?: boolean;
  lang?: string;
  /** The text of the wiki's own rules for the model. */
  instructions?: string;
  /** False for no list of sources at the end of each page. */
  sourcesSection?: boolean;
  /** Those three stay as the last run had them unless they are given. This drops them. */
  forgetStyle?: boolean;
  concurrency?: number;
  provider?: string;
  model?: string;
  /** Asks and writes nothing, and needs no key. */
  dryRun?: boolean;
  /** Once it is aborted, finished pages are kept and the call rejects with its reason. */
  signal?: AbortSignal;
  onProgress?(progress: CompileProgress): void;
}

/**
 * A source or page that fails is named in `errors`, and so is another writer that holds the lock for too long.
 * A fault that would fail every call is thrown, unless pages were made first.
 */
export async function compileWiki(workspace: Workspace, input: CompileWikiInput = {}): Promise<WikiCompileResult> {
  const project = projectOf(workspace);
  let phase: CompileProgress["phase"] = input.from ? "writing" : "extracting";
  const settings = runOf(workspace, input, (done, total) => input.onProgress?.({ phase, done, total }));
  const paths = input.from && pathsOf(workspace.root, input.from);
  checkIsOurs(project.root, `${project.config.wikiDir}/${directoryOf(input)}`, project.config);
  if (!paths && readState(openWiki(project)).status === "missing") checkSourcesAreOurs(project.root, project.config);
  const files = paths && (await workspace.read(({ plane }) => readCodeFiles(plane, openWiki(project), paths)));
  const prepare = (run: Run): Promise<Compilation> =>
    files
      ? compileCode(run, files, paths)
      : compileSources(run, () => {
          phase = "writing";
        });

  if (input.dryRun) {
    const run = { ...settings, wiki: openWiki(project) };
    const compilation = await prepare(run);
    return { ...withEstimate(run, compilation), ...leftUndone(run, compilation) };
  }
  input.signal?.throwIfAborted();
  try {
    return await withWikiLock(project, async (wiki) => {
      const run = { ...settings, wiki };
      if (!files) recordBaselines(wiki);
      const compilation = await prepare(run);
      const { stoppedBy } = run.asker;
      const hasPages = compilation.outcomes.some(({ kind }) => kind === "written" || kind === "held");
      if (stoppedBy !== undefined && !hasPages) throw stoppedBy;
      rememberStyle(wiki, directoryOf(input), run.style);
      const result = report(run, compilation, commit(wiki, run, compilation));
      if (stoppedBy !== undefined && (input.signal?.aborted || !(stoppedBy instanceof WikiplaneError))) throw stoppedBy;
      return { ...result, ...leftUndone(run, compilation) };
    });
  } catch (error) {
    if (!(error instanceof WikiplaneError) || error.code !== "busy") throw error;
    const counts = { compiled: 0, skipped: 0, deleted: 0 };
    const lists = { concepts: [], pages: [], errors: [error.message], refreshed: [], orphaned: [], pending: [] };
    return { ...counts, ...lists, model: settings.model, usage: { ...settings.asker.usage, reusedAnswers: 0 } };
  }
}

const directoryOf = ({ from }: CompileWikiInput): string => (from ? "code" : "concepts");

function runOf(
  workspace: Workspace,
  input: CompileWikiInput,
  onProgress: (done: number, total: number) => void,
): Omit<Run, "wiki"> {
  const { root } = workspace;
  const variables = readVariables(root);
  const provider = providerName(input, variables);
  const wiki = openWiki(projectOf(workspace));
  const style = checkedStyle(input, variables, input.forgetStyle ? {} : rememberedStyle(wiki, directoryOf(input)));
  const isDry = input.dryRun === true;
  const concurrency =
    input.concurrency === undefined
      ? callsAtOnce(variables)
      : wholeNumber("concurrency", input.concurrency, 1, MOST_CALLS_AT_ONCE);
  const model = modelName(root, input, variables, provider);
  const connect = (): Chat => new Chat(chatSettings(root, input), { onNotice: (message) => workspace.notify(message) });
  const asker = new Asker({
    answers: new Answers(wiki, model),
    connect: isDry ? undefined : connect,
    concurrency,
    signal: input.signal,
    onProgress,
  });
  return {
    asker,
    style,
    model,
    partTokens: partTokensOf(variables, provider, style),
    isForcedReview: input.review === true,
    isDry,
  };
}

/** Saved answers go by it, so it must be known even when there is no key. */
function modelName(root: string, input: CompileWikiInput, variables: Variables, provider: string): string {
  try {
    return chatSettings(root, input).model;
  } catch (error) {
    if (!(error instanceof WikiplaneError)) throw error;
    if (error.code === "unknown_provider" && input.provider === undefined) return variables.text("MODEL") ?? provider;
    return input.model?.trim() || variables.text("MODEL") || chatProvider(provider).model;
  }
}

function checkedStyle(
  { lang: givenLang, instructions: given, sourcesSection }: CompileWikiInput,
  variables: Variables,
  last: Remembered,
): Style {
  const lang = givenLang === undefined ? (variables.text("OUTPUT_LANG") ?? last.lang) : someText("language", givenLang);
  if (lang && (lang.length > MAX_LANG_LENGTH || /\p{Cc}/u.test(lang)))
    throw new WikiplaneError("usage", "The language must be a short name or code.", 'For example "de" or "Japanese".');
  if (given === undefined && last.lacksInstructions)
    throw new WikiplaneError(
      "bad-config",
      "The pages were written under instructions that are not on record, and without them all would be written again.",
      "Run `wikiplane compile --instructions <file>` once with the same file, or `wikiplane compile --forget-style`.",
    );
  const instructions = (given ?? last.instructions)?.trim() || undefined;
  if (instructions && Buffer.byteLength(instructions) > MAX_INSTRUCTIONS_KIB * 1024)
    throw new WikiplaneError("limit", `The instructions are longer than ${MAX_INSTRUCTIONS_KIB} KiB.`, "Shorten them.");
  const section = variables.text("SOURCES_SECTION");
  const isListed = section === undefined ? last.sourcesSection !== false : !/^(?:off|no|false|0)$/i.test(section);
  return styleOf({ lang, instructions }, sourcesSection ?? isListed);
}

function partTokensOf(variables: Variables, provider: string, { instructions = "" }: Style): number {
  const budget = variables.number("PROMPT_BUDGET_CHARS");
  if (budget === undefined) return provider === "ollama" ? OLLAMA_PART_TOKENS : PART_TOKENS;
  const room = Math.floor((budget - PROMPT_OVERHEAD_CHARS - instructions.length) / CHARS_PER_TOKEN);
  return Math.max(LEAST_PART_TOKENS, Math.min(PART_TOKENS, room));
}

function pathsOf(root: string, from: string[]): string[] {
  if (!Array.isArray(from) || from.length === 0)
    throw new WikiplaneError("usage", "There is no path to compile from.", "Give files or folders of the project.");
  return from.map((path) => toProjectPath(root, someText("path", path)));
}

function leftUndone(
  { wiki }: Run,
  { shelf, outcomes }: Compilation,
): Pick<WikiCompileResult, "waiting" | "passedOver"> {
  const waiting = outcomes.flatMap(({ kind, topic }) => (kind === "waiting" ? topic.slug : []));
  const others = shelf.directory === "code" ? [] : passedOver(wiki).slice(0, MAX_LISTED);
  return { ...(waiting.length > 0 && { waiting }), ...(others.length > 0 && { passedOver: others }) };
}

function withEstimate(run: Run, compilation: Compilation): WikiCompileResult {
  const { guess, sources, failures } = compilation;
  const { planned } = run.asker;
  const inputTokens = planned.inputTokens + (guess?.inputTokens ?? 0);
  const result = report(run, compilation, []);
  const due = sources.pending.filter((id) => !(failures.get(id) instanceof WikiplaneError));
  return {
    ...result,
    compiled: result.compiled + due.length,
    pending: sources.pending.filter((id) => !due.includes(id)),
    estimate: {
      calls: planned.calls + (guess?.calls ?? 0),
      inputTokens,
      outputTokens: Math.round(inputTokens * OUTPUT_SHARE),
      isExact: !guess,
    },
  };
}
