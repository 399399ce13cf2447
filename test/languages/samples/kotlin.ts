export default {
  language: "kotlin",
  files: {
    "lib/Lib.kt": `package lib

/** Greets a person. */
fun greet(name: String): String {
  return name
}

open class Base {
  open fun start() {}
}
`,
    "app/App.kt": `package app

import lib.Base
import lib.greet

class App : Base() {
  override fun start() { greet("you") }
}

fun other(greet: (String) -> Unit) = greet("me")
`,
  },
  callee: {
    node: "lib/Lib.kt#greet",
    kind: "function",
    signature: "fun greet(name: String): String",
    doc: "Greets a person.",
    startLine: 4,
    endLine: 6,
  },
  caller: "app/App.kt#App.start",
  shadowing: { node: "app/App.kt#other" },
  inheritance: {
    child: "app/App.kt#App",
    rel: "extends",
    parent: "lib/Lib.kt#Base",
    override: "app/App.kt#App.start",
    overridden: "lib/Lib.kt#Base.start",
  },
  testPath: "src/commonTest/kotlin/LibTest.kt",
  nested: (text, expression) => `${text}val x = ${expression}\n`,
};
