import type { Handle, Link } from "../plane.js";
import { SqlitePlane } from "./sqlite-plane.js";

/** A first build, seen before its end. Its edges are too few to trust, and have no index yet to find them by. */
export class UnfinishedPlane extends SqlitePlane {
  override async dependents(): Promise<Map<Handle, Handle[]>> {
    return new Map();
  }

  override async links(): Promise<Link[]> {
    return [];
  }
}
