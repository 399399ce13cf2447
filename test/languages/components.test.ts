import { expect, test } from "vitest";
import { graphOf } from "../support/graph.js";

const callsIn = (graph, path) =>
  graph.edges
    .filter((edge) => edge.rel === "calls" && edge.from.path === path)
    .map((edge) => `${edge.from.key} > ${edge.to.key} ${edge.lines}`)
    .sort();

test("a Vue template calls components, handlers and functions, on its own lines", async () => {
  const graph = await graphOf({
    "user-card.vue": "<template><p>😀</p></template>",
    "Page.vue": `<script setup lang="ts" generic="T extends Array<string>">
import UserCard from "./user-card.vue"
const save = (): void => {}
function label(item: T) {}
function unused() {}
</script>
<template>
  <UserCard @close="save" :title="label('unused()')" />
  <!-- <UserCard @close="unused" /> -->
  <user-card
    v-if="ready">unused() {{ label(item) }}</user-card>
</template>
<style>p { color: unused() }</style>`,
  });
  expect(callsIn(graph, "Page.vue")).toEqual(["Page > UserCard 8,10", "Page > label 8,11", "Page > save 8"]);
  expect(graph.analyses.get("Page.vue").problem).toBeUndefined();
});

test("a Vue options object is the component, and its template does not see the script's functions", async () => {
  const graph = await graphOf({
    "api.js": "export function save() {}",
    "form/index.vue": `<template><a @click="save()" /></template>
<script>
import { save } from "../api.js";
export default { methods: { save() { save(); } } };
</script>`,
    "main.js": `import Form from "./form"; export function start() { mount(Form); }`,
  });
  expect(graph.sourcesOf("api.js#save")).toEqual(["form/index.vue#Form.methods.save"]);
  expect(graph.targetsOf("main.js#start", "uses")).toEqual(["form/index.vue#Form"]);
});

test("Svelte markup calls components and functions, and both script blocks share a scope", async () => {
  const graph = await graphOf({
    "src/lib/Row.svelte": "<tr></tr>",
    "src/Table.svelte": `<script module>export function rows() {}</script>
<script>
  import Row from "$lib/Row.svelte";
  function pick() { rows(); }
</script>
<svelte:head><script type="application/ld+json">{"a": 1, "b": 2}</script></svelte:head>
{#each rows() as row}
  <Row on:click={pick} onkeyup={() => { if(row) pick(row) }} />
{/each}`,
  });
  expect(callsIn(graph, "src/Table.svelte")).toEqual([
    "Table > Row 8",
    "Table > pick 8",
    "Table > rows 7",
    "pick > rows 4",
  ]);
  expect(graph.analyses.get("src/Table.svelte").problem).toBeUndefined();
});
