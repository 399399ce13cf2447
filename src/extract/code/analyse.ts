import type { CodeSymbol } from "../../model/graph.js";
import type { Lines } from "../../text/lines.js";
import { type Expr, isUnknown, lastCut, MARK, toChain } from "./expression.js";
import { type Chain, type Declaration, isModule, isType, type Reference } from "./facts.js";
import type { Language } from "./language.js";
import type { SyntaxParser } from "./parser.js";
import { type Draft, type Findings, Scope } from "./scope.js";
import { describeSymbols, MAX_SYMBOLS } from "./symbols.js";

export interface CodeAnalysis {
  symbols: CodeSymbol[];
  declarations: Declaration[];
  references: Reference[];
  /** The file's own docstring, in languages that have one. */
  doc: string | undefined;
  /** Why symbols may be missing. */
  problem: string | undefined;
}

/** Parses one source file and reduces it to symbols and facts. */
export async function analyseCode(
  parser: Pick<SyntaxParser, "parse">,
  language: Language,
  path: string,
  lines: Lines,
): Promise<CodeAnalysis> {
  const grammar = language.grammar(path, lines.text);
  const text = language.prepare?.(lines.text) ?? lines.text;
  const tree = typeof grammar === "string" ? await parser.parse(grammar, text) : grammar(text);
  const findings: Findings = { drafts: [], references: [] };
  const file = Scope.ofFile(findings);
  language.extract(tree.root, file, path);

  const { symbols, firstLeftOut } = describeSymbols(findings.drafts, tree.comments, path, lines);
  const flaw = firstLeftOut ? { kind: `more than ${MAX_SYMBOLS} symbols`, offset: firstLeftOut.start } : tree.flaw;
  for (const draft of findings.drafts) draft.namespace ??= namespaceOf(draft);
  return {
    symbols: [...symbols.values()],
    declarations: findings.drafts.map((draft) => toDeclaration(draft, symbols.get(draft)?.key)),
    references: toReferences(findings, lines),
    doc: file.owner.doc,
    problem: flaw && `${flaw.kind} at line ${lines.lineAt(flaw.offset)}`,
  };
}

const flatten = (expr: Expr): Chain => toChain(expr);

function namespaceOf(draft: Draft): string | undefined {
  const outer = draft.parent?.namespace;
  if (outer === undefined || draft.name === "" || draft.reach !== undefined || draft.extension) return undefined;
  if (!isType(draft) && !isModule(draft)) return undefined;
  return outer === "" ? draft.name : `${outer}.${draft.name}`;
}

function toDeclaration(draft: Draft, key: string | undefined): Declaration {
  const parameters = draft.parameters?.map(flatten);
  return {
    name: draft.name,
    kind: draft.kind,
    parent: draft.parent?.index ?? -1,
    key,
    namespace: draft.namespace,
    value: draft.value && flatten(draft.value),
    returns: draft.returns && flatten(draft.returns),
    parameters: parameters?.some((chain) => chain.length > 1) ? parameters : undefined,
    receiver: draft.receiver && flatten(draft.receiver),
    bases: draft.bases?.map(flatten),
    extension: draft.extension && { of: flatten(draft.extension.of), name: draft.extension.name },
    static: draft.static || undefined,
    stub: draft.stub || undefined,
    reach: draft.reach,
    arity: draft.arity,
    shape: draft.shape,
    labels: draft.labels,
    unlisted: draft.unlisted || undefined,
  };
}

function toReferences(findings: Findings, lines: Lines): Reference[] {
  const references: Reference[] = [];
  /** For each declaration's index, its references by their target and arguments. */
  const known: (Map<string, Reference[]> | undefined)[] = Array(findings.drafts.length).fill(undefined);
  for (const { from, rel, target: expr, offset, argumentCount, details } of findings.references) {
    if (rel === "uses" && readsLocal(expr)) continue;
    const target = flatten(expr);
    if (!canResolve(target, rel)) continue;
    const line = lines.lineAt(offset);
    const labels = details?.labels;
    const values = details?.values?.map(flatten);
    const given = labels ?? values;
    const identity = given?.length ? `${target}\0${given.join()}` : target;
    const own = known[from.index] ?? new Map<string, Reference[]>();
    known[from.index] = own;
    const alike = own.get(identity);
    const same = alike?.find((other) => other.rel === rel && other.argumentCount === argumentCount);
    if (same) {
      if (same.lines.at(-1) !== line) same.lines.push(line);
      continue;
    }
    const reference = { from: from.index, rel, target, lines: [line], argumentCount, labels, arguments: values };
    references.push(reference);
    if (alike) alike.push(reference);
    else own.set(identity, [reference]);
  }
  return references;
}

/** Only a chain that ends in a name or module can have a page as its target. */
function canResolve(chain: Chain, rel: Reference["rel"]): boolean {
  if (isUnknown(chain)) return rel === "calls" && chain.length > 1;
  const last = chain[lastCut(chain) + 1];
  if (last === MARK.inherited) return rel === "calls";
  if (last === MARK.instance) return rel === "extends" || rel === "implements";
  return (
    last === MARK.member ||
    last === MARK.name ||
    last === MARK.typeName ||
    last === MARK.declaration ||
    last === MARK.module ||
    last === MARK.namespace
  );
}

/** After `x = f`, reading `x` is no further use of `f`. */
function readsLocal(expr: Expr): boolean {
  if (!("lookUp" in expr)) return false;
  const bound = expr.lookUp();
  return "lookUp" in bound || ("step" in bound && !isImport(bound));
}

function isImport(expr: Expr): boolean {
  if ("step" in expr) return expr.step[0] === MARK.member && isImport(expr.base);
  return "head" in expr && (expr.head[0] === MARK.module || expr.head[0] === MARK.namespace);
}
