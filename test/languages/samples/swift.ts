export default {
  language: "swift",
  files: {
    "Sources/Lib/Lib.swift": `/// Greets a person.
public func greet(_ name: String) -> String {
  return name
}

open class Base {
  open func run() {}
}
`,
    "Sources/App/App.swift": `import Lib

class App: Base {
  override func run() { greet("you") }
}

func other(greet: (String) -> Void) { greet("you") }
`,
  },
  callee: {
    node: "Sources/Lib/Lib.swift#greet",
    kind: "function",
    signature: "public func greet(_ name: String) -> String",
    doc: "Greets a person.",
    startLine: 2,
    endLine: 4,
  },
  caller: "Sources/App/App.swift#App.run",
  shadowing: { node: "Sources/App/App.swift#other" },
  inheritance: {
    child: "Sources/App/App.swift#App",
    rel: "extends",
    parent: "Sources/Lib/Lib.swift#Base",
    override: "Sources/App/App.swift#App.run",
    overridden: "Sources/Lib/Lib.swift#Base.run",
  },
  testPath: "Tests/LibTests/LibTests.swift",
  nested: (text, expression) => `${text}let x = ${expression}\n`,
};
