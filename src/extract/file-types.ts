// Tells a file's category and language from its name, or from its `#!` line.
import type { Category } from "../model/pages.js";
import { nameOf, suffixOf } from "../model/paths.js";

export interface FileType {
  category: Category;
  language: string | undefined;
}

const TYPES: Record<"module" | "document" | "config", Record<string, string>> = {
  module: {
    typescript: ".ts .tsx .mts .cts",
    javascript: ".js .jsx .mjs .cjs",
    python: ".py .pyi .pyw",
    go: ".go",
    rust: ".rs",
    java: ".java",
    kotlin: ".kt .kts",
    csharp: ".cs",
    c: ".c .h",
    cpp: ".cpp .cc .cxx .hpp .hh .hxx .ipp .inl",
    php: ".php",
    ruby: ".rb .rake .gemspec .ru rakefile gemfile",
    swift: ".swift",
    perl: ".pl .pm .t",
    bash: ".sh .bash .bats",
    vue: ".vue",
    svelte: ".svelte",
    astro: ".astro",
    cython: ".pyx .pxd .pxi",
    scala: ".scala .sbt",
    groovy: ".groovy .gradle",
    objc: ".m .mm",
    dart: ".dart",
    lua: ".lua",
    zig: ".zig",
    elixir: ".ex .exs",
    erlang: ".erl .hrl",
    haskell: ".hs",
    ocaml: ".ml .mli",
    fsharp: ".fs .fsx",
    r: ".r",
    clojure: ".clj .cljs .cljc",
    lisp: ".el .lisp .scm",
    julia: ".jl",
    nim: ".nim",
    solidity: ".sol",
    cuda: ".cu",
    fortran: ".f .f90",
    assembly: ".s .asm",
    shell: ".zsh .fish .ps1 .bat .cmd",
    sql: ".sql",
    protobuf: ".proto",
    graphql: ".graphql .gql",
    css: ".css .scss .sass .less",
    terraform: ".tf",
    nix: ".nix",
    vb: ".vb",
  },
  document: {
    markdown: ".md .mdx .markdown .mdc",
    rst: ".rst",
    asciidoc: ".adoc",
    html: ".html .htm",
    tex: ".tex",
    text: ".txt .org .pod",
    gettext: ".po .pot",
  },
  config: {
    json: ".json .jsonc .json5",
    yaml: ".yaml .yml",
    toml: ".toml",
    xml: ".xml .csproj .plist .xsd",
    ini: ".ini .cfg .conf .properties",
    make: "makefile gnumakefile .mk justfile",
    cmake: "cmakelists.txt .cmake",
    docker: "dockerfile .dockerfile",
    requirements: "requirements.txt go.mod",
  },
};

const INTERPRETERS: Record<string, string> = {
  sh: "bash",
  bash: "bash",
  node: "javascript",
  python: "python",
  perl: "perl",
  ruby: "ruby",
  php: "php",
};

const BY_NAME = new Map<string, FileType>(
  Object.entries(TYPES).flatMap(([category, languages]) =>
    Object.entries(languages).flatMap(([language, names]) =>
      names.split(" ").map((name): [string, FileType] => [name, { category: category as Category, language }]),
    ),
  ),
);

export function fileTypeOf(path: string, text = ""): FileType {
  const name = nameOf(path).toLowerCase();
  const known = BY_NAME.get(name) ?? BY_NAME.get(suffixOf(name));
  if (known) return known;
  const interpreter = /^#!(?:.*[/ ])?([a-z]+)[\d.]*(?: +-.*)?$/m.exec(
    text.startsWith("#!") ? text.slice(0, 200) : "",
  )?.[1];
  if (interpreter)
    return {
      category: "module",
      language: Object.hasOwn(INTERPRETERS, interpreter) ? INTERPRETERS[interpreter] : "shell",
    };
  return { category: name.startsWith(".") || suffixOf(name) !== "" ? "config" : "document", language: undefined };
}

/** Whether a file is read as a document with sections and links. Sphinx projects often keep theirs in .txt files. */
export function hasLinks(path: string, language: string | undefined): boolean {
  return language === "markdown" || language === "rst" || path.endsWith(".txt");
}

export function knownLanguages(): string[] {
  return Object.values(TYPES).flatMap(Object.keys);
}
