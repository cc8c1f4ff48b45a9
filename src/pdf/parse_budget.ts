import { Failure } from "../base/failure.ts";

/** Room for the structure tree of a table of 500,000 rows. */
const MOST_VALUES = 40_000_000;

/** Every value parsed takes memory, and a few compressed bytes can spell millions, so a file's size sets an allowance. */
export class ParseBudget {
  private left: number;

  constructor(fileBytes: number) {
    this.left = Math.min(MOST_VALUES, 1_000_000 + 10 * fileBytes);
  }

  get spent(): boolean {
    return this.left < 0;
  }

  spend(values = 1): void {
    this.left -= values;
    if (this.spent) throw new Failure("the PDF's objects hold more values than the limit for a file of its size");
  }
}
