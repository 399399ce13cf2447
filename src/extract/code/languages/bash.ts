import { wordSet } from "../../../model/collections.js";
import { imported, UNKNOWN } from "../expression.js";
import type { Language } from "../language.js";
import type { Scope } from "../scope.js";
import type { SyntaxNode } from "../syntax.js";
import { includedFile } from "./included-file.js";

/** Commands that run their first argument, which may be a function. `command` and `exec` never run one. */
const RUNNERS = wordSet("run time eval coproc");
const COMMAND_NAME = /^[A-Za-z_][\w:.+-]*$/;
const CONSTANT_NAME = /^_*[A-Z][A-Z\d_]*$/;
const BATS_TEST = /^([ \t]*)@test[ \t]+(["'])(.*)\2[ \t]+\{/gm;

const ESCAPE_OR_QUOTED_SUM = /\\[\\`$"]|(?<=")\(\(/g;
const REPLACEMENT = /(?<=\$\{\w{1,80}[/#%])(?:[^}$\n\\]|\\.){1,200}(?=\})/g;

const CONDITION = /\[\[ (?:(?!\$\(|`).){1,300}? \]\]/g;

export const bash: Language = {
  id: "bash",
  grammar: () => "bash",
  prepare: (text) => blankHardParts(batsTestsAsFunctions(text)),
  extract: (root, file, path) => new Script(root.text, file, path).visit(root, file),
  resolveModule: includedFile,
  ambientFunctions: true,
};

/** Rewrites `@test "adds up" {` as `test_adds_up()  {`, as Bats itself does before a shell sees it. */
function batsTestsAsFunctions(text: string): string {
  return text.replace(
    BATS_TEST,
    (line, indent: string, _quote, title: string) =>
      `${`${indent}test_${title.replace(/\W/g, "_")}()`.padEnd(line.length - 1)}{`,
  );
}

/** The grammar trips over escapes, quoted `((`, patterns in expansions and `[[ ]]`, and loses what follows. */
function blankHardParts(text: string): string {
  return text
    .replace(ESCAPE_OR_QUOTED_SUM, "..")
    .replace(REPLACEMENT, (pattern) => "_".repeat(pattern.length))
    .replace(CONDITION, keepVariables);
}

/** Turns a condition into the command `:`, with the condition's variables as its arguments. */
function keepVariables(condition: string): string {
  const blank = (match: string, name?: string): string => (name ? `$${name}` : "").padEnd(match.length);
  return `:${condition.slice(1).replace(/\$\{?([A-Za-z_]\w*)|./g, blank)}`;
}

class Script {
  private readonly text: string;
  private readonly file: Scope;
  private readonly isBats: boolean;

  constructor(text: string, file: Scope, path: string) {
    this.text = text;
    this.file = file;
    this.isBats = path.endsWith(".bats");
  }

  visit(node: SyntaxNode, scope: Scope): void {
    let inside = scope;
    if (node.type === "function_definition") inside = this.enterFunction(node);
    else if (node.type === "command") this.visitCommand(node, scope);
    else if (node.type === "variable_assignment") inside = this.assign(node, scope);
    else if (node.type === "variable_name") visitVariable(node, scope);
    for (const child of node.children) this.visit(child, inside);
  }

  /** A function is global wherever it is defined. */
  private enterFunction(node: SyntaxNode): Scope {
    const name = node.field("name")?.text ?? "";
    const test = this.isBats && name.startsWith("test_");
    const exported = !test && !name.startsWith("_");
    return this.file.enter(
      this.file.declare({ name, kind: "function", node, body: node.field("body"), exported, test }),
    );
  }

  private assign(node: SyntaxNode, scope: Scope): Scope {
    const name = node.field("name")?.text ?? "";
    const isForOneCommand = node.parent?.type === "command";
    if (scope.isLocal || isForOneCommand || !CONSTANT_NAME.test(name) || this.file.declared(name)) return scope;
    const whole = node.parent?.type === "declaration_command" ? node.parent : node;
    return scope.as(this.file.declare({ name, kind: "const", node: whole, exported: !name.startsWith("_") }));
  }

  private visitCommand(node: SyntaxNode, scope: Scope): void {
    const command = node.field("name");
    if (!command) return;
    const name = unquoted(command);
    const operands = node.fields("argument").filter((argument) => !/^[-!]/.test(argument.text));
    const [first] = operands;
    if (first && (name === "source" || name === ".")) {
      source(this.directedSource(node) ?? pathOf(first), node, scope);
    } else if (first && name === "load" && this.isBats) {
      source(pathOf(first)?.replace(/(?<!\.(?:ba)?sh)$/, ".bash"), node, scope);
    } else if (first && (name === "trap" || RUNNERS.has(name))) {
      call(unquoted(first).split(/[\s;]/, 1)[0] ?? "", first, scope);
    } else {
      const script = first && (name === "bash" || name === "sh") ? first : name.includes("/") && command;
      const path = script && pathOf(script);
      if (path) scope.refer("references", imported(path), node);
    }
    call(name, command, scope);
  }

  /** The path that a `# shellcheck source=` line right above a command gives. */
  private directedSource(node: SyntaxNode): string | undefined {
    const above = this.text.slice(Math.max(0, node.start - 300), node.start);
    return /# *shellcheck .*source=([\w.][\w./-]*).*\n[ \t]*$/.exec(above)?.[1];
  }
}

function call(name: string, node: SyntaxNode, scope: Scope): void {
  if (COMMAND_NAME.test(name)) scope.refer("calls", scope.name(name, node.start), node);
}

function source(path: string | undefined, node: SyntaxNode, scope: Scope): void {
  if (!path) return;
  scope.open(imported(path));
  scope.refer("references", imported(path), node);
}

function visitVariable(node: SyntaxNode, scope: Scope): void {
  if (!CONSTANT_NAME.test(node.text)) return;
  const statement = node.role === "name" ? node.parent?.parent : node.parent;
  const isLocal = scope.isLocal && ["local", "declare", "typeset"].some((keyword) => statement?.has(keyword));
  if (isLocal) scope.bind(node.text, UNKNOWN, node.parent?.end);
  else scope.refer("uses", scope.name(node.text, node.start), node);
}

function unquoted(node: SyntaxNode): string {
  return node.text.slice(0, 500).replace(/["']/g, "");
}

/** The fixed end of a path such as `"$(dirname "$0")/lib/log.sh"`. */
function pathOf(node: SyntaxNode): string | undefined {
  const text = unquoted(node);
  if (/^\$\{?HOME\b/.test(text)) return undefined;
  if (!/[$`*]/.test(text)) return text;
  const segments = text.split("/");
  const tail = segments.slice(segments.findLastIndex((segment) => /[$`*)}]/.test(segment)) + 1);
  return tail.join("/") || undefined;
}
