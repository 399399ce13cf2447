// Prints, as JSON lines, which files of a checkout call which of its functions and methods, according to Go's own
// type checker. Test files are included; files that the default build constraints leave out are not.
//
//	go run . <checkout>
//
// The checkout is one module, and the go command must be able to load its dependencies.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"log"
	"maps"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

type declaration struct {
	Path string `json:"path"`
	Name string `json:"name"`
	Line int    `json:"line"`
}

type record struct {
	File   string       `json:"file,omitempty"`
	Callee *declaration `json:"callee,omitempty"`
	Caller string       `json:"caller,omitempty"`
}

// A package is loaded once on its own and once with its tests, so lines are kept as a set.
type report struct {
	root  string
	lines map[string]bool
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: go run . <checkout>")
	}
	root := must(filepath.EvalSymlinks(must(filepath.Abs(flag.Arg(0)))))
	loaded := must(packages.Load(&packages.Config{Mode: packages.LoadAllSyntax, Dir: root, Tests: true}, "./..."))
	if packages.PrintErrors(loaded) > 0 {
		log.Fatal("the checkout does not type-check, so its calls would be incomplete")
	}
	found := report{root: root, lines: map[string]bool{}}
	for _, pkg := range loaded {
		for _, file := range pkg.Syntax {
			found.addFile(pkg, file)
		}
	}
	for _, line := range slices.Sorted(maps.Keys(found.lines)) {
		fmt.Println(line)
	}
}

func (r report) addFile(pkg *packages.Package, file *ast.File) {
	caller, inside := r.relative(pkg.Fset.PositionFor(file.Package, false))
	if !inside {
		return
	}
	r.add(record{File: caller})
	for node := range ast.Preorder(file) {
		call, isCall := node.(*ast.CallExpr)
		if !isCall {
			continue
		}
		function, isFunction := typeutil.Callee(pkg.TypesInfo, call).(*types.Func)
		if !isFunction {
			continue
		}
		position := pkg.Fset.PositionFor(function.Origin().Pos(), false)
		if path, inside := r.relative(position); inside {
			r.add(record{Callee: &declaration{path, function.Name(), position.Line}, Caller: caller})
		}
	}
}

func (r report) relative(position token.Position) (path string, inside bool) {
	path, err := filepath.Rel(r.root, position.Filename)
	return filepath.ToSlash(path), err == nil && filepath.IsLocal(path)
}

func (r report) add(line record) {
	r.lines[string(must(json.Marshal(line)))] = true
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
