export default {
  language: "cpp",
  files: {
    "src/lib.hpp": `namespace lib {
/// Greets a person.
inline int greet(const std::string& name) {
  return name.size();
}

struct Base {
  virtual void run() = 0;
};
}
`,
    "src/app.cpp": `#include "lib.hpp"

struct App : lib::Base {
  void run() override { lib::greet("you"); }
};

using namespace lib;
void other(std::function<void()> greet) { greet(); }
`,
  },
  callee: {
    node: "src/lib.hpp#greet",
    kind: "function",
    signature: "inline int greet(const std::string& name)",
    doc: "Greets a person.",
    startLine: 3,
    endLine: 5,
  },
  caller: "src/app.cpp#App.run",
  shadowing: { node: "src/app.cpp#other" },
  inheritance: {
    child: "src/app.cpp#App",
    rel: "extends",
    parent: "src/lib.hpp#Base",
    override: "src/app.cpp#App.run",
    overridden: "src/lib.hpp#Base.run",
  },
  testPath: "src/lib_test.cpp",
  nested: (text, expression) => `${text}int x = ${expression};\n`,
};
