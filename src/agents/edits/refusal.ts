/** Why a file is left as it is. The other files of the same run are still edited. */
export class Refusal extends Error {
  /** `unparsable` and `failed` fail the run; `skipped` means that the user's own arrangement stands. */
  readonly outcome: "unparsable" | "failed" | "skipped";

  constructor(outcome: Refusal["outcome"], message: string) {
    super(message);
    this.outcome = outcome;
  }
}
