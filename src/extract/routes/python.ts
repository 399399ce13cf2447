// Routes of FastAPI and Flask.
import { groupBy } from "../../model/collections.js";
import type { CodeSymbol } from "../../model/graph.js";
import type { Lines } from "../../text/lines.js";
import { type Argument, CallText, enclosingFinder } from "./call-text.js";
import { type Declared, mounted, type Route, type Router, routerNamed } from "./route.js";

const VERBS = ["get", "post", "put", "patch", "delete", "head", "options"];
const MAKER = /\b(\w+)(?:: ?\w+)? ?= ?(?:\w+\.)?(FastAPI|Flask|APIRouter|Blueprint)\(/g;
const MOUNT = /\b(\w+)\.(include_router|register_blueprint|mount)\(/g;
const DECORATOR = new RegExp(String.raw`@(?:\w+\.)*(\w+)\.(${VERBS.join("|")}|route|api_route)\(`, "g");
const ADDITION = /\b(\w+)\.(?:add_url_rule|add_api_route)\(/g;
const DEFINITION = /\b(?:def|class) /g;

export function pythonRoutes(lines: Lines, symbols: readonly CodeSymbol[]): Route[] {
  const source = new CallText(lines.text, true);
  const enclosing = enclosingFinder(symbols);
  const byName = groupBy(symbols, (symbol) => symbol.name);
  const members = groupBy(symbols, (symbol) => symbol.parent);
  const declared: Declared[] = [];

  const declare = (router: string, verb: string, at: number, args: Argument[], handler: Partial<Declared>): void => {
    const path = source.string(source.option(args, "(?:path|rule)") ?? args[0]);
    if (path === undefined || (path !== "" && !path.startsWith("/"))) return;
    const listed = VERBS.includes(verb) ? [verb] : source.strings(source.option(args, "methods"));
    const operationId = source.string(source.option(args, "operation_id"));
    const route = { router, path, line: lines.lineAt(at), ...(operationId && { operationId }), ...handler };
    // A class-based view has a method for each verb.
    const methods = handler.handlerKey === undefined ? [] : (members.get(handler.handlerKey) ?? []);
    const verbs = methods.filter((member) => member.kind === "method" && VERBS.includes(member.name));
    for (const { name, key } of verbs) declared.push({ ...route, methods: [name], handlerKey: key });
    if (verbs.length === 0) declared.push({ ...route, methods: listed.length > 0 ? listed : ["get"] });
  };

  let definitionAt = 0;
  for (const { 0: whole, 1: router = "", 2: verb = "", index } of source.code.matchAll(DECORATOR)) {
    const { args, end } = source.callAt(index + whole.length - 1);
    DEFINITION.lastIndex = end;
    if (definitionAt < end) definitionAt = DEFINITION.exec(source.code)?.index ?? source.code.length;
    declare(router, verb, index, args, { handlerKey: enclosing(lines.lineAt(definitionAt))?.key });
  }
  for (const { 0: whole, 1: router = "", index } of source.code.matchAll(ADDITION)) {
    const { args } = source.callAt(index + whole.length - 1);
    const view =
      source.option(args, "view_func") ??
      source.option(args, "endpoint") ??
      args.slice(1).find(({ text }) => /^(?!None$)[\w.]+(?:\(|$)/.test(text));
    const name = /^(?:\w+\.)*?(\w+)(?:\.as_view\(|$)/.exec(view?.text ?? "")?.[1];
    if (!view || !name) continue;
    const own = view.text.startsWith(name) ? byName.get(name)?.[0] : undefined;
    declare(
      router,
      "",
      index,
      args,
      own ? { handlerKey: own.key } : { imported: { name, line: lines.lineAt(view.start) } },
    );
  }
  return mounted(declared, routersOf(source));
}

function routersOf(source: CallText): Map<string, Router> {
  const routers = new Map<string, Router>();
  const prefixIn = (args: Argument[]): string | undefined => source.string(source.option(args, "(?:url_)?prefix"));
  for (const { 0: whole, 1: name = "", 2: maker, index } of source.code.matchAll(MAKER)) {
    const router = routerNamed(routers, name);
    router.isApplication = maker === "FastAPI" || maker === "Flask";
    router.prefix = prefixIn(source.callAt(index + whole.length - 1).args) ?? "";
  }
  for (const { 0: whole, 1: parent = "", 2: verb, index } of source.code.matchAll(MOUNT)) {
    const { args } = source.callAt(index + whole.length - 1);
    const [child, prefix] = verb === "mount" ? [args[1], source.string(args[0])] : [args[0], prefixIn(args)];
    // Flask's prefix takes the place of the blueprint's own; FastAPI's goes before it.
    const replacesPrefix = verb === "register_blueprint" && prefix !== undefined;
    const name = child?.text.replace(/^(?:router|blueprint) ?= ?/, "");
    if (name) routerNamed(routers, name).mounts.push({ parent, prefix: prefix ?? "", replacesPrefix });
  }
  return routers;
}
