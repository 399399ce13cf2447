/** A place in the code that ties a method and a path to a handler. */
export interface Route {
  /** In upper case, or "*" for every method. */
  method: string;
  /** As written, after the prefixes that its own file gives it. */
  path: string;
  line: number;
  /** Whether it is declared on the application itself, so that no other file adds a prefix. */
  isRooted: boolean;
  /** The name of its router, which may hint at the prefix. */
  router: string;
  /** The handler's symbol key; for a handler without a name, the symbol around it. Undefined means the file. */
  handlerKey?: string;
  /** A handler that another file defines: its last name, and the line on which that is written. */
  imported?: { name: string; line: number };
  operationId?: string;
}

/** A route as a framework's reader finds it, before its router's prefixes are known. */
export interface Declared extends Omit<Route, "isRooted" | "method"> {
  methods: string[];
}

export interface Router {
  isApplication: boolean;
  prefix: string;
  mounts: { parent: string; prefix: string; replacesPrefix?: boolean }[];
}

const MAX_MOUNT_DEPTH = 4;
const MAX_PREFIXES = 8;

export function routerNamed(routers: Map<string, Router>, name: string): Router {
  const router = routers.get(name) ?? { isApplication: false, prefix: "", mounts: [] };
  routers.set(name, router);
  return router;
}

/** A route for each method and each place where the router is mounted. */
export function mounted(declared: Declared[], routers: Map<string, Router>): Route[] {
  const known = new Map<string, { prefix: string; isRooted: boolean }[]>();
  const placesOf = (name: string, depth: number): { prefix: string; isRooted: boolean }[] => {
    const { isApplication, prefix, mounts } = routerNamed(routers, name);
    if (mounts.length === 0 || depth === MAX_MOUNT_DEPTH) return [{ prefix, isRooted: isApplication }];
    const places =
      known.get(name) ??
      mounts.slice(0, MAX_PREFIXES).flatMap((mount) =>
        placesOf(mount.parent, depth + 1).map((outer) => ({
          ...outer,
          prefix: `${outer.prefix}/${mount.prefix}/${mount.replacesPrefix ? "" : prefix}`,
        })),
      );
    known.set(name, places.slice(0, MAX_PREFIXES));
    return places.slice(0, MAX_PREFIXES);
  };
  return declared.flatMap(({ methods, ...route }) =>
    placesOf(route.router, 0).flatMap(({ prefix, isRooted }) => {
      const path = `/${`${prefix}/${route.path}`.split("/").filter(Boolean).join("/")}`;
      return methods.map((method) => ({ ...route, method: method.toUpperCase(), path, isRooted }));
    }),
  );
}
