export default {
  language: "rust",
  files: {
    "Cargo.toml": '[package]\nname = "shop"\n',
    "src/lib.rs": "mod app;\nmod words;\n",
    "src/words.rs": `/// Greets a person.
#[inline]
pub fn greet(name: &str) -> &str {
    name
}

pub trait Runner {
    fn run(&self);
}
`,
    "src/app.rs": `use crate::words::{greet, Runner};

struct App;

impl Runner for App {
    fn run(&self) { greet("you"); }
}

fn other(greet: fn()) { greet() }
`,
  },
  callee: {
    node: "src/words.rs#greet",
    kind: "function",
    signature: "pub fn greet(name: &str) -> &str",
    doc: "Greets a person.",
    startLine: 2,
    endLine: 5,
  },
  caller: "src/app.rs#App.run",
  shadowing: { node: "src/app.rs#other" },
  inheritance: {
    child: "src/app.rs#App~2",
    rel: "implements",
    parent: "src/words.rs#Runner",
    override: "src/app.rs#App.run",
    overridden: "src/words.rs#Runner.run",
  },
  testPath: "tests/words.rs",
  nested: (text, expression) => `${text}const X: u8 = ${expression};\n`,
};
