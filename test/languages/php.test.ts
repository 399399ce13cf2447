import { expect, test } from "vitest";
import { graphOf } from "../support/graph.js";

const php = (strings) => `<?php\n${strings.raw[0]}`;
const store = php`namespace Db;
class Store { function save() {} static function open(): static {} }
function connect(): Store {}`;
const SAVE = "store.php#Db\\Store::save";

test("symbols have kinds, full names and visibility", async () => {
  const graph = await graphOf({
    "a.php": php`namespace A;
const LIMIT = 1;
enum Suit { case Red; }
class Box {
  const SIZE = 1;
  private int $size;
  function __construct(public Suit $suit) {}
  #[Test]
  function size() {}
}`,
  });
  expect(graph.symbols("a.php").map((s) => `${s.kind} ${s.key} ${s.exported}`)).toEqual([
    "const A\\LIMIT true",
    "enum A\\Suit true",
    "class A\\Box true",
    "const A\\Box::SIZE true",
    "field A\\Box::$size false",
    "method A\\Box::__construct true",
    "field A\\Box::$suit true",
    "method A\\Box::size true",
  ]);
  expect(graph.symbols("a.php").at(-1)).toMatchObject({ signature: "function size()", test: true });
});

test.each([
  php`use Db\Store; (new Store)->save();`,
  php`use Db\{Store as S, function connect}; S::open()->save();`,
  php`use Db\{Store as S, function connect}; connect()?->save();`,
  php`namespace App; use Db as D; D\connect()->save();`,
  php`namespace Db; function f(?Store $s) { $s->save(); }`,
  php`namespace Db { function f(Store ...$all) { foreach ($all as $k => $s) $s->save(); } }`,
  php`namespace Db; /** @param array<int, Store> $all */ function f(array $all) { $all[0]->save(); }`,
  php`namespace Db; function f($s) { if ($s instanceof Store) $s->save(); }`,
  php`namespace Db; function f(Store $s) { return function () use ($s) { $s->save(); }; }`,
  php`namespace Db; class A { function __construct(private Store $s) {} function f() { $this->s->save(); } }`,
  php`namespace Db; class A { function f() { $this->s->save(); } function __construct(Store $s) { $this->s = $s; } private $s; }`,
  php`namespace Db; class A { private $s; function f() { if ($this->s instanceof Store) $this->s->save(); } }`,
  php`class A extends \Db\Store { function save() { parent::save(); } }`,
])("resolves %s", async (text) => {
  const graph = await graphOf({ "store.php": store, "a.php": text });
  expect(graph.sourcesOf(SAVE)).toEqual([expect.stringMatching(/^a\.php.*(?<!\?)$/)]);
});

test.each([
  php`namespace App; (new Store)->save();`,
  php`namespace Db; use Vendor\Store; (new Store)->save();`,
  php`namespace Db; $s = new Store; function f() { $s->save(); }`,
  php`namespace Db; function f(Store $s) { return function () { $s->save(); }; }`,
  php`namespace Db; function f($s) { if ($s instanceof Store) {} else { $s->save(); } }`,
])("does not resolve %s", async (text) => {
  expect((await graphOf({ "store.php": store, "a.php": text })).sourcesOf(SAVE)).toEqual([]);
});

test("a trait wins over the parent, and may be renamed", async () => {
  const graph = await graphOf({
    "a.php": php`trait T { function f() {} function g() {} } class P { function f() {} }
class C extends P { use T { g as h; } function run() { $this->f(); static::h(); } }`,
  });
  expect(graph.targetsOf("a.php#C::run")).toEqual(["a.php#T::f", "a.php#T::g"]);
});

test("a function falls back to the global namespace, and an array may name a method", async () => {
  const graph = await graphOf({
    "helpers.php": php`function help() {}`,
    "a.php": php`namespace A; class C { function f() { help([$this, 'g']); } function g() {} }`,
  });
  expect(graph.targetsOf("a.php#A\\C::f")).toEqual(["helpers.php#help"]);
  expect(graph.targetsOf("a.php#A\\C::f", "uses")).toEqual(["a.php#A\\C::g"]);
});

test.each([
  php`require __DIR__ . '/../lib/x.php';`,
  php`require_once(dirname(__DIR__) . "/lib/x.php");`,
  php`include dirname(__FILE__, 2) . '/lib/x.php';`,
  php`include ROOT . 'lib/x.php';`,
])("follows %s", async (text) => {
  const graph = await graphOf({ "lib/x.php": php``, "web/a.php": text });
  expect(graph.targetsOf("web/a.php", "references")).toEqual(["lib/x.php"]);
});
