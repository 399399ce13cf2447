import { type Expr, namespace } from "../../expression.js";
import type { Draft, Scope } from "../../scope.js";

/** A package as one file declares it. `main` is the file itself, since every script has its own. */
export interface Package {
  scope: Scope;
  subs: Draft[];
  /** It has bases, attributes or a sub that takes `$self`. */
  isClass: boolean;
  /** The subs that are exported or called without a receiver, and so are no methods. */
  functions: Set<string>;
}

export interface Context {
  scope: Scope;
  current: Package;
  packages: Map<string, Package>;
  /** The first paragraph under each POD heading, by the name in the heading. */
  pod: Map<string, string>;
  frame: {
    /** What `shift` and `$_[0]` give, until the first `shift`. */
    invocant: Expr | undefined;
    /** How many times the sub returns something other than nothing or `$self`. */
    otherReturns: number;
  };
}

export const PACKAGE_NAME = /^[A-Za-z_]\w*(?:::\w+)*$/;

export function dotted(name: string): string {
  return name.replace(/^::|::$/g, "").replaceAll("::", ".");
}

export function packageNamed(name: string): Expr {
  return namespace(dotted(name));
}

export function newPackage(scope: Scope): Package {
  return { scope, subs: [], isClass: false, functions: new Set() };
}
