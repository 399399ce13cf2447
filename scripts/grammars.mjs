// The WebAssembly files that ship in the package: where the build copies each from, and whose work it is.
// Grammar packages themselves are no dependencies: together they unpack to 500 MB and run node-gyp on install.

const vscode = (name) => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`;
const cursorless = (name) => `@cursorless/tree-sitter-wasms/out/tree-sitter-${name}.wasm`;

export const grammars = {
  runtime: {
    file: "web-tree-sitter/web-tree-sitter.wasm",
    project: "tree-sitter/tree-sitter",
    copyright: "2018 Max Brunsfeld",
  },
  javascript: {
    file: vscode("javascript"),
    project: "tree-sitter/tree-sitter-javascript",
    copyright: "2014 Max Brunsfeld",
  },
  typescript: {
    file: vscode("typescript"),
    project: "tree-sitter/tree-sitter-typescript",
    copyright: "2017 Max Brunsfeld",
  },
  tsx: { file: vscode("tsx"), project: "tree-sitter/tree-sitter-typescript", copyright: "2017 Max Brunsfeld" },
  python: { file: vscode("python"), project: "tree-sitter/tree-sitter-python", copyright: "2016 Max Brunsfeld" },
  go: { file: vscode("go"), project: "tree-sitter/tree-sitter-go", copyright: "2014 Max Brunsfeld" },
  rust: { file: vscode("rust"), project: "tree-sitter/tree-sitter-rust", copyright: "2017 Maxim Sokolov" },
  java: { file: vscode("java"), project: "tree-sitter/tree-sitter-java", copyright: "2017 Ayman Nadeem" },
  csharp: {
    file: vscode("c-sharp"),
    project: "tree-sitter/tree-sitter-c-sharp",
    copyright: "2014-2023 Max Brunsfeld, Damien Guard, Amaan Qureshi, and contributors",
  },
  c: { file: cursorless("c"), project: "tree-sitter/tree-sitter-c", copyright: "2014 Max Brunsfeld" },
  cpp: { file: vscode("cpp"), project: "tree-sitter/tree-sitter-cpp", copyright: "2014 Max Brunsfeld" },
  php: {
    file: vscode("php"),
    project: "tree-sitter/tree-sitter-php",
    copyright: "2017 Josh Vera, GitHub; 2019 Max Brunsfeld, Amaan Qureshi, Christian Frøystad, Caleb White",
  },
  ruby: { file: vscode("ruby"), project: "tree-sitter/tree-sitter-ruby", copyright: "2016 Rob Rix" },
  bash: { file: vscode("bash"), project: "tree-sitter/tree-sitter-bash", copyright: "2017 Max Brunsfeld" },
  kotlin: { file: cursorless("kotlin"), project: "fwcd/tree-sitter-kotlin", copyright: "2019-2021 fwcd" },
  swift: { file: cursorless("swift"), project: "alex-pinkus/tree-sitter-swift", copyright: "2021 alex-pinkus" },
};
