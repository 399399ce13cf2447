// What a project's manifests say of it.
import { parse } from "@decimalturn/toml-patch";
import { isRecord, parseJsonc, stringsOf } from "../../text/json.js";

export interface Manifest {
  ecosystem: string;
  name: string | undefined;
  description: string | undefined;
  /** Paths or module names, as written. */
  entryPoints: string[];
  scripts: string[];
  dependencies: string[];
}

/** Each reader throws if its file cannot be parsed. */
export const MANIFESTS: Record<string, (text: string) => Manifest> = {
  "package.json"(text) {
    const json = parseJsonc(text);
    const exported = at(json, "exports", ".") ?? at(json, "exports");
    return {
      ecosystem: "Node.js",
      ...identity(json),
      entryPoints: [
        at(json, "bin"),
        at(json, "main") ?? leavesOf(exported).filter((path) => !/\.d\.\w+$/.test(path))[0],
      ].flatMap(leavesOf),
      scripts: keysOf(at(json, "scripts")),
      dependencies: keysOf(at(json, "dependencies")),
    };
  },
  "pyproject.toml"(text) {
    const toml: unknown = parse(text);
    const [project, poetry] = [at(toml, "project"), at(toml, "tool", "poetry")];
    const required = stringsOf(at(project, "dependencies")).flatMap((line) => /^[\w.-]+/.exec(line)?.[0] ?? []);
    return {
      ecosystem: "Python",
      ...identity(project ?? poetry),
      entryPoints: leavesOf(at(project, "scripts") ?? at(poetry, "scripts")),
      scripts: [],
      dependencies: [...required, ...keysOf(at(poetry, "dependencies")).filter((name) => name !== "python")],
    };
  },
  "Cargo.toml"(text) {
    const toml: unknown = parse(text);
    return {
      ecosystem: at(toml, "workspace") ? "Rust workspace" : "Rust",
      ...identity(at(toml, "package")),
      entryPoints: [at(toml, "bin"), at(toml, "lib")].flat().flatMap((target) => stringsOf(at(target, "path"))),
      scripts: [],
      dependencies: keysOf(at(toml, "dependencies") ?? at(toml, "workspace", "dependencies")),
    };
  },
  "go.mod"(text) {
    const required = [...text.matchAll(/^require\s*(?:\(([^)]*)|(.*))/gm)].flatMap(([, block, line]) =>
      (block ?? line ?? "").split("\n"),
    );
    return {
      ecosystem: "Go",
      name: /^module\s+"?([^\s"]+)/m.exec(text)?.[1],
      description: undefined,
      entryPoints: [],
      scripts: [],
      dependencies: required
        .filter((line) => !/\/\/ indirect/.test(line))
        .flatMap((line) => /^\s*(\S+)\s+v\d/.exec(line)?.[1] ?? []),
    };
  },
};

function identity(table: unknown): Pick<Manifest, "name" | "description"> {
  return { name: stringsOf(at(table, "name"))[0], description: stringsOf(at(table, "description"))[0] };
}

function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), value);
}

function keysOf(value: unknown): string[] {
  return isRecord(value) ? Object.keys(value) : [];
}

function leavesOf(value: unknown): string[] {
  return isRecord(value) ? Object.values(value).flatMap(leavesOf) : stringsOf(value);
}
