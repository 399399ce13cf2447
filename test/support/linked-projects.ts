// Miniature projects in which one file's edges hang on small details of the others. One declaration takes one line,
// so that deleting a line mostly leaves code that parses.
export const linkedProjects = {
  "Java overloads": {
    "lib/Shape.java": `package lib;
public interface Shape {
  void draw(int size);
  void draw(Pen pen);
}
`,
    "lib/Pen.java": `package lib;
public class Pen
  extends Tool
{
  public Pen() {}
  public Pen(int width) {}
  public Shape trace(String name) { return null; }
  public Pen trace(Pen other, int times) { return this; }
}
`,
    "lib/Tool.java": `package lib;
public class Tool {
  public Shape trace(Object any) { return null; }
  public static void sharpenQuickly(Tool tool) {}
  public static void sharpenQuickly(Pen pen) {}
}
`,
    "app/Box.java": `package app;
import lib.*;
import static lib.Tool.sharpenQuickly;
class Box implements Shape {
  public void draw(int size) { new Pen(size).trace("a").draw(1); }
  public void draw(Pen pen) { sharpenQuickly(pen); pen.trace(pen, 2).trace(pen).draw(pen); }
}
`,
  },
  "Kotlin and C# extensions": {
    "lib/Types.kt": `package lib
open class Animal
class Dog : Animal()
class Cat : Animal()
`,
    "lib/Sounds.kt": `package lib
fun Animal.speak() = Cat()
fun Dog.speak() = Dog()
fun Cat.purr() {}
`,
    "app/Main.kt": `package app
import lib.*
fun main(dog: Dog, cat: Cat) { dog.speak().speak(); cat.speak().purr() }
`,
    "Shop/Usings.cs": `global using Shop.Core;
global using Shop.Text;
`,
    "Shop/Core/Cart.cs": `namespace Shop.Core;
public partial class Cart {
  public Cart() {}
  public Cart Add(int count) => this;
}
`,
    "Shop/Core/Cart.Items.cs": `namespace Shop.Core;
public partial class Cart {
  public Cart Add(string name) => this;
}
`,
    "Shop/Text/Printing.cs": `using Shop.Core;
namespace Shop.Text;
public static class Printing {
  public static Cart Print(this Cart cart) => cart;
}
`,
    "Shop/Till.cs": `class Till {
  void Run() { new Cart().Add("a").Print().Add(1); }
}
`,
  },
  "Go interfaces": {
    "go.mod": "module example.com/shop\n",
    "store/store.go": `package store
type Reader interface {
	Read(key string) Item
}
type Store interface {
	Reader
	Write(item Item)
	Close()
}
type Item struct{}
func (i Item) Size() int { return 0 }
`,
    "disk/disk.go": `package disk
import "example.com/shop/store"
type Disk struct {
	base
}
func (d *Disk) Read(key string) store.Item { return store.Item{} }
func (d *Disk) Write(item store.Item) { d.Close() }
`,
    "disk/base.go": `package disk
type base struct{}
func (b base) Close() {}
func Open() *Disk { return nil }
`,
    "main.go": `package main
import "example.com/shop/disk"
func main() { disk.Open().Read("a").Size(); disk.Open().Close() }
`,
  },
  "C and C++ prototypes": {
    "include/list.h": `#include "node.h"
int list_size(struct node *list);
namespace geo { int area(int width, int height = 1); }
`,
    "include/node.h": `struct node { int value; };
#define LIMIT 1
`,
    "other/node.h": `struct node { int value; };
#define LIMIT 2
`,
    "include/shape.hpp": `class Shape {
public:
  Shape();
  virtual void draw(int size);
  virtual void draw(Shape *other);
};
`,
    "src/shape.cpp": `#include "shape.hpp"
#include "list.h"
Shape::Shape() {}
void Shape::draw(int size) {}
void Shape::draw(Shape *other) {}
int geo::area(int width, int height) { return LIMIT; }
`,
    "src/list.c": `#include "list.h"
static int helper(void) { return LIMIT; }
int list_size(struct node *list) { return list->value + helper(); }
`,
    "src/main.cpp": `#include "list.h"
#include "shape.hpp"
using namespace geo;
class Box : public Shape { void draw(int size) { Shape::draw(area(size)); } };
int main(struct node *list) { return list_size(list) + list->value; }
`,
  },
  "TypeScript re-exports and manifests": {
    "tsconfig.json": `{ "compilerOptions": { "paths": {
"@app/*": ["./src/*"],
"unused": ["./unused"] } } }
`,
    "packages/core/package.json": `{
"name": "core",
"main": "./entry.ts",
"private": true }
`,
    "packages/core/entry.ts": `export * from "./engine";
export { start as boot } from "./engine";
`,
    "packages/core/index.ts": "export function boot() {}\n",
    "packages/core/engine.ts": `export class Engine { run() {} }
export function start(): Engine { return new Engine(); }
export const tools = {
  tune() {},
};
`,
    "src/barrel.js": `export * from "core";
export { Engine as default } from "core";
`,
    "src/main.ts": `import Motor, { boot, tools } from "@app/barrel";
class Turbo extends Motor { run() { boot().run(); tools.tune(); } }
`,
  },
  "Rust crates and traits": {
    "core/Cargo.toml": '[package]\nname = "shop-core"\n',
    "core/src/lib.rs": `mod cart;
mod price;
pub use cart::*;
pub use price::Priced;
`,
    "core/src/cart.rs": `pub struct Cart;
impl Cart { pub fn new() -> Self { Cart } }
impl Cart { pub fn total(&self) {} }
`,
    "core/src/price.rs": `use crate::Cart;
pub trait Priced { fn total(&self); fn tax(&self) {} }
impl Priced for Cart { fn total(&self) {} }
`,
    "app/Cargo.toml": '[package]\nname = "app"\n[dependencies]\nshop-core = { path = "../core" }\n',
    "app/src/main.rs": `use shop_core::{Cart, Priced};
fn main() { let cart = Cart::new(); cart.total(); cart.tax(); }
`,
  },
  "Swift labels and Ruby's reopened classes": {
    "Sources/Kit/Pen.swift": `protocol Tool { func use(on page: Int) }
struct Pen {
  func move(to x: Int) -> Pen { self }
  func move(by x: Int) -> Pen { self }
}
`,
    "Sources/Kit/Ink.swift": `extension Pen: Tool { func use(on page: Int) { move(by: page) } }
extension Tool { func clean() {} }
`,
    "Sources/App/main.swift": `import Kit
func run(pen: Pen) { pen.move(to: 1).use(on: 2); pen.clean() }
`,
    "lib/cart.rb": `module Shop
  class Cart; include Totals; end
  class Cart; def add; total; end; end
end
`,
    "lib/totals.rb": `module Shop
  module Totals; def total; end; end
  class Cart; def total; super; end; end
end
`,
    "lib/till.rb": "Shop::Cart.new.total\n",
  },
};
