#!/usr/bin/env node
// The binary. Its syntax stays plain enough for an old Node to get as far as the message.
const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major < 20 || major === 21 || (major === 20 && minor < 19) || (major === 22 && minor < 3)) {
  console.error(`wikiplane needs Node 20.19, 22.3 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

const argv = process.argv.slice(2);
const isHook = /^(?:claude-)?hook$/.test(argv[0] || "") && !argv.includes("--help") && !argv.includes("-h");
const finished = isHook
  ? import("./hook.js").then(({ runHook }) => runHook(argv))
  : import("./main.js").then(({ main }) => main(argv));
finished.then((code) => process.exit(code));
