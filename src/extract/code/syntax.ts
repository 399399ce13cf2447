const NO_NODES: SyntaxNode[] = [];

/** A named node of a syntax tree, copied out of the parser so that reading it costs no call into WebAssembly. */
export class SyntaxNode {
  // With `declare`, fields are set once, by the constructor, and not defined before it too.
  declare readonly type: string;
  /** The field that this node fills in its parent, or "". */
  declare role: string;
  declare readonly start: number;
  declare readonly end: number;
  declare parent: SyntaxNode | undefined;
  /** Named children. Comments are not among them. */
  declare children: SyntaxNode[];
  declare private tokens: string[] | undefined;
  declare private readonly source: string;

  constructor(type: string, role: string, start: number, end: number, parent: SyntaxNode | undefined, source: string) {
    this.type = type;
    this.role = role;
    this.start = start;
    this.end = end;
    this.parent = parent;
    this.children = NO_NODES;
    this.tokens = undefined;
    this.source = source;
    if (parent?.children === NO_NODES) parent.children = [this];
    else parent?.children.push(this);
  }

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  field(role: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.role === role) return child;
    return undefined;
  }

  fields(role: string): SyntaxNode[] {
    return this.children.filter((child) => child.role === role);
  }

  child(type: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.type === type) return child;
    return undefined;
  }

  childrenOf(type: string): SyntaxNode[] {
    return this.children.filter((child) => child.type === type);
  }

  /** Whether a keyword or operator stands directly in this node. Brackets, commas and semicolons are not kept. */
  has(token: string): boolean {
    return this.tokens?.includes(token) ?? false;
  }

  addToken(token: string): void {
    if (this.tokens) this.tokens.push(token);
    else this.tokens = [token];
  }

  /** Makes this node a balanced tree of its own operator over the operands, which are in source order. */
  balance(operands: SyntaxNode[]): void {
    const roles = this.children.map((child) => child.role);
    const fill = (node: SyntaxNode, from: number, to: number): void => {
      const middle = (from + to) >>> 1;
      node.tokens = this.tokens;
      node.children = [from, middle].map((start, side) => {
        const end = side === 0 ? middle : to;
        const [first, last] = [operands[start] as SyntaxNode, operands[end - 1] as SyntaxNode];
        const child =
          first === last ? first : new SyntaxNode(this.type, "", first.start, last.end, undefined, this.source);
        if (first !== last) fill(child, start, end);
        child.parent = node;
        child.role = roles[side] ?? "";
        return child;
      });
    };
    if (operands.length > 2) fill(this, 0, operands.length);
  }
}

export interface SyntaxTree {
  root: SyntaxNode;
  /** In source order. */
  comments: SyntaxNode[];
  /** Why part of the text is missing from the tree, and from which offset. */
  flaw: { kind: "syntax error" | "nesting too deep"; offset: number } | undefined;
}
