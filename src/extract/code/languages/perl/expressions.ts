// Finds the terms in a run of tokens, and follows each through its `->` chain. Operators are passed over.
import { wordSet } from "../../../../model/collections.js";
import { EXTERNAL, type Expr, inherited, instance, member, result, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../syntax.js";
import { type Context, PACKAGE_NAME, packageNamed } from "./context.js";
import { visitRequire } from "./declarations.js";
import { visitBlock, visitSubBody } from "./statements.js";
import { isToken, wordsOf } from "./tokens.js";

/** Perl's own words, which win over a sub of the same name. */
const BUILT_IN = wordSet(`if elsif else unless while until for foreach do eval return last next redo goto and or not xor
  eq ne lt gt le ge cmp x my our local state defined undef ref bless scalar wantarray caller die warn exit print printf
  say sprintf push pop shift unshift splice keys values each delete exists map grep sort reverse join split length substr
  index rindex lc uc lcfirst ucfirst chomp chop chr ord hex oct abs int sqrt rand pos pack unpack quotemeta open close
  read write binmode seek tell eof stat unlink rename mkdir rmdir chdir chmod sysread syswrite sysseek sysopen truncate
  flock fileno select socket listen accept connect bind send recv pipe fork exec system wait waitpid kill sleep alarm
  time localtime gmtime log tie untie`);
const SELF = /^\$(?:self|this)$/;
const CLASS = /^\$(?:class|proto)$/;

interface Term {
  value: Expr;
  /** The index of the token after it. */
  end: number;
}

/** Records the references in a statement or list. Returns its value, if it is a single term or assigns one. */
export function visitExpression(tokens: readonly SyntaxNode[], context: Context): Expr {
  const start = isToken(tokens[0], "return") ? 1 : 0;

  const targets: number[] = [];
  let value = UNKNOWN;
  let valueStart = start;
  let hasAlternatives = false;
  for (let index = 0; index < tokens.length; ) {
    const isDeclaration = isToken(tokens[index], "my") || isToken(tokens[index], "state");
    const at = index + Number(isDeclaration);
    const term = readTerm(tokens, at, context, isDeclaration);
    const next = tokens[term.end];
    const isAssigned = next?.type === "operator" && /^(?:\|\||\/\/)?=$/.test(next.text);
    const variable = tokens[at];
    if (isDeclaration && variable)
      bindVariables(variable, UNKNOWN, index === start ? (tokens.at(-1)?.end ?? 0) : variable.end, context);
    if (isAssigned && index === valueStart) {
      targets.push(at);
      valueStart = term.end + 1;
    } else if (index === valueStart && (isToken(next, "||") || isToken(next, "//"))) {
      // Of alternatives the last tells most, as in `ref $self || $self` and `$given // Store->new`.
      valueStart = term.end + 1;
      hasAlternatives = true;
    } else if (index === valueStart && (!next || /^(?:or|if|unless)$/.test(next.type === "word" ? next.text : "")))
      value = term.value;
    index = term.end;
  }
  if (hasAlternatives && value === EXTERNAL) value = UNKNOWN;
  for (const index of targets) assign(tokens, index, value, context);
  return value;
}

function assign(tokens: readonly SyntaxNode[], index: number, value: Expr, context: Context): void {
  const [target, arrow, key, after] = tokens.slice(index, index + 4);
  if (target?.type !== "variable") return;
  if (!isToken(arrow, "->")) {
    if (arrow?.type === "operator" && target.text.startsWith("$"))
      bindVariables(target, value, tokens.at(-1)?.end ?? 0, context);
    return;
  }
  const { scope } = context.current;
  const name = key && fieldName(key);
  const isField = isToken(target, "$self") && after?.type === "operator" && !isToken(after, "->");
  if (isField && name && value !== UNKNOWN && !scope.declared(name)) scope.declare({ name, kind: "attribute", value });
}

/** Binds a variable, or those of a list, from an offset on. By custom `$self` stands for the package, as does a leading `$class`. */
export function bindVariables(target: SyntaxNode, value: Expr, from: number, { scope, current }: Context): void {
  const { owner } = current.scope;
  for (const [position, { type, text }] of (target.type === "(" ? target.children : [target]).entries()) {
    const isInvocant = SELF.test(text) || (target.type === "(" && position === 0 && CLASS.test(text));
    if (type === "variable") scope.bind(text, isInvocant && owner.parent ? instance(owner.ref) : value, from);
  }
}

/** The member that stands for `$self->{key}`. */
function fieldName(subscript: SyntaxNode): string | undefined {
  const [key] = subscript.type === "{" && subscript.children.length === 1 ? subscript.children : [];
  return key?.type === "word" || key?.type === "string" ? `{${wordsOf([key])[0]}}` : undefined;
}

function readTerm(tokens: readonly SyntaxNode[], start: number, context: Context, isDeclaration: boolean): Term {
  if (isDeclaration) return { value: UNKNOWN, end: start + 1 };
  let { value, end } = readHead(tokens, start, context);
  if (tokens[start]?.type === "operator") return { value, end };
  while (isToken(tokens[end], "->")) {
    const [step, list] = [tokens[end + 1], tokens[end + 2]];
    if (!step) break;
    end += 2;
    if (step.type === "word") value = callMethod(value, step, context);
    else {
      const field = fieldName(step);
      if (!field) visitExpression(step.children, context);
      value = field ? member(value, field) : UNKNOWN;
    }
    if (list?.type === "(") {
      visitExpression(list.children, context);
      end++;
    }
  }
  return { value, end };
}

function callMethod(receiver: Expr, token: SyntaxNode, { scope, current }: Context): Expr {
  const cut = token.text.lastIndexOf("::");
  const [holder, name] = cut < 0 ? ["", token.text] : [token.text.slice(0, cut), token.text.slice(cut + 2)];
  if (name === "can" || name === "isa") return UNKNOWN;
  let callee = member(holder === "" ? receiver : packageNamed(holder), name);
  if (holder === "SUPER") callee = member(inherited(current.scope.owner.ref), name);
  else if (holder === "next") callee = member(inherited(current.scope.owner.ref), scope.owner.name);
  // Naming the package covers its constructor too, even a generated one.
  const createsNamed = token.text === "new" && "head" in receiver;
  scope.refer("calls", createsNamed ? receiver : callee, token);
  return name === "new" ? instance(receiver) : result(callee);
}

function readHead(tokens: readonly SyntaxNode[], index: number, context: Context): Term {
  const [previous, token, next] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  const only = (value: Expr): Term => ({ value, end: index + 1 });
  switch (token?.type) {
    case "word":
      return readWord(tokens, index, token, context);
    case "variable":
      if (token.text === "$_" && isToken(next, "[0]"))
        return { value: context.frame.invocant ?? UNKNOWN, end: index + 2 };
      if (!/^&\w/.test(token.text)) {
        const isSubscripted = next?.start === token.end && (next.type === "{" || next.type === "[");
        const name = isSubscripted ? (next.type === "{" ? "%" : "@") + token.text.slice(1) : token.text;
        const value = readVariable(name, token, context);
        return only(isSubscripted ? UNKNOWN : value);
      }
      context.scope.refer(
        isToken(previous, "\\") ? "uses" : "calls",
        subNamed(token.text.slice(1), token, context),
        token,
      );
      return only(UNKNOWN);
    case "string": {
      const [name = ""] = isToken(next, "->") ? wordsOf([token]) : [];
      return only(PACKAGE_NAME.test(name) ? packageNamed(name) : EXTERNAL);
    }
    case "{":
      // A lone word in braces is a hash key.
      if (!fieldName(token) || previous?.type === "word")
        visitBlock(token, { ...context, scope: context.scope.block() });
      return only(UNKNOWN);
    case "(":
    case "[": {
      const value = visitExpression(token.children, context);
      return only(token.type === "(" && previous?.type !== "variable" ? value : UNKNOWN);
    }
    default:
      return only(UNKNOWN);
  }
}

function readVariable(name: string, token: SyntaxNode, { scope }: Context): Expr {
  const cut = name.lastIndexOf("::");
  const value =
    cut > 1
      ? member(packageNamed(name.slice(1, cut)), name.charAt(0) + name.slice(cut + 2))
      : scope.name(name, token.start);
  if (/^.(?:[A-Z]|\w+::)/.test(name)) scope.refer("uses", value, token);
  return name === "$_" || name === "$a" || name === "$b" ? UNKNOWN : value;
}

function readWord(tokens: readonly SyntaxNode[], index: number, token: SyntaxNode, context: Context): Term {
  const { scope, frame, current } = context;
  const word = token.text;
  const [next, afterNext] = [tokens[index + 1], tokens[index + 2]];
  const only = (value: Expr): Term => ({ value, end: index + 1 });
  if (isToken(next, "=>")) return only(UNKNOWN);
  if (word === "return") {
    if (next && !isPlainResult(next, afterNext)) frame.otherReturns++;
    return only(UNKNOWN);
  }
  if (word === "__PACKAGE__") return only(current.scope.owner.ref);
  if (word === "sub") {
    const body = next?.type === "{" ? next : afterNext;
    if (body?.type !== "{") return only(UNKNOWN);
    visitSubBody(next?.type === "(" ? next : undefined, body, context);
    return { value: UNKNOWN, end: index + (body === next ? 2 : 3) };
  }
  if (word === "shift" && next?.type !== "variable" && !next?.children.length) {
    const value = frame.invocant ?? UNKNOWN;
    frame.invocant = undefined;
    return { value, end: index + (next?.type === "(" ? 2 : 1) };
  }
  if (
    next &&
    (word === "require" ? next.type === "word" || next.type === "string" : word === "do" && next.type === "string")
  ) {
    visitRequire(next, context);
    return { value: UNKNOWN, end: index + 2 };
  }
  if (word === "new" && next?.type === "word" && /^[A-Z]/.test(next.text)) {
    if (afterNext?.type === "(") visitExpression(afterNext.children, context);
    return {
      value: callMethod(packageNamed(next.text), token, context),
      end: index + (afterNext?.type === "(" ? 3 : 2),
    };
  }
  if (isToken(next, "->") && afterNext?.type === "word" && /^[A-Z]|::/.test(word)) {
    if (!isToken(afterNext, "new")) scope.refer("uses", packageNamed(word), token);
    return only(packageNamed(word));
  }

  if (word === "ref" && (isToken(next, "$self") || isToken(next, "($self)")))
    return { value: scope.name("$self", token.start), end: index + 2 };
  const callee = BUILT_IN.has(word) ? UNKNOWN : subNamed(word, token, context);
  scope.refer("calls", callee, token);
  if (next?.type !== "(") return only(result(callee));
  visitExpression(next.children, context);
  return { value: result(callee), end: index + 2 };
}

function isPlainResult(first: SyntaxNode, second: SyntaxNode | undefined): boolean {
  return ["undef", "if", "unless", "$self"].some((text) => isToken(first, text)) && !isToken(second, "->");
}

function subNamed(name: string, token: SyntaxNode, { current }: Context): Expr {
  const cut = name.lastIndexOf("::");
  if (cut > 0) return member(packageNamed(name.slice(0, cut)), name.slice(cut + 2));
  current.functions.add(name);
  return current.scope.name(name, token.start);
}
