import type { FileRecord } from "../../model/pages.js";
import { nameOf } from "../../model/paths.js";
import type { PageStub } from "../../model/results.js";
import type { PageRef } from "../../model/views.js";
import { fileStub, folderStub, symbolStub } from "../stubs.js";
import type { Target } from "../targets.js";

type Described = Pick<PageStub, "concept_id" | "title" | "category" | "summary" | "draft">;

export function refOf({ concept_id, title, category, summary, draft }: Described): PageRef {
  const isPath = /^(?:file|dir):/.test(concept_id);
  return { id: concept_id, title: isPath ? nameOf(title.replace(/\/$/, "")) : title, category, summary, draft };
}

/** A document goes by its own title, where it has one. */
export function fileRef(file: FileRecord): PageRef {
  const ref = refOf(fileStub(file));
  return file.title && !file.api && file.category === "document" ? { ...ref, title: file.title } : ref;
}

export function targetRef(target: Target): PageRef {
  if (target.kind === "file") return fileRef(target.file);
  return refOf(target.kind === "folder" ? folderStub(target.path, target.files) : symbolStub(target.symbol));
}
