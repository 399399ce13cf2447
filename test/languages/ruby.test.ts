import { expect, test } from "vitest";
import { graphOf } from "../support/graph.js";

const store = "module Db\n class Store\n  def self.open = new\n  def save; end\n end\nend";
const SAVE = "store.rb#Db.Store.save";

test("symbols have kinds and visibility", async () => {
  const graph = await graphOf({
    "a.rb": `module A
  LIMIT = 1
  Point = Struct.new(:x) do
    def norm; end
  end
  class Box
    attr_accessor :lid
    alias top lid
    private
    def hide; end
    def self.make; end
  end
end
def helper; end`,
  });
  expect(graph.symbols("a.rb").map((s) => `${s.kind} ${s.key} ${s.exported}`)).toEqual([
    "module A true",
    "const A.LIMIT true",
    "class A.Point true",
    "method A.Point.x true",
    "method A.Point.norm true",
    "class A.Box true",
    "method A.Box.lid true",
    "method A.Box.top true",
    "method A.Box.hide false",
    "method A.Box.make true",
    "function helper true",
  ]);
});

test.each([
  "Db::Store.new.save",
  "store = ::Db::Store.open\nstore&.save",
  "Db::Store.new.tap { |s| s.send(:save) }",
  "STORE = Db::Store.new.freeze\nSTORE.save",
  "module Db\n class Store\n  def f = save\n end\nend",
  "class Db::Store\n def f = save\nend",
  "module Db\n class A < Store\n  def save = super\n end\nend",
  "class A\n include Db\n def f = Store.new.save\nend",
  "class A\n attr_reader :s\n def f = s.save\n def initialize\n  @s = Db::Store.new\n end\nend",
  "class A\n def s = @s ||= Db::Store.new\n def f = s.save\nend",
  "describe 'it' do\n before { @s = Db::Store.new }\n it('saves') { @s.save }\nend",
])("resolves %j", async (text) => {
  const graph = await graphOf({ "store.rb": store, "a.rb": text });
  expect(graph.sourcesOf(SAVE)).toEqual([expect.stringMatching(/^a\.rb.*(?<!\?)$/)]);
});

test.each([
  "class Db::Other\n def f = Store.new.save\nend",
  "s = Db::Store.new\ndef f = s.save",
  "s = Db::Store.new\nall.each { |s| s.save }",
  "class A < Db::Store\n def f\n  save = 1\n  save\n end\nend",
  "class A < Db::Store\n def f(x) = x.instance_eval { save }\nend",
])("does not resolve %j", async (text) => {
  expect((await graphOf({ "store.rb": store, "a.rb": text })).sourcesOf(SAVE)).toEqual([]);
});

test("a constant written around a class wins over an inherited one, and a base may share the class's name", async () => {
  const graph = await graphOf({
    "base.rb": "class Error\n SIZE = 1\nend",
    "a.rb": "module A\n SIZE = 2\n class Error < Error\n  def f = SIZE\n end\nend",
  });
  expect(graph.targetsOf("a.rb#A.Error", "extends")).toEqual(["base.rb#Error"]);
  expect(graph.targetsOf("a.rb#A.Error.f", "uses")).toEqual(["a.rb#A.SIZE"]);
});

test("mixins come before the superclass, and a class's methods are apart from its instances'", async () => {
  const graph = await graphOf({
    "a.rb": `class P
  def f; end
end
class C < P
  module M
    def f; end
  end
  include M
  class << self
    def g = new.g
  end
  def g = f
end
C.g`,
  });
  expect(graph.targetsOf("a.rb#C.g~2")).toEqual(["a.rb#C.M.f"]);
  expect(graph.targetsOf("a.rb#C.g")).toEqual(["a.rb#C", "a.rb#C.g~2"]);
  expect(graph.targetsOf("a.rb")).toEqual(["a.rb#C.g"]);
});

test.each([
  'require "shop/cart"',
  'require_relative "../lib/shop/cart"',
  'autoload :Cart, "shop/cart"',
  'require File.expand_path("../../lib/shop/cart", __FILE__)',
])("follows %s", async (text) => {
  const graph = await graphOf({ "lib/shop/cart.rb": "", "bin/json.rb": "", "bin/a.rb": `require "json"\n${text}` });
  expect(graph.targetsOf("bin/a.rb", "references")).toEqual(["lib/shop/cart.rb"]);
});

test("a require is followed when the root is the gem's own folder", async () => {
  const graph = await graphOf({ "cart.rb": "", "a.rb": 'require "shop/cart"' }, "shop");
  expect(graph.targetsOf("a.rb", "references")).toEqual(["cart.rb"]);
});

test("a method's doc stands above its sig and its visibility", async () => {
  const graph = await graphOf({
    "a.rb": `class A
  # Typed.
  sig { void }
  def a
  end
  # Hidden.
  private def b
  end
  # Both.
  sig { void }
  private memoize def c
  end
end`,
  });
  expect(graph.symbols("a.rb").map((s) => `${s.startLine}-${s.endLine} ${s.signature}: ${s.doc}`)).toEqual([
    "1-13 class A: ",
    "3-5 def a: Typed.",
    "7-8 def b: Hidden.",
    "10-12 def c: Both.",
  ]);
});
