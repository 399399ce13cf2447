// Routes of Express, Hono and Fastify.
import { groupBy } from "../../model/collections.js";
import type { CodeSymbol } from "../../model/graph.js";
import type { Lines } from "../../text/lines.js";
import { type Argument, CallText, enclosingFinder } from "./call-text.js";
import { type Declared, mounted, type Route, type Router, routerNamed } from "./route.js";

const VERBS = new Set(["get", "post", "put", "patch", "delete", "head", "options", "all"]);
const TYPE_ARGUMENTS = "(?:<[^()]{0,400}>)?";
const MAKER = new RegExp(
  String.raw`\b(\w+)(?:(?:: ?[\w.]+${TYPE_ARGUMENTS})? ?= ?|(?<=export default) )(?:await |new )?(?:require\(" +"\)|(?:express\.)?(express|Router|\w*Hono|[Ff]astify)${TYPE_ARGUMENTS}(?=\())(\.Router)?(?=\()`,
  "g",
);
const RECEIVER = /\b(\w+)(?=\s*\.(?:get|post|put|patch|delete|head|options|all|on|route|use|register)\b)/g;
const LINK = new RegExp(String.raw`\s*\.(\w+)${TYPE_ARGUMENTS}\(`, "y");
/** What a router that comes from elsewhere is usually called. An HTTP client has the same methods and other names. */
const ROUTER_NAME = /^(?:app|fastify|server|routes?)$|[Rr]outer$|Routes?$/;
const INLINE_FUNCTION = /^(?:async\b|function\b|(?:\w+|\([^()]*\))(?::[^=]{1,100})?\s*=>)/;
const FIRST_PARAMETER = /\(\s*(\w+)|\b(\w+) ?=>/;

export function javascriptRoutes(lines: Lines, symbols: readonly CodeSymbol[]): Route[] {
  const source = new CallText(lines.text, false);
  const routers = new Map<string, Router>();
  const declared: Declared[] = [];
  const enclosing = enclosingFinder(symbols);
  const byName = groupBy(symbols, (symbol) => symbol.name);
  /** Fastify plugins with a prefix: all that is declared between their offsets is mounted there. */
  const plugins: { name: string; parameter: string | undefined; start: number; end: number }[] = [];
  const found: { route: Declared; at: number }[] = [];

  const declare = (router: string, methods: string[], path: string, at: number, args: Argument[]): void => {
    const last = source.option(args, "handler") ?? args.at(-1);
    if (!last || /^["'`{\d]/.test(last.text)) return;
    const line = lines.lineAt(at);
    const schema = source.option(args, "schema");
    const operationId = schema && source.string(source.option([schema], "operationId"));
    const route: Declared = { router, methods, path, line, ...(operationId && { operationId }) };
    // `wrap(list)` and `list.bind(this)` are both handled by `list`.
    const name = INLINE_FUNCTION.test(last.text)
      ? undefined
      : /^(?:[\w.]+\()?([\w.]+?)(?:\.bind\(\w+\))?\)?$/.exec(last.text)?.[1];
    const ownName = name?.split(".").at(-1) ?? "";
    const [own, another] = (byName.get(ownName) ?? []).filter(
      (symbol) =>
        symbol.qualname === name ||
        (name === `this.${ownName}` && symbol.depth > 1) ||
        (name === ownName && symbol.local),
    );
    const around = enclosing(line);
    route.handlerKey =
      own && !another ? own.key : around?.kind === "const" && around.name !== router ? undefined : around?.key;
    if (name && !(own && !another)) route.imported = { name: ownName, line: lines.lineAt(last.start) };
    found.push({ route, at });
  };

  const register = (parent: string, [plugin, ...options]: Argument[]): void => {
    const prefix = source.string(source.option(options, "prefix"));
    if (!plugin || prefix === undefined) return;
    const named = byName.get(plugin.text)?.[0];
    const [start, end] = named
      ? [named.startLine, named.endLine]
      : [lines.lineAt(plugin.start), lines.lineAt(plugin.start + plugin.text.length)];
    const name = `${plugin.start}`;
    const head = FIRST_PARAMETER.exec((named ? lines.slice(start, start + 1) : plugin.text).slice(0, 300));
    plugins.push({ name, parameter: head?.[1] ?? head?.[2], start, end });
    routerNamed(routers, name).mounts.push({ parent, prefix });
  };

  const readChain = (router: string, from: number, isRouter: boolean): void => {
    let sharedPath: string | undefined;
    for (let at = from; ; ) {
      LINK.lastIndex = at;
      const verb = LINK.exec(source.code)?.[1];
      if (!verb) return;
      const open = LINK.lastIndex - 1;
      const { args, end } = source.callAt(open);
      at = end;
      const [first, second] = args;
      const path = source.string(first);
      const isServed = isRouter || INLINE_FUNCTION.test(args.at(-1)?.text ?? "");
      if (!isServed) return;
      if (VERBS.has(verb)) {
        const methods = [verb === "all" ? "*" : verb];
        const paths = source.strings(first).filter((one) => one.startsWith("/") || one === "");
        for (const one of paths) declare(router, methods, one, open, args.slice(1));
        if (paths.length === 0 && sharedPath !== undefined) declare(router, methods, sharedPath, open, args);
        sharedPath = paths[0] ?? sharedPath;
      } else if (verb === "on") {
        for (const one of source.strings(second)) declare(router, source.strings(first), one, open, args.slice(2));
      } else if (verb === "basePath") routerNamed(routers, router).prefix += path ?? "";
      else if (verb === "register") register(plugins.findLast(holding(lines.lineAt(open)))?.name ?? router, args);
      else if (verb === "route" && first?.text[0] === "{") {
        const url = source.string(source.option(args, "url") ?? source.option(args, "path"));
        if (url) declare(router, source.strings(source.option(args, "method")), url, open, args);
      } else if (verb === "route" && !second) sharedPath = path;
      else if (verb === "route" || verb === "use") {
        // A router may stand before, between or after middleware.
        for (const { text: child } of args.filter(({ text }) => /^\w+$/.test(text)))
          routerNamed(routers, child).mounts.push({ parent: router, prefix: args.length > 1 ? (path ?? "") : "" });
      }
    }
  };

  const made = new Set<string>();
  const isFastify = /\bfastify\b/i.test(lines.text);
  for (const match of source.code.matchAll(MAKER)) {
    const [whole, name = "", maker, viaRequire] = match;
    if (
      !maker &&
      !/require\(["'](?:express|fastify)["']\)/.test(lines.text.slice(match.index, match.index + whole.length))
    )
      continue;
    made.add(name);
    // A Hono is an application or a part of one, and only its use tells which.
    routerNamed(routers, name).isApplication = !viaRequire && maker !== "Router" && !maker?.endsWith("Hono");
    readChain(name, source.callAt(match.index + whole.length).end, true);
  }
  for (const { 0: name, index } of source.code.matchAll(RECEIVER)) {
    readChain(
      name,
      index + name.length,
      made.has(name) || ROUTER_NAME.test(name) || (isFastify && name === "instance"),
    );
  }
  for (const { route } of found.sort((a, b) => a.at - b.at)) {
    const plugin = plugins.findLast(holding(route.line));
    // A plugin's parameter often has the name of the application, which it then hides.
    const isInPlugin = plugin && (!made.has(route.router) || plugin.parameter === route.router);
    declared.push(isInPlugin ? { ...route, router: plugin.name } : route);
  }
  return mounted(declared, routers);
}

const holding =
  (line: number) =>
  ({ start, end }: { start: number; end: number }): boolean =>
    start <= line && line <= end;
