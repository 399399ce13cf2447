export default {
  language: "php",
  files: {
    "src/lib.php": `<?php
namespace Lib;

/** Greets a person. */
function greet(string $name): string {
    return $name;
}

class Base { public function run() {} }
`,
    "src/App.php": `<?php
namespace Shop;

use Lib\\Base;
use function Lib\\greet;

class App extends Base { public function run() { greet("you"); } }

function other($greet) { $greet(); }
`,
  },
  callee: {
    node: "src/lib.php#Lib\\greet",
    kind: "function",
    signature: "function greet(string $name): string",
    doc: "Greets a person.",
    startLine: 5,
    endLine: 7,
  },
  caller: "src/App.php#Shop\\App::run",
  shadowing: { node: "src/App.php#Shop\\other" },
  inheritance: {
    child: "src/App.php#Shop\\App",
    rel: "extends",
    parent: "src/lib.php#Lib\\Base",
    override: "src/App.php#Shop\\App::run",
    overridden: "src/lib.php#Lib\\Base::run",
  },
  testPath: "src/AppTest.php",
  nested: (text, expression) => `${text}$x = ${expression};\n`,
};
