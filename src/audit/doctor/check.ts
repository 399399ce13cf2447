import type { Finding } from "../findings.js";
import type { History } from "./history.js";
import type { RuleFile } from "./rule-files.js";
import type { Tree } from "./tree.js";

export interface Project {
  tree: Tree;
  /** Read on the first call. */
  history(): Promise<History>;
}

export type Check = (files: RuleFile[], project: Project) => Promise<Finding[]>;
