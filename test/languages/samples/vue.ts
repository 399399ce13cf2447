export default {
  language: "vue",
  files: {
    "src/Lib.vue": `<template><p>Hello</p></template>
<script lang="ts">
/** Greets a person. */
export function greet(name: string): string {
  return name;
}
export class Base {
  run() {}
}
</script>
`,
    "src/Page.vue": `<script setup>
import { Base, greet } from "./Lib.vue";
class App extends Base {
  run() { greet("you"); }
}
function other(greet) { greet(); }
</script>
<template><button @click="other">Go</button></template>
`,
  },
  callee: {
    node: "src/Lib.vue#greet",
    kind: "function",
    signature: "export function greet(name: string): string",
    doc: "Greets a person.",
    startLine: 4,
    endLine: 6,
  },
  caller: "src/Page.vue#App.run",
  shadowing: { node: "src/Page.vue#other" },
  inheritance: {
    child: "src/Page.vue#App",
    rel: "extends",
    parent: "src/Lib.vue#Base",
    override: "src/Page.vue#App.run",
    overridden: "src/Lib.vue#Base.run",
  },
  testPath: "src/__tests__/Lib.vue",
  nested: (text, expression) => text.replace("</script>", `const x = ${expression};\n</script>`),
};
