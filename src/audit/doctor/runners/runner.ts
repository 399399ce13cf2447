/** Enough to recognise a task by. */
const MAX_BODY_LINES = 50;

/** A task that a command line asks for. */
export interface Call {
  task: string;
  /** The runner also takes an installed program's name in this place. */
  mayBeProgram?: boolean;
  /** The package that the command is limited to. */
  packageName?: string;
}

export interface Manifest {
  /** Each task's body, by which a renamed one is recognised. */
  tasks: Map<string, string>;
  /** Whether it may serve a call that names none of its tasks. */
  mayServe(call: Call): boolean;
  packageName?: string;
}

/** A program that runs a project's named tasks. */
export interface Runner {
  programs: string[];
  /** What it calls a task, and the file that defines them. */
  noun: string;
  manifestName: string;
  isManifest(fileName: string): boolean;
  read(text: string): Manifest;
  callsOf(program: string, words: string[]): Call[];
}

/** The words that are neither flags, nor flags' values, nor assignments. */
export function operandsOf(words: string[], flagsWithValue: ReadonlySet<string>): string[] {
  return words.filter((word, at) => !/^-|=/.test(word) && !flagsWithValue.has(words[at - 1] ?? ""));
}

/** The indented lines that follow a rule's head. */
export function bodyAfter(lines: string[], index: number): string {
  let end = index + 1;
  while (end <= index + MAX_BODY_LINES && /^[ \t]+\S/.test(lines[end] ?? "")) end++;
  return lines.slice(index + 1, end).join("\n");
}
