// Who calls what in a TypeScript or JavaScript checkout, according to the TypeScript checker.
//
//   node bench/oracles/typescript.mjs <checkout>
//
// A callee is a named function, class or method (of a class, an object literal, an interface or a type literal), or a
// variable or property that is initialised with a function or class written in place. Overloads are one callee, at the
// implementation. Constructors are not callees: `new C()` calls the class. Nor is a variable or field that only has a
// function type, or that holds what a call returned.
//
// A call is `f()`, `new F()`, a tagged template, a decorator, a JSX element, `f.call()` or `f.apply()`. Its callee is
// what the checker finds for the called name, through imports. Where that is only a variable, as after `const { f } = o`,
// it is the callee whose type the variable has. Dispatch is static: an override is not called through its base.
//
// Prints a JSON line {file} for each file analysed, and {callee: {path, name, line}, caller} for each distinct pair.
// An overloaded callee also has `overloadsFrom`, the line of its first signature.
// Values that come from packages that are not installed have no type, so calls through them are not seen.
import { dirname, relative, resolve, sep } from "node:path";
import ts from "typescript";

const SUFFIXES = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];
const OPTIONS = {
  allowJs: true,
  strict: true,
  noEmit: true,
  types: [],
  jsx: ts.JsxEmit.Preserve,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
};

const root = resolve(process.argv[2] ?? ".");
const pathOf = (file) => relative(root, file.fileName).replaceAll(sep, "/");
const lineOf = (node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
const aliasesByFolder = new Map();

/** The path aliases of each tsconfig.json from a folder upwards. The outer ones stand in for workspace links. */
function aliasesAbove(folder) {
  if (!aliasesByFolder.has(folder)) {
    const config = ts.findConfigFile(folder, ts.sys.fileExists);
    const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} };
    const { paths, baseUrl, pathsBasePath } =
      (config && ts.getParsedCommandLineOfConfigFile(config, {}, host)?.options) ?? {};
    const outer = config && dirname(dirname(config));
    const rest = config && outer !== dirname(config) ? aliasesAbove(outer) : [];
    aliasesByFolder.set(folder, [{ ...OPTIONS, paths, baseUrl, pathsBasePath }, ...rest]);
  }
  return aliasesByFolder.get(folder);
}

function createProgram(fileNames) {
  const host = ts.createCompilerHost(OPTIONS);
  host.resolveModuleNameLiterals = (literals, from) =>
    literals.map(({ text }) => {
      const results = aliasesAbove(dirname(from)).map((options) => ts.resolveModuleName(text, from, options, host));
      return results.find((result) => result.resolvedModule) ?? results[0];
    });
  return ts.createProgram(fileNames, OPTIONS, host);
}

const isWrapper = (node) =>
  ts.isParenthesizedExpression(node) ||
  ts.isAssertionExpression(node) ||
  ts.isSatisfiesExpression(node) ||
  ts.isNonNullExpression(node);
const unwrap = (node) => (isWrapper(node) ? unwrap(node.expression) : node);
const isWrittenInPlace = (node) =>
  ts.isArrowFunction(node) || ts.isFunctionExpression(node) || ts.isClassExpression(node);

/** The name that a node calls, if it is a call. */
function calledName(node) {
  let called;
  if (ts.isCallOrNewExpression(node) || ts.isDecorator(node)) called = unwrap(node.expression);
  else if (ts.isTaggedTemplateExpression(node)) called = unwrap(node.tag);
  else if (ts.isJsxOpeningLikeElement(node) && !/^[a-z][^.]*$/.test(node.tagName.getText())) called = node.tagName;
  else return undefined;
  if (ts.isPropertyAccessExpression(called) && /^(?:call|apply)$/.test(called.name.text)) {
    if (checker.getTypeAtLocation(called.expression).getCallSignatures().length > 0) called = unwrap(called.expression);
  }
  if (ts.isPropertyAccessExpression(called)) return called.name;
  return ts.isIdentifier(called) ? called : undefined;
}

/** The name of the callee that a declaration declares, if it declares one. */
function calleeName(node) {
  if (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) return node.name;
  if (ts.isMethodDeclaration(node) || ts.isMethodSignature(node)) return node.name;
  if (isWrittenInPlace(node)) {
    let holder = node.parent;
    while (isWrapper(holder)) holder = holder.parent;
    return calleeName(holder) ?? node.name;
  }
  if (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node)) {
    return node.initializer && isWrittenInPlace(unwrap(node.initializer)) ? node.name : undefined;
  }
  // JavaScript declares by assignment: `exports.f = function () {}`.
  const assignment = ts.isPropertyAccessExpression(node) ? node.parent : node;
  const isDeclaring = ts.isBinaryExpression(assignment) && /\.[cm]?jsx?$/.test(node.getSourceFile().fileName);
  return isDeclaring && isWrittenInPlace(unwrap(assignment.right)) ? assignment.left.name : undefined;
}

/** Each callee as the names of its overloads, which share a parent. A member of a union is a callee in each part. */
function calleesOf(symbol) {
  const byParent = new Map();
  for (const node of symbol?.declarations?.filter(calleeName) ?? []) {
    byParent.set(node.parent, [...(byParent.get(node.parent) ?? []), calleeName(node)]);
  }
  return [...byParent.values()];
}

function calleesAt(name) {
  const symbol = checker.getSymbolAtLocation(name);
  if (!symbol) return [];
  const named = calleesOf(symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  if (named.length > 0) return named;
  const held = checker.getTypeAtLocation(name).getNonNullableType();
  // An instance has its class's symbol too, but calling it does not instantiate the class.
  const isInstance = held.symbol?.flags & ts.SymbolFlags.Class && !(held.objectFlags & ts.ObjectFlags.Anonymous);
  return isInstance ? [] : calleesOf(held.symbol);
}

const fileNames = ts.sys.readDirectory(root, SUFFIXES, ["**/node_modules"]);
const program = createProgram(fileNames);
const checker = program.getTypeChecker();
const files = new Set(fileNames.flatMap((name) => program.getSourceFile(name) ?? []));

for (const file of files) {
  const lines = new Set([JSON.stringify({ file: pathOf(file) })]);
  const visit = (node) => {
    const called = calledName(node);
    for (const names of called ? calleesAt(called) : []) {
      const name = names.at(-1);
      const home = name.getSourceFile();
      if (!files.has(home) || name.text === undefined) continue;
      const overloadsFrom = names.length > 1 ? lineOf(names[0]) : undefined;
      const callee = { path: pathOf(home), name: name.text, line: lineOf(name), overloadsFrom };
      lines.add(JSON.stringify({ callee, caller: pathOf(file) }));
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  console.log([...lines].join("\n"));
}
