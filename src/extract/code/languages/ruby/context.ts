import { type Expr, UNKNOWN } from "../../expression.js";
import type { Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";

export interface Context {
  scope: Scope;
  /** The inside of the nearest class or module. */
  holder: Scope | undefined;
  /** Undefined at the top level, where a plain call means a top-level method. */
  self: Expr | undefined;
  /** Whether `self` is the class rather than an instance. */
  isStatic: boolean;
  /** The method being read, and whether it has returned a value before its end. */
  method?: { draft: Draft; returnsEarly: boolean };
  /** What the `def`s that follow become. */
  section: { isStatic: boolean; isPrivate: boolean };
  variables: Variables;
  /** The names of the methods that this file defines, at its top level and in types. */
  defined: { functions: Set<string>; methods: Set<string> };
  /** Sorbet's `sig` calls, by the offset of what follows each. */
  signatures: Map<number, SyntaxNode>;
}

export function fileContext(scope: Scope): Context {
  return {
    scope,
    holder: undefined,
    self: undefined,
    isStatic: false,
    section: { isStatic: false, isPrivate: false },
    variables: new Variables(),
    defined: { functions: new Set(), methods: new Set() },
    signatures: new Map(),
  };
}

/** What local variables hold at the point that reading has reached. A name that is none of them is a call. */
export class Variables {
  private readonly values = new Map<string, Expr>();
  private readonly outer: Variables | undefined;

  constructor(outer?: Variables) {
    this.outer = outer;
  }

  get(name: string): Expr | undefined {
    return this.values.get(name) ?? this.outer?.get(name);
  }

  /** A parameter, which hides any outer variable. */
  introduce(name: string, value = UNKNOWN): void {
    this.values.set(name, value);
  }

  /** An instance variable outside any type. Set in a `before` block, it is seen in the blocks beside that one. */
  share(name: string, value: Expr): void {
    (this.outer ?? this).assign(name, value);
  }

  assign(name: string, value: Expr): void {
    if (!this.values.has(name) && this.outer?.get(name)) this.outer.assign(name, value);
    else this.values.set(name, value);
  }
}
