// Copies a tree out of tree-sitter's memory. Its JavaScript API crosses into WebAssembly several times for each
// node, which costs about as much as the parse. The offsets
// below belong to the exact version that we bundle, and a test compares the copy with the public API for every grammar.
import type { Language as Grammar, Tree } from "web-tree-sitter";
import { SyntaxNode, type SyntaxTree } from "./syntax.js";

/** Deeper subtrees are left out, which bounds the stack of every walk over the copy. */
const MAX_DEPTH = 600;
/** From this depth on, a chain such as `a | b | c` is balanced, so that its length does not count as nesting. */
const CHAIN_DEPTH = 200;
const BALANCED_HEIGHT = 20;
const CHAIN_TYPE =
  /^(?:binary|boolean_operator|or_pattern|(?:union|intersection)_type|(?:binary|additive|disjunction|conjunction)_(?:expression|operator))$/;
const ERROR_SYMBOL = 0xffff;
const PUNCTUATION = new Set(["(", ")", "{", "}", "[", "]", ",", ";", ".", '"', "'"]);

// Byte offsets in TSLanguage, SubtreeHeapData and SubtreeInlineData.
const LANGUAGE = { maxAliases: 36, fieldSlices: 64, fieldEntries: 68, metadata: 72, aliases: 84 };
const HEAP = { padding: 4, size: 16, errorCost: 32, childCount: 36, symbol: 40, flags: 44, production: 66 };
const INLINE = { symbol: 1, padding: 6, size: 7 };
const SUBTREE_BYTES = 8;
const FLAG = { visible: 1, named: 2, extra: 4 };

/** A node whose children are still to be read. */
interface Unread {
  node: SyntaxNode;
  heap: number;
  offset: number;
}

export function readTree(tree: Tree, grammar: Grammar, memory: ArrayBuffer, source: string): SyntaxTree {
  const u8 = new Uint8Array(memory);
  const u16 = new Uint16Array(memory);
  const u32 = new Uint32Array(memory);
  const byte = (address: number): number => u8[address] as number;
  const half = (address: number): number => u16[address >>> 1] as number;
  const word = (address: number): number => u32[address >>> 2] as number;

  const language = (grammar as unknown as [number])[0];
  const maxAliases = half(language + LANGUAGE.maxAliases);
  const fieldSlices = word(language + LANGUAGE.fieldSlices);
  const fieldEntries = word(language + LANGUAGE.fieldEntries);
  const metadata = word(language + LANGUAGE.metadata);
  const aliases = word(language + LANGUAGE.aliases);
  const { types, fields } = grammar;
  const comments: SyntaxNode[] = [];
  let flaw: SyntaxTree["flaw"];
  /** For each link of a chain that is being read, its left operand if that is the next link. */
  const nextLinks = new Map<SyntaxNode, Unread | undefined>();

  function roleOf(production: number, position: number): string | undefined {
    if (fieldSlices === 0) return undefined;
    const first = fieldEntries + half(fieldSlices + production * 4) * 4;
    const end = first + half(fieldSlices + production * 4 + 2) * 4;
    for (let entry = first; entry < end; entry += 4) {
      if (byte(entry + 2) === position && byte(entry + 3) === 0) return fields[half(entry)] ?? undefined;
    }
    return undefined;
  }

  // Offsets are in bytes of UTF-16, and `offset` is where the subtree's padding starts.
  function readChildren(heap: number, offset: number, parent: SyntaxNode, outerRole: string, depth: number): void {
    if (depth > MAX_DEPTH) {
      flaw ??= { kind: "nesting too deep", offset: offset >>> 1 };
      return;
    }
    const production = half(heap + HEAP.production);
    let position = 0;
    let end = offset;
    for (let slot = heap - word(heap + HEAP.childCount) * SUBTREE_BYTES; slot < heap; slot += SUBTREE_BYTES) {
      const child = byte(slot) & 1 ? 0 : word(slot);
      const before = end;
      const start = before + (child ? word(child + HEAP.padding) : byte(slot + INLINE.padding));
      end = start + (child ? word(child + HEAP.size) : byte(slot + INLINE.size));
      let flags = child ? byte(child + HEAP.flags) : byte(slot) >>> 1;
      let symbol = child ? half(child + HEAP.symbol) : byte(slot + INLINE.symbol);
      let role = "";
      if (!(flags & FLAG.extra)) {
        const alias = production && half(aliases + (production * maxAliases + position) * 2);
        if (alias) {
          symbol = alias;
          flags = FLAG.visible | (byte(metadata + alias * 3 + 1) ? FLAG.named : 0);
        }
        role = (production ? roleOf(production, position) : undefined) ?? outerRole;
        position++;
      }
      const hasChildren = child !== 0 && word(child + HEAP.childCount) > 0;
      if (!(flags & FLAG.visible)) {
        if (hasChildren) readChildren(child, before, parent, role, depth + 1);
        continue;
      }
      const type = symbol === ERROR_SYMBOL ? "ERROR" : (types[symbol] ?? "");
      if (symbol === ERROR_SYMBOL) flaw ??= { kind: "syntax error", offset: start >>> 1 };
      if (!(flags & FLAG.named) || type === "line_continuation") {
        if (!PUNCTUATION.has(type)) parent.addToken(type);
      } else if (type.endsWith("comment")) {
        comments.push(new SyntaxNode(type, "", start >>> 1, end >>> 1, undefined, source));
      } else {
        const node = new SyntaxNode(type, role, start >>> 1, end >>> 1, parent, source);
        if (!hasChildren) continue;
        if (depth < CHAIN_DEPTH || !CHAIN_TYPE.test(type)) readChildren(child, before, node, "", depth + 1);
        else if (nextLinks.has(parent) && type === parent.type && parent.children.length === 1) {
          nextLinks.set(parent, { node, heap: child, offset: before });
        } else readChain({ node, heap: child, offset: before }, depth);
      }
    }
  }

  function readChain(outermost: Unread, depth: number): void {
    const operands: SyntaxNode[][] = [];
    for (let link: Unread | undefined = outermost; link; ) {
      const { node, heap, offset }: Unread = link;
      nextLinks.set(node, undefined);
      readChildren(heap, offset, node, "", depth + BALANCED_HEIGHT);
      link = nextLinks.get(node);
      operands.push(node.children.slice(link ? 1 : 0));
    }
    if (operands.length > 1) outermost.node.balance(operands.reverse().flat());
  }

  const top = tree.rootNode;
  const root = new SyntaxNode(top.type, "", 0, source.length, undefined, source);
  if (!(byte(top.id) & 1)) readChildren(word(top.id), 0, root, "", 0);
  // A chain is read from its end.
  if (nextLinks.size > 0) comments.sort((a, b) => a.start - b.start);
  if (top.hasError) flaw ??= { kind: "syntax error", offset: firstErrorOffset(tree) };
  return { root, comments, flaw };
}

/** Finds a token that the parser had to invent, which leaves no ERROR node. */
function firstErrorOffset(tree: Tree): number {
  let node = tree.rootNode;
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    const next = node.children.find((child) => child.hasError);
    if (!next) break;
    node = next;
  }
  return node.startIndex;
}
