"""Who calls what in a Python checkout, according to jedi (`pip install jedi pytest`).

    python bench/oracles/python.py <checkout>

A callee is a `def` or a `class`, at any depth. `@overload` signatures and their implementation are one callee, at the
implementation. A property is not a callee, and `C()` calls the class, not its `__init__`.

A call is `f()`, `x.f()` or a decorator. Its callee is the definition that jedi finds for the called name, through
imports. Where that is only a variable, as after `g = f`, it is the function or class that jedi infers the variable to
hold. Dispatch is static: an override is not called through its base. A parameter has the type of its annotation,
default or pytest fixture; it is not guessed from the arguments of callers.

Prints a JSON line {file} for each file analysed, and {callee: {path, name, line}, caller} for each distinct pair.
An overloaded callee also has `overloadsFrom`, the line of its first signature.
"""

import ast
import functools
import json
import sys
from pathlib import Path

import jedi
import pytest  # noqa: F401 - without it jedi silently fails to follow fixtures

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
PROPERTY_ENDINGS = ("property", ".setter", ".deleter")


@functools.cache
def parse(path):
    try:
        return ast.parse(path.read_bytes())
    except (SyntaxError, ValueError):
        return None


def is_decorated(node, endings):
    return any(ast.unparse(decorator).endswith(endings) for decorator in node.decorator_list)


@functools.cache
def callee_lines(path):
    """Maps the name and line of each definition in a file to the first and last such line of its callee."""
    lines = {}
    signatures = {}
    definitions = [node for node in ast.walk(parse(path)) if isinstance(node, DEFINITIONS)]
    for node in sorted(definitions, key=lambda node: node.lineno):
        if is_decorated(node, PROPERTY_ENDINGS):
            continue
        signatures.setdefault(node.name, []).append(node.lineno)
        span = (signatures[node.name][0], node.lineno)
        lines.update({(node.name, line): span for line in signatures[node.name]})
        if not is_decorated(node, "overload"):
            del signatures[node.name]
    return lines


def called_names(tree):
    for node in ast.walk(tree):
        called = [node.func] if isinstance(node, ast.Call) else getattr(node, "decorator_list", [])
        yield from (name for name in called if isinstance(name, (ast.Name, ast.Attribute)))


def callees_among(names, files):
    for name in names:
        if name.type in ("function", "class") and name.module_path in files:
            span = callee_lines(name.module_path).get((name.name, name.line))
            if span:
                yield name.module_path, name.name, *span


def callees_in(path, project, files):
    source = path.read_bytes().splitlines()
    for name in called_names(parse(path)):
        # `ast` counts bytes, and jedi characters.
        column = len(source[name.end_lineno - 1][: name.end_col_offset].decode(errors="replace")) - 1
        # A script that is asked again caches failures, and then loses most fixtures.
        script = jedi.Script(path=path, project=project)
        found = script.goto(name.end_lineno, column, follow_imports=True)
        if any(definition.type in ("statement", "param", "property") for definition in found):
            found += script.infer(name.end_lineno, column)
        yield from callees_among(found, files)


def main(root):
    jedi.settings.dynamic_params = False
    project = jedi.Project(root, added_sys_path=[str(folder) for folder in sorted(root.rglob("src"))])
    visible = (path for path in root.rglob("*.py") if not any(part[0] == "." for part in path.relative_to(root).parts))
    files = {path: path.relative_to(root).as_posix() for path in sorted(visible) if parse(path)}
    for path, caller in files.items():
        print(json.dumps({"file": caller}))
        for home, name, first, line in sorted(set(callees_in(path, project, files))):
            callee = {"path": files[home], "name": name, "line": line}
            if first != line:
                callee["overloadsFrom"] = first
            print(json.dumps({"callee": callee, "caller": caller}))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
