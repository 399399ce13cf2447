export default {
  language: "go",
  files: {
    "go.mod": "module example.com/shop\n",
    "lib/lib.go": `package lib

// Greet greets a person.
func Greet(name string) string {
	return name
}

type Runner interface {
	Run()
}
`,
    "app/app.go": `package app

import . "example.com/shop/lib"

type App struct{}

func (a *App) Run() { Greet("you") }

func other(Greet func()) { Greet() }
`,
  },
  callee: {
    node: "lib/lib.go#Greet",
    kind: "function",
    signature: "func Greet(name string) string",
    doc: "Greet greets a person.",
    startLine: 4,
    endLine: 6,
  },
  caller: "app/app.go#App.Run",
  shadowing: { node: "app/app.go#other" },
  inheritance: {
    child: "app/app.go#App",
    rel: "implements",
    parent: "lib/lib.go#Runner",
    override: "app/app.go#App.Run",
    overridden: "lib/lib.go#Runner.Run",
  },
  testPath: "lib/lib_test.go",
  nested: (text, expression) => `${text}var x = ${expression}\n`,
};
