// What one revision changed.
import { quote } from "../base/failure.ts";
import { readMetadata } from "../pdf/facts/mod.ts";
import {
  dictOf,
  type Field,
  get,
  getList,
  getName,
  getNumber,
  getRaw,
  getText,
  isSigned,
  listFields,
  listPages,
  type Page,
  PDFArray,
  type PdfFile,
  type PDFObject,
  PDFRef,
  sameObject,
  textOf,
} from "../pdf/mod.ts";

export interface Changes {
  objects_written: number;
  /** Removed pages have their numbers from before. */
  pages: { added: number[]; removed: number[]; changed: number[] };
  fields: { field: string; old_value: string | null; new_value: string | null }[];
  signatures: string[];
  annotations: { change: "added" | "removed" | "changed"; page: number; type?: string; text?: string }[];
  metadata: { key: string; old_value: string | null; new_value: string | null }[];
}

const PASSWORD_FLAG = 1 << 13;

/** `counterparts` gives the earlier number of each page that is in both. */
export function changesBetween(before: PdfFile, after: PdfFile): Changes & { counterparts: Map<number, number> } {
  const written = new Set(
    [...after.xref.entries].filter(([number, entry]) =>
      JSON.stringify(entry) !== JSON.stringify(before.xref.entries.get(number))
    ).map(([number]) => number),
  );
  const differs = differ(before, after, written);
  const [old, now] = [before, after].map((file) =>
    new Map(listPages(file).map((page, at) => [page.ref, { page, number: at + 1 }]))
  );
  const pages: Changes["pages"] = {
    added: [],
    removed: [...old].filter(([ref]) => !now.has(ref)).map(([, { number }]) => number),
    changed: [],
  };
  const annotations: Changes["annotations"] = [];
  const counterparts = new Map<number, number>();
  for (const [ref, { page, number }] of now) {
    const earlier = old.get(ref);
    if (!earlier) pages.added.push(number);
    else {
      counterparts.set(number, earlier.number);
      if (looksDifferent(earlier.page, page, differs)) pages.changed.push(number);
      annotations.push(...annotationChanges(earlier.page, page, number, differs));
    }
  }
  const [oldFields, newFields] = [before, after].map((file) =>
    new Map(listFields(file).map((field) => [field.name, field]))
  );
  const [oldFacts, newFacts] = [before, after].map((file) => new Map(Object.entries(readMetadata(file))));
  const values = (fields: Map<string, Field>): Map<string, string | undefined> =>
    new Map([...fields].filter(([, { type }]) => type !== "Sig").map(([name, field]) => [name, valueOf(field)]));
  return {
    objects_written: written.size,
    pages,
    counterparts,
    fields: changedValues(values(oldFields), values(newFields)).map(({ key, ...rest }) => {
      const isSecret = ((newFields.get(key) ?? oldFields.get(key))!.flags & PASSWORD_FLAG) !== 0;
      return { field: key, ...isSecret ? { old_value: "***", new_value: "***" } : rest };
    }),
    signatures: [...newFields].filter(([name, field]) =>
      isSigned(field) && !(oldFields.has(name) && isSigned(oldFields.get(name)!))
    ).map(([name]) => name),
    annotations,
    metadata: changedValues(oldFacts, newFacts),
  };
}

function valueOf({ lineage }: Field): string {
  return getList(lineage.find((dict) => get(dict, "V")), "V").map((each) => textOf(each) ?? quote(String(each))).join(
    ", ",
  );
}

function changedValues(
  before: Map<string, string | undefined>,
  after: Map<string, string | undefined>,
): Changes["metadata"] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((key) => before.get(key) !== after.get(key))
    .map((key) => ({ key, old_value: before.get(key) ?? null, new_value: after.get(key) ?? null }));
}

type Differs = (before: PDFObject | undefined, after: PDFObject | undefined) => boolean;

/** These lead from what is drawn back to the document at large. */
const BACK_LINKS = ["/Parent", "/P", "/Dest", "/D", "/Popup", "/IRT"];

/** Whether two values differ, or anything that the later leads to was written anew with another value. */
function differ(before: PdfFile, after: PdfFile, written: Set<number>): Differs {
  const untouched = new Set<PDFRef>();
  return (old, now) => {
    if (!sameObject(old, now)) return true;
    const reached = new Set([now]);
    for (const value of reached) {
      if (value instanceof PDFRef && !untouched.has(value)) {
        if (written.has(value.objectNumber) && !sameObject(before.load(value), after.load(value))) return true;
        reached.add(after.load(value));
      }
      if (value instanceof PDFArray) value.asArray().forEach((item) => reached.add(item));
      for (const [key, item] of dictOf(value)?.entries() ?? []) {
        if (!BACK_LINKS.includes(String(key))) reached.add(item);
      }
    }
    for (const value of reached) if (value instanceof PDFRef) untouched.add(value);
    return false;
  };
}

function looksDifferent(before: Page, after: Page, differs: Differs): boolean {
  const frame = ({ cropBox, rotate, userUnit }: Page): string => [cropBox, rotate, userUnit].join();
  return frame(before) !== frame(after) || differs(getRaw(before.dict, "Contents"), getRaw(after.dict, "Contents")) ||
    differs(before.resources, after.resources);
}

/** Fields are told of by their values. */
function annotationChanges(before: Page, after: Page, page: number, differs: Differs): Changes["annotations"] {
  const keyOf = (each: PDFObject): string =>
    [getName(each, "Subtype"), getText(each, "NM"), getList(each, "Rect"), getNumber(each, "StructParent")].join();
  const [old, now] = [before, after].map(({ dict }) =>
    new Map(
      getList(dict, "Annots").filter((each) => getName(each, "Subtype") !== "Widget").map((
        each,
      ) => [keyOf(each), each]),
    )
  );
  const told = (change: "added" | "removed" | "changed", each: PDFObject): Changes["annotations"][number] => ({
    change,
    page,
    type: getName(each, "Subtype"),
    text: getText(each, "Contents"),
  });
  return [
    ...[...old].filter(([key]) => !now.has(key)).map(([, each]) => told("removed", each)),
    ...[...now].flatMap(([key, each]) =>
      !old.has(key) ? told("added", each) : differs(old.get(key), each) ? told("changed", each) : []
    ),
  ];
}

/** The lines that only the first text has. */
export function linesOnlyIn(text: string, other: string): string[] {
  const left = Map.groupBy(other.split("\n"), (line) => line);
  return text.split("\n").filter((line) => line.trim() && left.get(line)?.pop() === undefined);
}
