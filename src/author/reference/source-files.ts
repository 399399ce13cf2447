// The files that `compile <source>` reads. They may lie anywhere.
import { realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { mayBeSpec } from "../../extract/openapi/detect.js";
import { indexableText, readBytes } from "../../indexer/read-source.js";
import { walk } from "../../indexer/walk.js";
import { messageOf, systemCodeOf, WikiplaneError } from "../../model/errors.js";
import { nameOf, suffixOf } from "../../model/paths.js";
import { isInside } from "../../project/files.js";
import { workTreeOf } from "../../project/git.js";
import { homeFolder } from "../../project/root.js";
import { wikiFolders } from "../../project/wiki-folders.js";
import { isSecretFileName } from "../../text/secrets.js";
import type { Project } from "../review/kind.js";

const SKIPPED_FOLDER = /(?:^|\/)(?:\.[^/]+|node_modules|dist)\//;

export class Source {
  /** From the project's root, as pages record it. */
  readonly label: string;
  readonly isFolder: boolean;
  readonly isInProject: boolean;
  private readonly project: Project;
  private readonly path: string;
  /** Nothing outside it is read, whatever a spec refers to. Files are named from here. */
  private readonly base: string;

  constructor(project: Project, written: string) {
    this.project = project;
    this.path = realSource(project.root, written);
    this.isFolder = statSync(this.path).isDirectory();
    this.isInProject = isInside(project.root, this.path);
    const folder = this.isFolder ? this.path : dirname(this.path);
    const workTree = workTreeOf(folder);
    this.base = this.isInProject ? project.root : workTree && workTree !== homeFolder() ? workTree : folder;
    this.label = slashed(relative(project.root, this.path)) || ".";
    if (isInside(join(project.root, wikiFolders(project.root, project.config).reference), this.path)) {
      throw new WikiplaneError(
        "usage",
        `${this.label} is where compiled pages go.`,
        "Give the spec or the Markdown that they come from.",
      );
    }
  }

  /** In order. A folder gives its Markdown, JSON and YAML, without what its ignore files name or the wiki's own files. */
  files(): string[] {
    const name = (path: string): string => slashed(relative(this.base, path));
    if (!this.isFolder) return [name(this.path)];
    const { root, config } = this.project;
    const { reference, notes } = wikiFolders(root, config);
    return walk(this.path, { ...config, include: [], exclude: [] })
      .files.filter((file) => (isMarkdown(file) || mayBeSpec(file)) && !SKIPPED_FOLDER.test(file))
      .map((file) => join(this.path, file))
      .filter((path) => ![reference, notes].some((own) => isInside(join(root, own), path)))
      .map(name)
      .sort();
  }

  labelOf(file: string): string {
    return slashed(relative(this.project.root, join(this.base, file)));
  }

  /** Whether a page's recorded source is this file, or lies in this folder. */
  holds(label: string): boolean {
    return isInside(this.path, resolve(this.project.root, label));
  }

  read(file: string): { text: string } | { text?: undefined; reason: string } {
    if (isSecretFileName(nameOf(file))) return { reason: "it may hold secrets" };
    const setting = isMarkdown(file) ? "maxFileKb" : "maxSpecKb";
    const limitKb = this.project.config[setting];
    const bytes = readBytes(this.base, file, limitKb * 1024);
    const content = bytes.kind === "read" ? indexableText(bytes.bytes) : bytes;
    if (content.kind === "text") return { text: content.text };
    if (content.kind === "gone") return { reason: "it is gone" };
    const reasons: Record<string, string> = {
      "too-large": `it is larger than ${limitKb} KiB ("${setting}")`,
      symlink: "it is a link",
      secret: "it is a private key",
    };
    return { reason: reasons[content.reason] ?? `it is ${content.reason}` };
  }
}

export function isMarkdown(path: string): boolean {
  return [".md", ".markdown", ".mdx"].includes(suffixOf(path));
}

/** From the working folder, as a shell completes it, or else from the root. */
function realSource(root: string, written: string): string {
  if (/^https?:\/\//i.test(written))
    throw new WikiplaneError("usage", "compile fetches nothing.", "Download the file, and give its path.");
  for (const path of [resolve(written), resolve(root, written)]) {
    try {
      return realpathSync.native(path);
    } catch (error) {
      if (systemCodeOf(error) !== "ENOENT" && systemCodeOf(error) !== "ENOTDIR") {
        throw new WikiplaneError(
          "storage",
          `${written} cannot be read: ${messageOf(error)}.`,
          "Check the path and its permissions.",
        );
      }
    }
  }
  throw new WikiplaneError(
    "not-found",
    `There is no file or folder "${written}".`,
    "Give an OpenAPI file, a Markdown file or a folder of them.",
  );
}

function slashed(path: string): string {
  return path.replaceAll(sep, "/");
}
