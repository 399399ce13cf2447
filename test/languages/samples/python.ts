export default {
  language: "python",
  files: {
    "pkg/lib.py": `def greet(name: str) -> str:
    """Greets a person."""
    return name

class Base:
    def run(self): pass
`,
    "pkg/app.py": `from .lib import Base, greet

class App(Base):
    def run(self): greet("you")

def other(greet): greet()
`,
  },
  callee: {
    node: "pkg/lib.py#greet",
    kind: "function",
    signature: "def greet(name: str) -> str",
    doc: "Greets a person.",
    startLine: 1,
    endLine: 3,
  },
  caller: "pkg/app.py#App.run",
  shadowing: { node: "pkg/app.py#other" },
  inheritance: {
    child: "pkg/app.py#App",
    rel: "extends",
    parent: "pkg/lib.py#Base",
    override: "pkg/app.py#App.run",
    overridden: "pkg/lib.py#Base.run",
  },
  testPath: "pkg/test_lib.py",
  nested: (text, expression) => `${text}x = ${expression}\n`,
};
