import type { NodeRef } from "./graph.js";

export const fileId = (path: string): string => `file:${path}`;
export const folderId = (path: string): string => `dir:${path || "."}`;
export const nodeId = ({ path, key }: NodeRef): string => (key === undefined ? fileId(path) : `sym:${path}#${key}`);
