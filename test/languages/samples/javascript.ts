export default {
  language: "javascript",
  files: {
    "src/lib.js": `/** Greets a person. */
export function greet(name) {
  return name;
}
export class Base {
  run() {}
}
`,
    "src/app.js": `import { Base, greet } from "./lib.js";
export class App extends Base {
  run() { greet("you"); }
}
function other(greet) { greet(); }
`,
  },
  callee: {
    node: "src/lib.js#greet",
    kind: "function",
    signature: "export function greet(name)",
    doc: "Greets a person.",
    startLine: 2,
    endLine: 4,
  },
  caller: "src/app.js#App.run",
  shadowing: { node: "src/app.js#other" },
  inheritance: {
    child: "src/app.js#App",
    rel: "extends",
    parent: "src/lib.js#Base",
    override: "src/app.js#App.run",
    overridden: "src/lib.js#Base.run",
  },
  testPath: "src/lib.test.js",
  nested: (text, expression) => `${text}const x = ${expression};\n`,
};
