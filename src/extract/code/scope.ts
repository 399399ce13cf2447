// What a language module writes its findings to: declarations, local bindings and references, scope by scope.
import type { SymbolKind } from "../../model/graph.js";
import { countUpTo } from "../../text/lines.js";
import { type Expr, escapePart, instance, MARK, UNKNOWN } from "./expression.js";
import { isCallable, isModule, isType, type Reach, type ReferenceKind, type Traits, WILDCARD } from "./facts.js";
import type { SyntaxNode } from "./syntax.js";

export interface DeclarationSpec extends Traits {
  name: string;
  kind: SymbolKind | "alias";
  /** The whole declaration, with its decorators or `export`. Without it there is no page, only a name to resolve. */
  node?: SyntaxNode;
  /** Where the symbol ends, if it runs on past `node`. */
  lastNode?: SyntaxNode;
  /** The signature runs from here, by default the start of `node`... */
  signatureStart?: number;
  /** ...to the start of this, by default the end of the line. */
  body?: SyntaxNode;
  /** Raw doc text. By default, the comments right above `node`. */
  doc?: string;
  /** Replaces the dotted path of enclosing names. */
  qualname?: string;
  exported?: boolean;
  /** A test by a mark in the code, such as `#[test]` or `@Test`. Its members are too. */
  test?: boolean;
  /** For a namespace block, its full dotted name. Types and modules inside a namespace get theirs unasked. */
  namespace?: string;
  value?: Expr;
  returns?: Expr;
  parameters?: Expr[];
  receiver?: Expr;
  bases?: Expr[];
  /** The type to which this block adds members, and that type's plain name. */
  extension?: { of: Expr; name: string };
}

/** A declaration under way: a language module may still fill in what it learns from the body. */
export interface Draft extends DeclarationSpec {
  readonly index: number;
  readonly parent: Draft | undefined;
  /** The declaration itself, as an expression. */
  readonly ref: Expr;
}

/** What tells overloads apart, beyond the number of arguments. */
interface ArgumentDetails {
  labels?: string[];
  values?: Expr[];
}

interface DraftReference {
  from: Draft;
  rel: ReferenceKind;
  target: Expr;
  offset: number;
  argumentCount: number | undefined;
  details: ArgumentDetails | undefined;
}

export interface Findings {
  drafts: Draft[];
  references: DraftReference[];
}

/** One name's values in a scope, and the ascending offsets from which each is visible. */
interface Bindings {
  values: Expr[];
  starts: number[];
}

/**
 * A member scope (a file, module or type) turns names into declarations that other files can reach.
 * A local scope (a function or block) keeps them to itself, and its names never reach the stored facts.
 */
export class Scope {
  readonly owner: Draft;
  readonly outer: Scope | undefined;
  readonly isLocal: boolean;
  private readonly findings: Findings;
  private isView = false;
  private bindings: Map<string, Bindings> | undefined;
  private declarations: Map<string, Draft> | undefined;

  private constructor(findings: Findings, owner: Draft, outer: Scope | undefined, isLocal: boolean) {
    this.findings = findings;
    this.owner = owner;
    this.outer = outer;
    this.isLocal = isLocal;
  }

  static ofFile(findings: Findings): Scope {
    return new Scope(findings, addDraft(findings, { name: "", kind: "module" }, undefined), undefined, false);
  }

  /** The scope of a declaration's inside: local for a function, else one of members. */
  enter(owner: Draft): Scope {
    return new Scope(this.findings, owner, this, isCallable(owner));
  }

  /** A local scope for a block, lambda or initialiser. References in it belong to `owner`. */
  block(owner = this.owner): Scope {
    return new Scope(this.findings, owner, this, true);
  }

  /** This same scope, with its references credited to `owner`: for a decorator, a default value or an initialiser. */
  as(owner: Draft): Scope {
    const view = new Scope(this.findings, owner, this, this.isLocal);
    view.isView = true;
    view.declarations = this.declarations;
    return view;
  }

  declare(spec: DeclarationSpec): Draft {
    const draft = addDraft(this.findings, spec, this.owner);
    if (spec.name === "") return draft;
    if (this.isLocal) {
      draft.reach = "block";
      this.bind(spec.name, draft.ref);
    }
    this.declarations ??= new Map();
    this.declarations.set(spec.name, draft);
    return draft;
  }

  /** The latest declaration of a name made directly in this scope. */
  declared(name: string): Draft | undefined {
    return this.declarations?.get(name);
  }

  /** Every declaration whose parent is the owner. */
  members(): Draft[] {
    return this.findings.drafts.filter((draft) => draft.parent === this.owner);
  }

