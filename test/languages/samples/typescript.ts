export default {
  language: "typescript",
  files: {
    "src/lib.ts": `/** Greets a person. */
export function greet(name: string): string {
  return name;
}
export class Base {
  run() {}
}
`,
    "src/app.ts": `import { Base, greet } from "./lib.js";
export class App extends Base {
  run() { greet("you"); }
}
function other(greet) { greet(); }
`,
  },
  callee: {
    node: "src/lib.ts#greet",
    kind: "function",
    signature: "export function greet(name: string): string",
    doc: "Greets a person.",
    startLine: 2,
    endLine: 4,
  },
  caller: "src/app.ts#App.run",
  shadowing: { node: "src/app.ts#other" },
  inheritance: {
    child: "src/app.ts#App",
    rel: "extends",
    parent: "src/lib.ts#Base",
    override: "src/app.ts#App.run",
    overridden: "src/lib.ts#Base.run",
  },
  testPath: "src/lib.test.ts",
  nested: (text, expression) => `${text}const x = ${expression};\n`,
};
