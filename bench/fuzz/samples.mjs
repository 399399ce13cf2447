// A small input of each kind that uses as much of its syntax as it can. The fuzzer damages and repeats parts of it.

export const FRONT_MATTER = `---
title: "Tide: mills" # why
aliases: [a1, "[[B]]", {c: d}]
tags:
  - &x sea
  - *x
key1: one: two
summary: >
  folded text
\tlinks: [[Note]]
created: 2024-01-31
---
`;

export const MARKDOWN = `${FRONT_MATTER}# Title1 {#id}

Text *a* __b__ \`code1()\` \`\`x\`\` [[Note1#Part|label]] ![[embed]] [t](a%20b.md#x "q") ![i](<c d.png>) [r][ref1] #tag1.^[a1.md:1-2, b.md#L3]
<a href="x.md" id="y">&amp; <!-- note --> %% hidden %% $x$ \\[ https://example.com/a ((block)) {{embed [[p]]}} ^block1

Setext
======
> [!note] quote
> - item
  1. nested
alias:: Luna

| a | b |
|---|---|
| [[c\\|d]] | e |

\`\`\`sh
$ npm run build1 && cat src/a1.ts
src/
├── a.ts
\`\`\`
    indented
[ref1]: docs/ref.md
[^1]: footnote @docs/more.md <!-- wikiplane-ignore broken_path -->
## Sources
# Citations
`;

export const CITATIONS = "A claim. ^[a1.md:1-2, b c.md#L3-L4; 7] `^[code]` [[page1|Label]] ^[x.md]\n\n```\n^[y]\n```\n";

export const REPLY = `<think>so {"a": 1}</think>\n\`\`\`json\n{"a1": ["b\\"", 1, {"c": null},], // note\n/* more */}\n\`\`\`\n`;

export const PAGE_REPLY = `\`\`\`md\n---\na: b\n---\n# T\n1| The mill turns with the tide. ^["a.md":1-2, 3] [^1] [2] ![i](x) <b> [[l|m]]\n\n## Sources\n- a\n\`\`\``;

export const QUESTION = `Why does "parseOrder1" in src/a1.ts:12 fail? Error: Can't find 'Emma' DEC-0054 C++ 索引 Loan::renew\n    at f (C:\\x\\y.js:1:2)\n  File "a.py", line 3, in g`;

export const ID =
  "team1::sym:src/C#/a.b.ts#Store.save~2:10-20 ../api:x.yaml#GET /pets/{id} [[Jan 31st, 2024|é]] %20___";

export const SHELL = `$ cd "a b" && X1=1 sudo rg -n -e 'a\\|[b]' "c\\"" src/*.ts | (head -1; make -C d all) > out 2>&1 -- x # c`;

export const SECRETS = `-----BEGIN RSA PRIVATE KEY-----\n"${"Qx7+".repeat(12)}==\\n" +\n-----END RSA PRIVATE KEY-----\nsk-ant-a1 ghp_a1 AKIA1 postgres://app:word@db/x?token=1`;

export const JSON_TEXT = `{\n  // c\n  "name": "a", "bin": {"b1": "./c"}, "exports": {"./*": ["./d/*.js"]},\n  "scripts": {"e1": "f && g"}, /* h */ "mcpServers": {"i1": {"j": [1, null,]}},\n}\n`;

export const TOML = `# c\n[project]\nname = "a"\ndependencies = ["b>=3", 'c']\n[mcp_servers.d1]\ne1 = { f = """g""" }\n[[bin]]\npath = "h"\n`;

export const GO_MODULE = "module a.io/b\nrequire (\n\tc.io/d1 v1.0.0 // indirect\n)\nreplace e => ../f\n";

export const MAKEFILE = "A := $(B)\ninclude x.mk\nall1 docs: lint \\\n  more\n\ttrue\nimage-%-$(D):\n\ttrue\n";

export const JUSTFILE = "alias s1 := serve\nmod db\nimport 'a'\n[private]\n@serve1 port='80': b\n  true\n";

export const SPEC = `openapi: 3.1.0
info: {title: Pets, description: "<p>All *pets*. More</p>"}
servers: [{url: "https://a/{v}/"}]
paths:
  /pets1/{id}:
    parameters: [{name: id1, in: path}]
    get:
      summary: a: b
      responses: {"200": {content: {text/xml: {schema: {$ref: "#/components/schemas/Pet1"}}}}}
components:
  schemas:
    Pet1: {allOf: [{$ref: "#/components/schemas/Pet0"}], properties: {a1: {items: {enum: [x, y]}}}}
`;

