// Sound but extreme files, for the built binary: long chains, many namesakes, long lists. They reach the linker too.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { WIKIPLANE } from "../support/measure.mjs";
import { expand } from "./growth.mjs";

const LENGTH = 400_000;
/** Starting takes some of the time, so four times the input should take less than four times as long. */
const FAST_GROWTH = 6;
const TELLING_SECONDS = 3;

/** A file's name, what it starts with, what is repeated, and what it ends with. */
export const PROJECTS = [
  ["a.ts", "", "class C§ extends C¶ { m() { this.n(); } }\n"],
  ["a.ts", "", "const a§ = a¶; a§();\n"],
  ["a.ts", "", "type T§ = T¶; function f§(a: T§) { a.m(); }\n"],
  ["a.ts", "", "function f() { f(); }\n"],
  ["a.ts", "", "interface I { m§(): I }\nfunction f§(a: I) { a.m§(); }\n"],
  ["a.ts", "a", ".b§()\n"],
  ["a.ts", "f(", "g§,\n", ")"],
  ["a.ts", "let a = b;\n", "a = a.c§();\n"],
  ["a.ts", "const app = express();\n", "const r§ = Router(); r¶.use('/a', r§); r§.get('/b', f);\n"],
  ["a.py", "", "def f§(): return f¶()\nf§().m()\n"],
  ["a.py", "class A:\n", "    def m§(self): self.x = self.x.m¶()\n"],
  ["a.py", "", "from m§ import *\nf§()\n"],
  ["a.py", "class A(", "B§,\n", "): pass"],
  ["a.java", "class A {\n", "void m(T§ a) { m(a); }\n", "}"],
  ["a.cs", "namespace N;\n", "partial class A { void M§() { M¶(); } }\n"],
  ["a.go", "package a\n", "type I§ interface { M§() }\ntype S§ struct{}\nfunc (s S§) M§() {}\n"],
  ["a.rs", "struct A;\n", "impl A { fn m§(&self) { self.m¶(); } }\n"],
  ["a.rb", "", "class A\n  include M§\n  def m§; m¶; end\nend\n"],
  ["a.cpp", "", "namespace n { int f§(); }\nusing namespace u§;\nint g§() { return n::f§(); }\n"],
  ["a.swift", "class A {}\n", "extension A { func m§() { m¶() } }\n"],
  ["a.md", "", "# Same\n[[a#Same]] [x](#same-§)\n"],
  ["a.md", "---\naliases:\n", "  - a§\n", "---\n"],
  ["a.md", "", "[[b§]] `c§` #t§ "],
  ["a.yaml", "openapi: 3.1.0\npaths:\n", "  /a§: {get: {operationId: same, parameters: [$ref: '#/no§']}}\n"],
  ["a.yaml", "openapi: 3.1.0\ncomponents:\n schemas:\n", "  S§: {allOf: [$ref: '#/components/schemas/S¶']}\n"],
];

/** Says what is wrong with a build of that file, if anything is. */
export function faultInBuilding([name, before, unit, after]) {
  const build = (length) => {
    const root = mkdtempSync(join(tmpdir(), "wikiplane-fuzz-"));
    writeFileSync(join(root, name), expand({ before, unit, after }, length));
    const command = ["timeout", "200", ...WIKIPLANE, "status", "--backend", "memory", "--root", root];
    const { status, stdout, stderr } = spawnSync("/usr/bin/time", ["-f", "%U", ...command], { encoding: "utf8" });
    rmSync(root, { recursive: true });
    const failure = status === 0 ? /the parser (?:crashed|ran out).*/.exec(stdout)?.[0] : stderr.slice(0, 400);
    return { failure, seconds: Number(stderr.trim().split("\n").at(-1)) };
  };
  const { failure, seconds } = build(LENGTH);
  if (failure || seconds < TELLING_SECONDS) return failure;
  const quarter = build(LENGTH / 4).seconds;
  return seconds > quarter * FAST_GROWTH && `${quarter} s at ${LENGTH / 4} characters, ${seconds} s at ${LENGTH}`;
}
