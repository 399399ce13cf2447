// The model's replies, each on disk from the moment that it arrives.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { removeProjectFile, writeProjectFile } from "../../project/files.js";
import { sha256 } from "../../text/hash.js";
import { isRecord } from "../../text/json.js";
import { readJson, type Wiki } from "../wiki/wiki.js";
import type { Question } from "./prompts.js";

export class Answers {
  private readonly wiki: Wiki;
  private readonly model: string;

  constructor(wiki: Wiki, model: string) {
    this.wiki = wiki;
    this.model = model;
  }

  keyOf({ system, prompt }: Question): string {
    return sha256(JSON.stringify([this.model, system, prompt])).slice(0, 40);
  }

  find(key: string): string | undefined {
    const saved = readJson(this.wiki, this.pathOf(`${key}.json`));
    return isRecord(saved) && typeof saved.text === "string" ? saved.text : undefined;
  }

  /** Before the first call, so that a folder that cannot be written costs nothing. */
  prepare(): void {
    const ignoreFile = this.pathOf(".gitignore");
    if (!existsSync(join(this.wiki.root, ignoreFile))) writeProjectFile(this.wiki.root, ignoreFile, "*\n");
  }

  /** A reply that cannot be used is kept for a person to look at, and its question is asked again. */
  save(key: string, text: string, isUsable: boolean): void {
    const record = JSON.stringify({ model: this.model, text }, null, 2);
    writeProjectFile(this.wiki.root, this.pathOf(`${key}${isUsable ? "" : ".refused"}.json`), `${record}\n`);
  }

  refuse(key: string): void {
    const text = this.find(key);
    if (text === undefined) return;
    this.save(key, text, false);
    removeProjectFile(this.wiki.root, this.pathOf(`${key}.json`));
  }

  private pathOf(name: string): string {
    return `${this.wiki.layout.answers}/${name}`;
  }
}
