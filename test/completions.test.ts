import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { loadBundle } from "../dist/loader.cjs";
import { findProgram } from "./support/on-path.mjs";
import { BINARY, project } from "./support/project.js";

const { complete } = loadBundle("doors-cli-complete");

/** The line ends at the cursor. */
async function offered(line) {
  const words = line.split(" ");
  const rows = (await complete([`:${words.pop()}`, ...words])).split("\n");
  return rows.map((row) => row.split("\t")[0]).join(" ");
}

test.each([
  ["sym", "none symbols"],
  ["help q", "none query"],
  ["--root query st", "none status"],
  ["symbols ", "none lookup outline blast refs"],
  ["symbols blast f --no", "none --no-inferred --no-tests"],
  ["mcp --tools c", "none code compiler"],
  ["workflow action ", "none list show run"],
  ["workflow fail run-1 --d", "none --detail"],
  ["review --status all l", "none list"],
  ["doctor --format=s", "none --format=sarif"],
  ["doctor --format = s", "none sarif"],
  ["install cursor co", "none codex"],
  ["completions bash ", "none"],
  ["query how ", "none"],
  ["query -- --j", "none"],
  ["page ", "files"],
  ["query --path ", "dirs"],
  ["nonsense ", "none"],
])("Tab after `%s` offers: %s", async (line, expected) => {
  expect(await offered(line)).toBe(expected);
});

/** Each shell's own way to complete `$LINE`, once it has read the script. */
const SHELLS = {
  bash: [
    ["bash", "--norc", "-c"],
    `eval "$(wikiplane completions bash)"; COMP_WORDS=($LINE); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
    $(complete -p wikiplane | grep -o '_wikiplane'); echo "\${COMPREPLY[@]}"`,
  ],
  // It completes only in a terminal, so a second one is typed into.
  zsh: [
    ["zsh", "-f", "-c"],
    `zmodload zsh/zpty; zpty shell zsh -f -i
    zpty -w shell 'autoload compinit; compinit -u -D; eval "$(wikiplane completions zsh)"'
    zpty -w shell "$LINE"$'\\t\\C-a'"echo GOT''IT "
    zpty -r shell seen $'*GOTIT*\\n'; zpty -d shell; print -r -- \${seen##*GOTIT}`,
  ],
  fish: [["fish", "--no-config", "-c"], 'wikiplane completions fish | source; complete -C "$LINE"'],
  powershell: [
    ["pwsh", "-NoProfile", "-Command"],
    "wikiplane completions powershell | Out-String | Invoke-Expression; (TabExpansion2 $env:LINE).CompletionMatches.CompletionText",
  ],
};

for (const [shell, [[program, ...flags], script]] of Object.entries(SHELLS)) {
  const isMissing = process.platform === "win32" || !findProgram([program]);
  test.skipIf(isMissing)(`${shell} completes a command, a flag and a value`, () => {
    const { root, env } = project({ "bin/wikiplane": `#!/bin/sh\nexec "${process.execPath}" "${BINARY}" "$@"\n` });
    chmodSync(join(root, "bin/wikiplane"), 0o755);
    const PATH = [join(root, "bin"), env.PATH].join(delimiter);
    for (const [line, word] of [
      ["symbols bl", "blast"],
      ["query 'two words' --lit", "--literal"],
      ["doctor --format sa", "sarif"],
    ]) {
      const variables = { ...env, PATH, TERM: "xterm", LINE: `wikiplane ${line}`, POWERSHELL_TELEMETRY_OPTOUT: "1" };
      const options = { cwd: root, env: variables, encoding: "utf8", timeout: 60_000 };
      expect(execFileSync(program, [...flags, script], options)).toContain(word);
    }
  });
}
