import { Language as Grammar, Parser, type Tree } from "web-tree-sitter";
import { cached } from "../../model/collections.js";
import type { SyntaxTree } from "./syntax.js";
import { readTree } from "./tree-reader.js";

/** Gives the bytes of a bundled `.wasm` file by name. */
type WasmSource = (name: string) => Uint8Array;

const MEMORY_PAGES = { initial: 512, maximum: 32768 };

/** The thread's tree-sitter runtime. Make only one: the library keeps its state in the module. */
export class SyntaxParser {
  private readonly grammars = new Map<string, Promise<Grammar>>();
  private readonly parser = new Parser();
  private readonly memory: { buffer: ArrayBuffer };
  private readonly wasm: WasmSource;

  private constructor(memory: { buffer: ArrayBuffer }, wasm: WasmSource) {
    this.memory = memory;
    this.wasm = wasm;
  }

  static async create(wasm: WasmSource): Promise<SyntaxParser> {
    const memory = new WebAssembly.Memory(MEMORY_PAGES);
    const silent = (): void => {};
    await Parser.init({
      wasmBinary: wasm("runtime"),
      wasmMemory: memory,
      locateFile: (name: string) => name,
      print: silent,
      printErr: silent,
    });
    return new SyntaxParser(memory, wasm);
  }

  async parse(grammarName: string, text: string): Promise<SyntaxTree> {
    return this.withTree(grammarName, text, (tree) => readTree(tree, tree.language, this.memory.buffer, text));
  }

  /** Lends the parser's own tree, which is freed when `read` returns. */
  async withTree<Result>(grammarName: string, text: string, read: (tree: Tree) => Result): Promise<Result> {
    const grammar = await cached(this.grammars, grammarName, () => Grammar.load(this.wasm(grammarName)));
    if (this.parser.language !== grammar) this.parser.setLanguage(grammar);
    const tree = this.parser.parse(text);
    if (!tree) throw new Error(`the ${grammarName} grammar gave no tree`);
    try {
      return read(tree);
    } finally {
      tree.delete();
    }
  }
}
