export default {
  language: "bash",
  files: {
    "bin/lib.sh": `# Greets a person.
greet() {
  echo "$1"
}
`,
    "bin/app.sh": `source "$(dirname "$0")/lib.sh"

main() { greet you; }
`,
  },
  callee: {
    node: "bin/lib.sh#greet",
    kind: "function",
    signature: "greet()",
    doc: "Greets a person.",
    startLine: 2,
    endLine: 4,
  },
  caller: "bin/app.sh#main",
  shadowing: "Functions are global, and variables have names of their own.",
  inheritance: "The shell has no types.",
  testPath: "bin/lib.bats",
  nested: (text, expression) => `${text}x=$((${expression}))\n`,
};
