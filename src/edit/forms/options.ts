import { Failure, quote } from "../../base/failure.ts";
import { nearest } from "../../base/nearest.ts";
import { type Field, getList, ownerOf, PDFArray, textOf } from "../../pdf/mod.ts";

export interface Option {
  /** What is stored and exported, and what is shown. */
  value: string;
  label: string;
}

export function optionsOf({ lineage }: Field): Option[] {
  return getList(ownerOf(lineage, "Opt"), "Opt").map((option) => {
    const [value = "", label = value] = option instanceof PDFArray
      ? [0, 1].map((at) => textOf(option.lookup(at)))
      : [textOf(option)];
    return { value, label };
  });
}

export function folded(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}

/** The option that a text names, by value or by label; in another case or spacing, only if that leaves no doubt. */
export function findOption<T extends Option>(options: readonly T[], text: string): T | undefined {
  const exact = options.find(({ value }) => value === text) ?? options.find(({ label }) => label === text);
  const similar = exact
    ? [exact]
    : options.filter(({ value, label }) => [value, label].some((each) => folded(each) === folded(text)));
  return similar.every(({ value }) => value === similar[0].value) ? similar[0] : undefined;
}

const OPTIONS_SHOWN = 12;

export function notAnOption(name: string, text: string, options: readonly Option[]): Failure {
  const labels = [...new Set(options.map(({ label }) => label))];
  const listed = labels.slice(0, OPTIONS_SHOWN).map(quote).join(", ") + (labels.length > OPTIONS_SHOWN ? ", ..." : "");
  return new Failure(
    `${quote(text)} is not an option of field ${quote(name)}`,
    labels.length > 0 ? `did you mean ${quote(nearest(text, labels))}? Its options are ${listed}` : "it has none",
  );
}
