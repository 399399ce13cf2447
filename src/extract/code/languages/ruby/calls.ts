import { wordSet } from "../../../../model/collections.js";
import { EXTERNAL, type Expr, inherited, instance, member, parameter, result, UNKNOWN } from "../../expression.js";
import type { Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { constantOf, isConstant } from "./constants.js";
import { type Context, Variables } from "./context.js";
import { bindParameters, visitBody } from "./definitions.js";
import { visit } from "./expressions.js";
import { literalOf, visitMacro } from "./macros.js";

/** What every object answers to. Such a call counts only in a file that defines a method of that name. */
const BUILT_IN = wordSet(`raise fail puts print p pp warn format sprintf loop lambda proc catch throw sleep rand exit
  abort system require require_relative block_given? binding caller Integer Float String Array Hash __method__ __dir__
  nil? is_a? kind_of? instance_of? respond_to? frozen? freeze dup clone tap then class send __send__ public_send method
  object_id equal? instance_variable_get instance_variable_set instance_eval instance_exec class_eval module_eval
  define_method private_constant const_get singleton_class`);
const GIVES_RECEIVER = wordSet("freeze dup clone tap itself");
const SENDS = wordSet("send __send__ public_send");
/** A class answers to these itself, whatever its instances define. */
const CLASS_METHODS = wordSet("name to_s inspect hash");
/** Their blocks run with another `self`. */
const CHANGES_SELF = /^(?:(?:instance|class|module)_(?:eval|exec)|define_singleton_method)$/;

export function visitCall(node: SyntaxNode, context: Context): Expr {
  const [receiver, method, list, block] = ["receiver", "method", "arguments", "block"].map((role) => node.field(role));
  const name = method?.text ?? "call";
  if (!receiver && visitMacro(name, node, context)) return UNKNOWN;
  let owner = context.self;
  if (receiver)
    owner = name === "new" && isConstant(receiver) ? constantOf(receiver, context.scope) : visit(receiver, context);
  let value: Expr;
  if (method?.type === "super") value = callSuper(method, context);
  else if (receiver && owner) value = callOn(owner, name, method ?? node, context);
  else value = method ? callOnSelf(method, context) : UNKNOWN;

  const [first] = list?.children ?? [];
  const sent = SENDS.has(name) || name === "method" ? literalOf(first) : undefined;
  if (owner && first && sent) context.scope.refer(name === "method" ? "uses" : "calls", member(owner, sent), first);
  if (!receiver && name === "raise" && isConstant(first))
    context.scope.refer("calls", constantOf(first, context.scope), first);
  if (list) visit(list, context);
  if (block) {
    const item = owner && (name === "tap" ? owner : parameter(parameter(member(owner, name), 0), 0));
    const isOwn = !receiver || receiver.type === "self";
    let { self, isStatic } = context;
    if (name === "define_method" && isOwn && self && isStatic) [self, isStatic] = [instance(self), false];
    else if (!isOwn && (CHANGES_SELF.test(name) || (name === "new" && receiver.text === "Class"))) self = UNKNOWN;
    visitBlock(block, { ...context, self, isStatic }, item);
  }
  return value;
}

function callOn(owner: Expr, name: string, node: SyntaxNode, context: Context): Expr {
  const { scope, holder, self, defined } = context;
  if (name === "new") {
    scope.refer("calls", owner, node);
    return instance(owner);
  }
  if (name === "class") return owner === self && self !== UNKNOWN && holder ? holder.owner.ref : UNKNOWN;
  const isClass = owner === holder?.owner.ref || isConstant(node.parent?.field("receiver"));
  if (isClass && CLASS_METHODS.has(name)) return EXTERNAL;
  const callee = member(owner, name);
  const ifDefined: Expr = { name, lookUp: () => (defined.methods.has(name) ? callee : EXTERNAL) };
  scope.refer("calls", BUILT_IN.has(name) ? ifDefined : callee, node);
  return GIVES_RECEIVER.has(name) ? owner : result(callee);
}

/** A call without a receiver: of a method defined in a block around it, of one of `self`, or of a top-level one. */
export function callOnSelf(node: SyntaxNode, context: Context): Expr {
  const { scope, self, defined } = context;
  const name = node.text;
  if (self && context.isStatic && (name === "new" || CLASS_METHODS.has(name))) return callOn(self, name, node, context);
  const lookUp = (): Expr => {
    for (let outer: Scope | undefined = scope; outer?.isLocal; outer = outer.outer) {
      const nearby = outer.declared(name);
      if (nearby) return nearby.ref;
    }
    if (self && defined.methods.has(name)) return member(self, name);
    if (defined.functions.has(name)) return topLevel(scope).name(name, node.start);
    if (BUILT_IN.has(name)) return EXTERNAL;
    return self ? member(self, name) : scope.name(name, node.start);
  };
  const callee = { name, lookUp };
  scope.refer("calls", callee, node);
  return self && GIVES_RECEIVER.has(name) ? self : result(callee);
}

function topLevel(scope: Scope): Scope {
  return scope.outer ? topLevel(scope.outer) : scope;
}

export function callSuper(node: SyntaxNode, { scope, self, method }: Context): Expr {
  if (!self || !method) return UNKNOWN;
  const callee = member(inherited(self), method.draft.name);
  scope.refer("calls", callee, node);
  return result(callee);
}

export function visitBlock(node: SyntaxNode, context: Context, item = UNKNOWN): void {
  const inside = { ...context, scope: context.scope.block(), variables: new Variables(context.variables) };
  bindParameters(node.field("parameters"), inside, item);
  visitBody(node, inside);
}
