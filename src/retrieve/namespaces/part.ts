// One member of a joined plane: its paths and handles, as they are known outside it.
import { cached, groupBy } from "../../model/collections.js";
import type { Handle, Link, Plane, StoredFile, StoredSymbol } from "../../store/plane.js";

/** It starts with a code point that Unicode keeps out of all text, so it can be told apart wherever a path ends up. */
export const NAMESPACE_MARK = /\uFDD0:([\w.:-]+):(?:\/|$)/;

export interface Member {
  /** Undefined for the project itself, whose paths and handles stay as they are. */
  name: string | undefined;
  weight: number;
  plane: Plane;
}

/** What a foreign handle stands for. A store's own are never negative, so the handle of the nth is -1 - n. */
export interface Owner {
  part: Part;
  handle: Handle;
}

/** Under each member's name: its paths as it knows them, each with the path that was given. */
export function pathsByMember(paths: string[]): Map<string | undefined, Map<string, string>> {
  const groups = groupBy(paths, (path) => NAMESPACE_MARK.exec(path)?.[1]);
  return new Map(
    Array.from(groups, ([name, own]) => [name, new Map(own.map((path) => [path.replace(NAMESPACE_MARK, ""), path]))]),
  );
}

export class Part {
  readonly name: string | undefined;
  readonly plane: Plane;
  private readonly weight: number;
  private readonly owners: Owner[];
  private readonly given = new Map<Handle, Handle>();

  constructor({ name, weight, plane }: Member, owners: Owner[]) {
    this.name = name;
    this.plane = plane;
    this.weight = weight;
    this.owners = owners;
  }

  ownAmong(handles: readonly Handle[]): Handle[] {
    if (this.name === undefined) return handles.filter((handle) => handle >= 0);
    return handles.flatMap((handle) => {
      const owner = this.owners[-1 - handle];
      return owner?.part === this ? [owner.handle] : [];
    });
  }

  readonly handle = (handle: Handle): Handle =>
    this.name === undefined ? handle : cached(this.given, handle, () => -this.owners.push({ part: this, handle }));

  readonly path = (path: string): string => (this.name === undefined ? path : `\uFDD0:${this.name}:/${path}`);

  readonly placed = <Item extends { path: string }>(item: Item): Item => ({ ...item, path: this.path(item.path) });

  readonly file = (file: StoredFile): StoredFile => ({
    ...this.placed(file),
    handle: this.handle(file.handle),
    weight: this.weight,
    ...(file.twin !== undefined && { twin: this.path(file.twin) }),
    ...(file.api && { api: { ...file.api, spec: this.path(file.api.spec) } }),
  });

  readonly symbol = (symbol: StoredSymbol): StoredSymbol => ({
    ...this.placed(symbol),
    handle: this.handle(symbol.handle),
  });

  readonly link = (link: Link): Link => ({
    ...link,
    near: this.handle(link.near),
    far: this.handle(link.far),
    farPath: this.path(link.farPath),
    farEnclosing: link.farEnclosing === undefined ? undefined : this.handle(link.farEnclosing),
  });
}
