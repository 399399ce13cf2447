// Vue and Svelte files. The grammar sees their script blocks in place, and in place of the markup one bare name for
// each thing that it calls: `<UserCard @close="save">` is read as `;UserCard        ;save`.

import { wordSet } from "../../../../model/collections.js";
import { folderOf, nameOf, stemOf } from "../../../../model/paths.js";
import { DEFAULT_EXPORT } from "../../facts.js";
import type { Draft, Scope } from "../../scope.js";
import type { SyntaxNode } from "../../syntax.js";
import { blank } from "../blank.js";
import { reach } from "./expressions.js";
import { bridgeGrammarGaps } from "./grammar-gaps.js";
import { visitProgram } from "./statements.js";

/** Matches the parts of markup that hold code: as `handler` where a bare name is called, else as `code`. */
export const VUE_BINDINGS =
  /\s(?:@|v-on:)[\w.:-]+="(?<handler>[^"]*)"|(?<code>\{\{[^{}]*\}\}|\s(?::|v-)[\w.:-]+="[^"]*")/dg;
export const SVELTE_BINDINGS = /\son[\w:|]+=\{(?<handler>[^{}]*)\}|(?<code>\{(?:[^{}]|\{[^{}]*\})*\})/dg;

const BLOCK = /<!--.*?(?:-->|$)|<(script|style)(\s(?:"[^"]*"|'[^']*'|[^"'<>]){0,500})?>(.*?)(?=<\/\1\s*>|$)/gs;
const COMPONENT_TAG = /<([A-Z]\w*(?:\.[A-Za-z_]\w*)*|[a-z][a-z\d]*(?:-[a-z\d]+)+)(?=[\s/>])/g;
const CALLED_NAME = /(?<![\w$.#@:])[A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*)*(?=\()/g;
const KEYWORDS = wordSet(`if for while switch catch function async await return typeof void delete new import in of
  instanceof this super class do else throw try with var let const case default export true false null`);

const isScript = ([, tag, attributes = ""]: RegExpMatchArray): boolean =>
  tag === "script" && !/\btype=["'][^"']*(?:json|template|importmap)/.test(attributes);
const scriptAttributes = (text: string): string =>
  [...text.matchAll(BLOCK)].map((block) => (isScript(block) ? block[2] : "")).join(" ");
const pascalCase = (name: string): string => name.replace(/(?:^|-)(\w)/g, (_, first: string) => first.toUpperCase());

export function componentGrammar(_path: string, text: string): string {
  const lang = /\blang=["']?(tsx|ts|typescript)\b/.exec(scriptAttributes(text))?.[1];
  if (lang === undefined) return "javascript";
  return lang === "tsx" ? "tsx" : "typescript";
}

/** Only under `<script setup>` does a Vue template see the script's own names. */
export function hasSetupScript(text: string): boolean {
  return /\ssetup\b/.test(scriptAttributes(text));
}

export function componentAsScript(text: string, bindings: RegExp | undefined): string {
  let script = "";
  for (const block of text.matchAll(BLOCK)) {
    const code = isScript(block) ? (block[3] ?? "") : "";
    script += namesCalledIn(text.slice(script.length, block.index), bindings);
    script += `;${blank(block[0].slice(1, block[0].length - code.length))}${bridgeGrammarGaps(code)}`;
  }
  return script + namesCalledIn(text.slice(script.length), bindings);
}

function namesCalledIn(markup: string, bindings: RegExp | undefined): string {
  const names: [offset: number, name: string][] = [];
  for (const tag of markup.matchAll(COMPONENT_TAG)) names.push([tag.index + 1, pascalCase(tag[1] ?? "")]);
  for (const binding of bindings ? markup.matchAll(bindings) : []) {
    const { handler, code } = binding.indices?.groups ?? {};
    const [start, end] = handler ?? code ?? [0, 0];
    const written = markup.slice(start, end).replace(/'[^']*'/g, blank);
    for (const call of `${written}${handler && /^[\w$.]+$/.test(written) ? "(" : ""}`.matchAll(CALLED_NAME)) {
      if (!KEYWORDS.has(call[0].split(".")[0] ?? "")) names.push([start + call.index, call[0]]);
    }
  }
  // The semicolon keeps a script's last line from running on into the first name.
  let script = markup.startsWith("</") ? ";" : "";
  for (const [offset, name] of names.sort(([a], [b]) => a - b)) {
    if (offset <= script.length) continue;
    script += `${blank(markup.slice(script.length, offset - 1))}${markup[offset - 1] === "\n" ? "\n" : ";"}${name}`;
  }
  return script + blank(markup.slice(script.length));
}

/** The component is a symbol named after its file, and the file's default export. Its markup's calls are its own. */
export function visitComponent(root: SyntaxNode, file: Scope, path: string): void {
  const name = pascalCase((stemOf(path) === "index" && nameOf(folderOf(path))) || stemOf(path));
  const isWrittenOut = root.childrenOf("export_statement").some((statement) => statement.has("default"));
  const spec = { name, node: root, signatureStart: root.end, exported: true, reach: "outside" } as const;
  const implicit = isWrittenOut ? undefined : file.declare({ ...spec, kind: "function" });
  const called = root.children.flatMap((statement) => (isBareName(statement) ? statement.children : []));
  root.children = root.children.filter((statement) => !isBareName(statement));
  visitProgram(root, file);

  const component = implicit ?? anonymousDefault(file);
  if (component) {
    component.name = name;
    file.alias(DEFAULT_EXPORT, component.ref, "outside");
  }
  const markup = file.block(component);
  for (const node of called) markup.refer("calls", reach(node, markup), node);
}

function isBareName({ type, children: [expression] }: SyntaxNode): boolean {
  return type === "expression_statement" && /^(?:identifier|member_expression)$/.test(expression?.type ?? "");
}

function anonymousDefault(file: Scope): Draft | undefined {
  const declared = file.declared(DEFAULT_EXPORT);
  return declared?.kind === "alias" ? undefined : declared;
}
