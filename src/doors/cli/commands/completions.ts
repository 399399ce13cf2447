// Each script hands the line to `wikiplane __complete`, and shows its answer.
import { oneOf } from "../../../operations/input.js";
import type { Command } from "../command.js";

const SCRIPTS = {
  // It keeps to what macOS's bash 3.2 has.
  bash: `_wikiplane() {
  local word=\${COMP_WORDS[COMP_CWORD]} disk line
  [[ $word == = ]] && word=
  COMPREPLY=()
  {
    read -r disk
    while IFS=$'\\t' read -r line _; do COMPREPLY+=("$line"); done
  } < <(wikiplane __complete ":$word" "\${COMP_WORDS[@]:1:COMP_CWORD-1}" 2>/dev/null)
  case $disk in
    files) compopt -o default 2>/dev/null ;;
    dirs) compopt -o dirnames 2>/dev/null ;;
  esac
  return 0
}
if type compopt >/dev/null 2>&1; then complete -F _wikiplane wikiplane; else complete -o default -F _wikiplane wikiplane; fi`,

  zsh: `#compdef wikiplane
_wikiplane() {
  local -a lines offers
  local line
  lines=("\${(@f)$(wikiplane __complete ":$PREFIX" "\${(@Q)words[2,CURRENT-1]}" 2>/dev/null)}")
  for line in "\${(@)lines[2,-1]}"; do offers+=("\${\${line/$'\\t'/:}%:}"); done
  case $lines[1] in
    files) compset -P '--*='; _files ;;
    dirs) compset -P '--*='; _files -/ ;;
    *) _describe wikiplane offers ;;
  esac
}
if [[ $funcstack[1] == _wikiplane ]]; then _wikiplane "$@"; else compdef _wikiplane wikiplane; fi`,

  fish: `function __wikiplane_complete
    set -l word (commandline -ct)
    set -l before (commandline -opc)
    set -l lines (wikiplane __complete ":$word" $before[2..] 2>/dev/null)
    switch "$lines[1]"
        case files
            __fish_complete_path "$word"
        case dirs
            __fish_complete_directories "$word"
        case '*'
            string join \\n -- $lines[2..]
    end
end
complete -c wikiplane -f -a '(__wikiplane_complete)'`,

  // With no results, PowerShell offers files by itself.
  powershell: `Register-ArgumentCompleter -Native -CommandName wikiplane -ScriptBlock {
  param($word, $command, $cursor)
  $before = @($command.CommandElements | Select-Object -Skip 1 |
    Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
  wikiplane __complete ":$word" @before 2>$null | Select-Object -Skip 1 | ForEach-Object {
    $text, $description = $_ -split "\`t"
    if (-not $description) { $description = $text }
    [System.Management.Automation.CompletionResult]::new($text, $text, 'ParameterValue', $description)
  }
}`,
};
const SHELLS = Object.keys(SCRIPTS) as (keyof typeof SCRIPTS)[];

export const completionsCommand: Command = {
  arguments: "<shell>",
  choices: SHELLS,
  about: `Print a script that completes commands, flags and their values in a shell: ${SHELLS.join(", ")}.\nIt asks this program at each Tab, so it stays right after an upgrade.`,
  flags: {},
  examples: [
    "completions bash >> ~/.bashrc",
    "completions zsh >> ~/.zshrc",
    "completions fish > ~/.config/fish/completions/wikiplane.fish",
    "completions powershell >> $PROFILE",
  ],
  run: async (args) => SCRIPTS[oneOf("shell", args.subject, SHELLS) ?? "bash"],
};
