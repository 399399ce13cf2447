// One version of some planes, and how their paths and nodes look from outside.
import { cached, distinct } from "../../model/collections.js";
import type { CodeSymbol } from "../../model/graph.js";
import type { FileRecord } from "../../model/pages.js";
import { unpackSymbols } from "../packed.js";
import type { Handle, StoredFile, StoredSymbol } from "../plane.js";
import type { PlaneRow } from "./catalog.js";
import { FILE_ITSELF, keyOf } from "./format.js";

const MAX_HANDLES_KEPT = 300_000;

export const FILE_COLUMNS = "f.plane, f.file, f.record, f.modified_ms";
export type FileRow = [plane: number, file: string, record: string, modifiedMs: string];
type Node = [plane: number, file: string, symbol: string];

/** The planes that a path prefix reaches, and what is left of it inside them. */
export interface Reach {
  planes: number[];
  rest: string;
}

export class Scope {
  /** Tells this scope, and so its handles, from any other. */
  readonly id = Math.random().toString(36).slice(2);
  readonly planes: PlaneRow[];
  /** In the order of their names. */
  readonly ids: number[];
  readonly isPrefixed: boolean;
  private readonly byId: Map<number, PlaneRow>;
  private readonly byName: Map<string, PlaneRow>;
  private readonly handles = new Map<string, Handle>();
  private readonly nodes = new Map<Handle, Node>();

  /** With `isPrefixed`, each plane is a folder of its name. Without, there is just one. */
  constructor(planes: PlaneRow[], isPrefixed: boolean) {
    this.planes = planes;
    this.ids = planes.map(({ id }) => id);
    this.isPrefixed = isPrefixed;
    this.byId = new Map(planes.map((plane) => [plane.id, plane]));
    this.byName = new Map(planes.map((plane) => [plane.name, plane]));
  }

  /** Whether it can serve another read, of these planes. One that has given out many handles is let go. */
  fits(planes: PlaneRow[]): boolean {
    const isSame = ({ id, version }: PlaneRow): boolean => this.byId.get(id)?.version === version;
    return this.nodes.size < MAX_HANDLES_KEPT && planes.length === this.planes.length && planes.every(isSame);
  }

  planeOf(path: string): PlaneRow | undefined {
    return this.isPrefixed ? this.byName.get(path.split("/", 1)[0] ?? "") : this.planes[0];
  }

  pathIn(plane: number, path: string): string {
    return this.isPrefixed ? `${this.byId.get(plane)?.name}/${path}` : path;
  }

  reachOf(prefix: string): Reach {
    if (!this.isPrefixed) return { planes: this.ids, rest: prefix };
    const planes = this.planes.filter(({ name }) => name.startsWith(prefix) || prefix.startsWith(`${name}/`));
    return { planes: planes.map(({ id }) => id), rest: prefix.replace(/^[^/]*\/?/, "") };
  }

  /** The planes and keys of the files at those paths, as two parameters. */
  locate(paths: string[]): [planes: number[], files: string[]] {
    const found = distinct(paths).flatMap((path) => {
      const plane = this.planeOf(path);
      return plane ? { id: plane.id, key: keyOf(path.slice(this.pathIn(plane.id, "").length)) } : [];
    });
    return [found.map(({ id }) => id), found.map(({ key }) => key)];
  }

  handleOf(plane: number, file: string, symbol = FILE_ITSELF): Handle {
    return cached(this.handles, `${plane} ${file} ${symbol}`, () => {
      const handle = this.nodes.size + 1;
      this.nodes.set(handle, [plane, file, symbol]);
      return handle;
    });
  }

  /** What handles stand for, as three parameters. */
  nodesOf(handles: readonly Handle[]): [planes: number[], files: string[], symbols: string[]] {
    const nodes = distinct(handles)
      .map((handle) => this.nodes.get(handle))
      .filter((node) => node !== undefined);
    return [nodes.map((node) => node[0]), nodes.map((node) => node[1]), nodes.map((node) => node[2])];
  }

  toFile([plane, file, json, modifiedMs]: [...FileRow, ...unknown[]]): StoredFile {
    const record = JSON.parse(json) as FileRecord;
    const { path, language, problem, twin, warnings, api } = record;
    return {
      ...record,
      handle: this.handleOf(plane, file),
      path: this.pathIn(plane, path),
      modifiedMs: Number(modifiedMs),
      language,
      problem,
      ...(twin !== undefined && { twin: this.pathIn(plane, twin) }),
      ...(warnings && {
        warnings: warnings.map((warning) => ({ ...warning, path: this.pathIn(plane, warning.path) })),
      }),
      ...(api && { api: { ...api, spec: this.pathIn(plane, api.spec) } }),
    };
  }

  toSymbol([plane, file, symbol]: Node, packed: string, { path, language }: StoredFile): StoredSymbol {
    const handle = this.handleOf(plane, file, symbol);
    // In place, since one search reads thousands.
    return Object.assign(unpackSymbols(path, packed)[0] as CodeSymbol, { handle, language });
  }
}