export const JSON_SPEC = `{"swagger": "2.0", "basePath": "/v1/", "paths": {"/a1": {"get": {"parameters": [{"in": "body", "schema": {"$ref": "#/definitions/T1"}}]}}, "/b": {}},\n"definitions": {"T1": {"allOf": [{"$ref": "#/definitions/T0"}], "description": "x \\" y"}, "U": {}}}`;

export const RESTRUCTURED = `.. _label1:\n\n=====\nTitle1 :mod:\`a\`\n=====\n\n.. module:: a.b\n.. function:: f1(x)\n\n   See :func:\`~a.f\` and \`\`code\`\`, \`link <x>\`_::\n\n      literal\n\nPart\n----\n`;

export const SUBTITLES = `WEBVTT\n\nNOTE a\n\n1\n00:00:01,000 --> 00:00:02.000 align:start\n<v Ann>{\\an8}Hello1 <i>you</i> &amp;\n\nAnn Lee: Yes\n[00:01] Bob: No\n`;

export const CODE = {
  python: `"""Doc."""\nfrom .a import (b as c, d)\n@app.get("/x/{id}")\nasync def f1(a: list[int] = 1, *b) -> "T":\n    if not a: return f"{a!r:{b}}" + r'\\'' \\\n        .g(lambda x: -x ** 2)[1:2]\n    elif b: pass\nclass A1(B): x = [y for y in {1: (2,)} if y] # c\napp.include_router(r1, prefix="/v")\n`,
  perl: `package A1::B; use C qw(d e);\n=head2 f1\n\nDoc.\n\n=cut\nsub f1 { my ($s, @a) = @_; $s->g(<<E, q{a{b}}, "x\\"")->{k}[0] / 2;\ntext\nE\n s/a/b/g if /x/; # c\n C->new(&h, %$s); }\n__END__\n`,
  javascript: `/** Doc. */\nimport type { A } from "./a";\nconst app1: T<U> = express();\napp1.use("/v", r1);\napp1.route("/a/:id").get(f, (a) => \`\${a}\`); // c\n@Controller("x") class B { @Get(":id") g() {} }\nexport type * from "b";\n`,
  go: `// Doc.\npackage a\nimport (\n\tb "c/d"\n)\ntype T1[K any] struct { E; f map[K][]*b.G \`h\` }\nfunc (t *T1[K]) M1(a, c int, r ...func() error) (x chan<- int) {\n\tif v, ok := a.(b.I); ok { go f(T{k: []int{1}}[a:c]) }\n\tfor _, i := range r { switch y := (i).(type) { case nil: } }\n\treturn /* e */ 'j' + "k"\n}\n`,
  java: `package a.b;\nimport static c.D.*;\n/** Doc. */\n@E(f = {1}) class G1<T extends H<T>> implements I {\n  Map<T, List<int[]>> j = new K<>() {};\n  void m1(T... a) throws L { if (a < b && (T) c instanceof M(var n)) x.y((p, q) -> switch (p) { case 1 -> G1::m1; default -> """\n t"""; }); }\n}\n`,
  php: `<?php\nnamespace A\\B;\nuse C\\{D, E as F};\n/** @return D */\n#[G(1)] final class H1 extends D { use I;\n  function m1(?D $a = null, ...$b): static { if ($a): echo "x {$a->y[1]} $b[0]"; endif; return fn($c) => [1 => [(int) $c?->z(<<<T\n t $a\n T)]]; }\n}\n?>\n<p><?= f(1) ?></p>\n`,
  component: `<!-- c -->\n<script setup lang="ts">\nlet a = 1;\n</script>\n<template><My-Part :a="b(c)" @d='e' {f}>{{ g }} {#if h}</My-Part></template>\n<style>a{}</style>`,
  c: `#if defined(A) /* c */\n#define B1(x) \\\n  x\n#else\nextern "C" {\n#endif\ntemplate <class T> class API_X C : D { Q_OBJECT __attribute__((a)) int f(R"(s)", 'c', "t") NOEXCEPT; }; // e\n`,
  managed: `#if A\n@B(c) fun <T> T.f1(a: Int) = "\${a}" /* c */\n#else\nclass D\n  constructor(val e: List<F>) { get() = when (g) { is H -> """i""" } }\n#endif // j\n`,
};
