import type { Scope } from "./scope.js";
import type { SyntaxNode, SyntaxTree } from "./syntax.js";

/** The project's files, as module resolution may see them. Every look is recorded, so that a change relinks. */
export interface ProjectFiles {
  /** Whether the root folder is called that, for when it is a package's folder. `spell` may turn "-" into "_". */
  isRootName(name: string, spell?: (rootName: string) => string): boolean;
  has(path: string): boolean;
  /** The paths that equal `tail` or end with "/" and `tail`, sorted. Give two segments or more where you can. */
  endingWith(tail: string): readonly string[];
  /** A manifest, parsed once for each `parse` function. Undefined if it is missing or `parse` throws. */
  read<Parsed>(path: string, parse: (text: string) => Parsed): Parsed | undefined;
  /** Every manifest of one name that can be parsed, in the order of their paths. A name has one `parse`. */
  readAll<Parsed>(name: string, parse: (text: string) => Parsed | undefined): ReadonlyMap<string, Parsed>;
  /** Computes once for all files. The key must be unique among all languages. */
  remember<Value>(key: string, compute: () => Value): Value;
}

/** A module is a file, a namespace shared by files, a folder of modules, or known to lie outside the project. */
export type ModuleTarget = { file: string } | { namespace: string } | { folder: string } | "external";

export interface Language {
  id: string;
  /** The grammar for a file, or the language's own reader. */
  grammar(path: string, text: string): string | ((text: string) => SyntaxTree);
  /** Blanks what the grammar must not see, keeping every offset and line. */
  prepare?(text: string): string;
  /** Writes the file's declarations and references to its scope. */
  extract(root: SyntaxNode, file: Scope, path: string): void;

  /** Finds what `imported(specifier)` means in the file `from`. Undefined says that it could not be found. */
  resolveModule?(specifier: string, from: string, files: ProjectFiles): ModuleTarget | undefined;
  /** The data files that `resolveModule` may ask for. A first build reads them before the code, and other data after. */
  manifests?: RegExp;
  /** Files with the same standpoint, such as their folder, resolve modules alike and share the work. By default, the path. */
  standpoint?(path: string): string;
  /** Finds a module inside a package, where the package declares no member of that name. */
  resolveSubmodule?(
    parent: { file: string } | { folder: string },
    name: string,
    files: ProjectFiles,
  ): ModuleTarget | undefined;

  /** A plain name may mean a member of an enclosing type, inherited ones included. */
  implicitSelf?: boolean;
  /** The compiler checks every name, so one that is not found lies outside the project. */
  checkedNames?: boolean;
  /** Files see each other without naming each other, so to use a declaration is to import its file. */
  implicitImports?: boolean;
  /** Names are shared without imports, so the product must not seem to see what its tests declare. */
  hidesTests?: boolean;
  /** A member may be a function that is declared elsewhere with a `receiver`. */
  extensionFunctions?: boolean;
  /** Code in namespace `a.b` also sees the members of `a` and of the global namespace. */
  nestedNamespaces?: boolean;
  /** A plain name is sought in the namespaces written around it, then in what the innermost inherits, then globally. */
  lexicalConstants?: boolean;
  /** A function may be called from a file that never loads it, since some other file has loaded both. */
  ambientFunctions?: boolean;
  /** A module does not see the names of the module around it. */
  closedModules?: boolean;
  /** Declarations of one full name are one type, as with partial or reopened classes. */
  openTypes?: boolean;
  /** Functions of one name are told apart by their arguments. */
  overloads?: boolean;
  /** A static method hides its namesake in a base type, and never overrides it. */
  staticsHide?: boolean;
  /** A type implements every interface whose methods it has. */
  structuralInterfaces?: boolean;
  /** The member that creating an instance runs. By default, the one named like its type. */
  constructorName?: string;
  /** The member that calling an instance runs. */
  callOperator?: string;
  /** Which standard methods of a collection give an item, and which the same items, where the usual names mislead. */
  collectionMethods?: { givesItem: ReadonlySet<string>; givesSame: ReadonlySet<string> };
}
