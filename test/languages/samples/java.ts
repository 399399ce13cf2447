export default {
  language: "java",
  files: {
    "src/main/java/lib/Base.java": `package lib;

public class Base {
  /** Greets a person. */
  public static String greet(String name) {
    return name;
  }

  public void run() {}
}
`,
    "src/main/java/app/App.java": `package app;

import static lib.Base.greet;

import lib.Base;

class App extends Base {
  @Override public void run() { greet("you"); }
}

class Other {
  String greet(String name) { return name; }
  void other() { greet("me"); }
}
`,
  },
  callee: {
    node: "src/main/java/lib/Base.java#Base.greet",
    kind: "method",
    signature: "public static String greet(String name)",
    doc: "Greets a person.",
    startLine: 5,
    endLine: 7,
  },
  caller: "src/main/java/app/App.java#App.run",
  shadowing: { node: "src/main/java/app/App.java#Other.other" },
  inheritance: {
    child: "src/main/java/app/App.java#App",
    rel: "extends",
    parent: "src/main/java/lib/Base.java#Base",
    override: "src/main/java/app/App.java#App.run",
    overridden: "src/main/java/lib/Base.java#Base.run",
  },
  testPath: "src/test/java/lib/BaseTest.java",
  nested: (text, expression) => `${text}class Deep { int x = ${expression}; }\n`,
};
