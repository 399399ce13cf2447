export default {
  language: "c",
  files: {
    "src/lib.h": `/* Greets a person. */
static inline int greet(const char *name) {
  return name != 0;
}
`,
    "src/app.c": `#include "lib.h"

int run(void) { return greet("you"); }

int other(int (*greet)(void)) { return greet(); }
`,
  },
  callee: {
    node: "src/lib.h#greet",
    kind: "function",
    signature: "static inline int greet(const char *name)",
    doc: "Greets a person.",
    startLine: 2,
    endLine: 4,
  },
  caller: "src/app.c#run",
  shadowing: { node: "src/app.c#other" },
  inheritance: "C has no inheritance",
  testPath: "src/test_lib.c",
  nested: (text, expression) => `${text}int x = ${expression};\n`,
};
