// The variables that choose a model. Each remembers where it was set, since a project's file is not trusted.

import { join } from "node:path";
import { parseEnv } from "node:util";
import { WikiplaneError } from "../model/errors.js";
import { attempt } from "../project/attempt.js";
import { readSmallText } from "../project/small-text.js";

const USUAL_CALLS_AT_ONCE = 5;
export const MOST_CALLS_AT_ONCE = 50;

export interface Variable {
  name: string;
  value: string;
  isFromProject: boolean;
}

type Values = Record<string, unknown>;

export class Variables {
  private readonly environment: Values;
  private readonly project: Values;

  constructor(environment: Values, project: Values = {}) {
    this.environment = environment;
    this.project = project;
  }

  /** The first of the names that is set. The environment wins over the project's `.env`. */
  find(...names: string[]): Variable | undefined {
    return firstOf(this.environment, names, false) ?? this.findInProject(...names);
  }

  findInProject(...names: string[]): Variable | undefined {
    return firstOf(this.project, names, true);
  }

  /** A variable of ours, or of the compiler that we replace. */
  own(name: string): Variable | undefined {
    return this.find(`WIKIPLANE_${name}`, `LLMWIKI_${name}`);
  }

  text(name: string): string | undefined {
    return this.own(name)?.value;
  }

  number(name: string): number | undefined {
    return wholeNumberIn(this.own(name));
  }
}

/** As they are now: nothing is remembered, and `process.env` is never changed. */
export function readVariables(root: string): Variables {
  return new Variables(process.env, parseEnv(smallFileText(join(root, ".env"))) as Values);
}

/** How many calls a compile or a judge makes at a time. */
export function callsAtOnce(variables: Variables): number {
  return Math.min(MOST_CALLS_AT_ONCE, variables.number("COMPILE_CONCURRENCY") ?? USUAL_CALLS_AT_ONCE);
}

export function wholeNumberIn(variable: Variable | undefined): number | undefined {
  if (!variable) return undefined;
  if (/^[1-9]\d{0,8}$/.test(variable.value)) return Number(variable.value);
  throw new WikiplaneError("bad-config", `${variable.name} must be a whole number of at least 1.`, "Mend or unset it.");
}

/** Empty unless it is a readable file: `.env` is often a Python environment's folder. */
export function smallFileText(path: string): string {
  return attempt(() => readSmallText(path)) ?? "";
}

function firstOf(values: Values, names: string[], isFromProject: boolean): Variable | undefined {
  for (const name of names) {
    const value = values[name];
    if (typeof value === "string" && value.trim()) return { name, value: value.trim(), isFromProject };
  }
  return undefined;
}
