import { seeded } from "../../tests/support/seeded.ts";
import { WORDS } from "../inputs.ts";

export type Files = Record<string, string | Uint8Array>;

/** Files that can be made in any size, and the commands that are timed on them. */
export interface Input {
  usual: number;
  /** What the size counts. */
  unit: string;
  files(size: number): Files;
  /** Shell lines that make further files. They are not timed. */
  prepare?(size: number): string[];
  /** Shell lines, by name. */
  commands: Record<string, string>;
}

export function each(count: number, text: (at: number) => string, between = ""): string {
  return Array.from({ length: count }, (_, at) => text(at)).join(between);
}

/** The same for the same seed. */
export function words(count: number, seed = 0): string {
  const random = seeded(seed);
  return each(count, () => random.pick(WORDS), " ");
}

/** About a page a section, with headings, personal data, a link, a list and a table. */
export function report(sections: number): string {
  return each(sections, (at) =>
    `## Station ${at + 1}

${words(120, at)}. Write to keeper${at}@example.com, or see [the start](#station-1).

${words(130, -at - 1)}, code K${at}X.

- ${words(8, at)}
- ${words(9, at + 1)}

| Gauge | Level | Checked |
|---|---|---|
${each(5, (row) => `| ${words(2, at + row)} | ${at * 7 + row} | yes |\n`)}
`);
}
