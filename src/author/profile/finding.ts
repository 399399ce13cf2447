export interface ProfileFinding {
  rule: string;
  severity: "error" | "warning";
  /** From the root. */
  path: string;
  line?: number;
  message: string;
}
