export default {
  language: "svelte",
  files: {
    "src/Lib.svelte": `<p>Hello</p>
<script module lang="ts">
/** Greets a person. */
export function greet(name: string): string {
  return name;
}
export class Base {
  run() {}
}
</script>
`,
    "src/Page.svelte": `<script>
import { Base, greet } from "./Lib.svelte";
class App extends Base {
  run() { greet("you"); }
}
function other(greet) { greet(); }
</script>
<button onclick={other}>Go</button>
`,
  },
  callee: {
    node: "src/Lib.svelte#greet",
    kind: "function",
    signature: "export function greet(name: string): string",
    doc: "Greets a person.",
    startLine: 4,
    endLine: 6,
  },
  caller: "src/Page.svelte#App.run",
  shadowing: { node: "src/Page.svelte#other" },
  inheritance: {
    child: "src/Page.svelte#App",
    rel: "extends",
    parent: "src/Lib.svelte#Base",
    override: "src/Page.svelte#App.run",
    overridden: "src/Lib.svelte#Base.run",
  },
  testPath: "src/__tests__/Lib.svelte",
  nested: (text, expression) => text.replace("</script>", `const x = ${expression};\n</script>`),
};
