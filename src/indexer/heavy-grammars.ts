const HEAVY = new Set(["swift", "kotlin", "bash", "csharp"]);

/**
 * V8's optimiser takes seconds and up to gigabytes on these grammars, and a process cannot exit while it runs.
 * Switching it off holds for the whole process and slows grammars loaded later, so these files are parsed last.
 */
export function isHeavyGrammar(name: string | undefined): boolean {
  return HEAVY.has(name ?? "");
}