  /**
   * Binds a variable, parameter or type parameter for this scope and those inside it, and for no other file.
   * It is visible from offset `visibleFrom`, or throughout. Of several bindings the latest visible one counts.
   */
  bind(name: string, value: Expr, visibleFrom = -1): void {
    this.bindings ??= new Map();
    const known = this.bindings.get(name);
    if (!known) return void this.bindings.set(name, { values: [value], starts: [visibleFrom] });
    const { values, starts } = known;
    // An earlier binding that starts later than this one can never be seen again.
    while ((starts.at(-1) ?? Number.NEGATIVE_INFINITY) > visibleFrom) {
      starts.pop();
      values.pop();
    }
    starts.push(visibleFrom);
    values.push(value);
  }

  /** Gives a value to a variable that was bound without one. Returns whether the name is a bound one. */
  assign(name: string, value: Expr): boolean {
    const values = this.bindings?.get(name)?.values;
    if (values?.at(-1) === UNKNOWN) values[values.length - 1] = value;
    return values !== undefined || (this.outer?.assign(name, value) ?? false);
  }

  /** An import or re-export: another name for `target`. */
  alias(name: string, target: Expr, reach?: Reach): void {
    if (this.isLocal) this.bind(name, target);
    else this.declare({ name, kind: "alias", value: target, reach });
  }

  /** A wildcard import: the members of `source` become members of the nearest member scope. */
  open(source: Expr, reach?: Reach): void {
    this.memberScope().declare({ name: WILDCARD, kind: "alias", value: source, reach });
  }

  /** A name as it is seen from here at an offset. It is looked up when the file has been read, so hoisting works. */
  name(name: string, offset: number): Expr {
    return { name, lookUp: () => this.lookUp(name, offset), chain: undefined };
  }

  /** Like `name`, where only a type or a namespace can be meant. */
  typeName(name: string, offset: number): Expr {
    return { name, lookUp: () => this.lookUp(name, offset, MARK.typeName), chain: undefined };
  }

  /** The nearest enclosing type or extension block. */
  enclosingType(): Draft | undefined {
    return !this.isLocal && !this.isView && isType(this.owner) ? this.owner : this.outer?.enclosingType();
  }

  /** `this`: an instance of the enclosing type. */
  self(): Expr {
    const type = this.enclosingType();
    return type ? instance(type.ref) : UNKNOWN;
  }

  /** Records an edge to be resolved, on the line where `node` starts. */
  refer(rel: ReferenceKind, target: Expr, node: SyntaxNode, argumentCount?: number, details?: ArgumentDetails): void {
    this.findings.references.push({ from: this.owner, rel, target, offset: node.start, argumentCount, details });
  }

  /** Makes the owner inherit from `base`, and records the edge. */
  inherit(rel: "extends" | "implements", base: Expr, node: SyntaxNode): void {
    this.owner.bases ??= [];
    this.owner.bases.push(base);
    this.refer(rel, base, node);
  }

  private memberScope(): Scope {
    let scope: Scope = this;
    while (scope.outer && (scope.isLocal || scope.isView || !(isType(scope.owner) || isModule(scope.owner))))
      scope = scope.outer;
    return scope;
  }

  private lookUp(name: string, offset: number, mark: string = MARK.name): Expr {
    for (let scope: Scope | undefined = this; scope; scope = scope.outer) {
      const bindings = scope.bindings?.get(name);
      const visible = bindings ? countUpTo(bindings.starts, offset) : 0;
      if (visible > 0) return bindings?.values[visible - 1] as Expr;
    }
    return { head: `${mark}${this.memberScope().owner.index}:${escapePart(name)}` };
  }
}

function addDraft({ drafts }: Findings, spec: DeclarationSpec, parent: Draft | undefined): Draft {
  const index = drafts.length;
  // Every key is spelt out so that all drafts share one shape, which keeps the walks over them fast.
  const draft: Draft = {
    index,
    parent,
    ref: { head: MARK.declaration + index },
    name: "",
    kind: "module",
    node: undefined,
    lastNode: undefined,
    signatureStart: undefined,
    body: undefined,
    doc: undefined,
    qualname: undefined,
    exported: undefined,
    test: undefined,
    namespace: undefined,
    value: undefined,
    returns: undefined,
    parameters: undefined,
    receiver: undefined,
    bases: undefined,
    extension: undefined,
    static: undefined,
    stub: undefined,
    reach: undefined,
    arity: undefined,
    shape: undefined,
    labels: undefined,
    unlisted: undefined,
  };
  // Specs have many shapes, so it is cheaper to copy what one has than to ask it for every key.
  drafts.push(Object.assign(draft, spec));
  return draft;
}
